#include "region.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

namespace checker {
namespace {

constexpr std::size_t kMostLives = 600;
constexpr std::size_t kMostShapes = std::size_t{1} << 17;
constexpr Corner kAnyPort = 3;

std::vector<std::string_view> split(std::string_view text, char sign) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(sign)) != text.npos; text.remove_prefix(end + 1)) {
    parts.push_back(text.substr(0, end));
  }
  parts.push_back(text);
  return parts;
}

// The length of a name such as m(13) at the head of a text; 0 if there is none.
std::size_t numbered(std::string_view text, std::string_view head, std::size_t digits,
                     std::string_view tail) {
  if (!text.starts_with(head)) return 0;
  const std::size_t end = std::min(text.size(), text.find_first_not_of("0123456789", head.size()));
  const bool fits = end > head.size() && end <= head.size() + digits;
  return fits && text.substr(end).starts_with(tail) ? end + tail.size() : 0;
}

class Parser {
 public:
  explicit Parser(std::size_t classes) : classes_(classes) {}

  Position read(std::string_view text) {
    std::size_t size = 0;
    for (const auto land : split(text, '+')) {
      ++land_;
      for (const auto region : split(land, '|')) {
        regions_.push_back({0, {}});
        for (const auto part : split(region, '.')) size += readPart(part);
      }
    }
    for (const auto& [name, met] : letters_) {
      require(met.times == 2, tr("a letter does not appear exactly twice"));
    }
    require(size <= 2 * kMostLives, tr("the position is too large"));
    return std::move(regions_);
  }

 private:
  struct Met {
    Corner corner;
    int times = 0;
    std::size_t region = 0;
  };

  std::size_t readPart(std::string_view part) {
    require(!part.empty(), tr("an empty text is not a boundary"));
    Region& region = regions_.back();
    if (part == "0" || numbered(part, "0*", 3, "") == part.size()) {
      const int spots = part == "0" ? 1 : std::stoi(std::string(part.substr(2)));
      region.spots += spots;
      return 3 * spots;
    }
    ++boundary_;
    const std::size_t before = region.walks.size();
    while (!part.empty()) {
      const std::size_t length =
          std::max({std::size_t{1}, numbered(part, "m(", 4, ")"), numbered(part, "n(", 4, ")"),
                    numbered(part, "<", 6, ">")});
      region.walks += cornerNamed(part.substr(0, length));
      part.remove_prefix(length);
    }
    region.walks += kEnd;
    return region.walks.size() - 1 - before;
  }

  Corner cornerNamed(std::string_view name) {
    if (name == "1") return kOne;
    if (name == "2") return kTwo;
    if (name == "@") return kOpen;
    if (name[0] == '<' && name.size() > 1) {
      const int number = std::stoi(std::string(name.substr(1)));
      require(std::cmp_less(number, classes_), tr("a class is not defined before this line"));
      return token(number);
    }
    const bool isPort = (name[0] >= 'A' && name[0] <= 'Z') || name.starts_with("n(");
    require(isPort || (name[0] >= 'a' && name[0] <= 'z'), tr("a part of it is not a boundary"));
    const Met fresh{letter(kMadeLetters + static_cast<int>(letters_.size()))};
    Met& met = letters_.try_emplace({isPort ? land_ : boundary_, name}, fresh).first->second;
    require(letters_.size() <= kMostLives && !(isPort && met.region == regions_.size()),
            tr("a letter is twice in one region, or is one letter too many"));
    ++met.times;
    met.region = regions_.size();
    return met.corner;
  }

  std::size_t classes_;
  Position regions_;
  std::map<std::pair<int, std::string_view>, Met> letters_;  // by scope and name
  int land_ = 0;
  int boundary_ = 0;
};

// Adds a simplified walk to a region, unless it is empty.
void addTidy(View walk, Text& walks) {
  const std::size_t first = walks.size();
  if (walk.size() > 1 && walk.front() == walk.back() && isLetter(walk.front())) {
    walks += kTwo;
    walk = walk.substr(1, walk.size() - 2);
  }
  for (std::size_t at = 0; at < walk.size(); ++at) {
    const bool isRunning = isLetter(walk[at]) && at + 1 < walk.size() && walk[at + 1] == walk[at];
    walks += isRunning ? kTwo : walk[at];
    at += isRunning ? 1 : 0;
  }
  if (View(walks).substr(first) == Text{kTwo, kTwo}) walks.replace(first, 2, 1, kOne);
  if (walks.size() > first) walks += kEnd;
}

// A walk's least code, and its ports in the order of each turn that gives it.
std::pair<Text, std::vector<Ports>> read(View walk, const Ports& ports) {
  const std::size_t size = walk.size();
  Text twice(walk);
  twice += walk;
  Text codes = twice;
  for (std::size_t at = 0; at < size; ++at) {
    if (!isLetter(walk[at])) continue;
    const std::size_t gap = twice.find(walk[at], at + 1) - at;
    codes[at] = codes[at + size] = gap == size ? kAnyPort : letter(static_cast<int>(gap));
  }
  const auto turn = [&](std::size_t at) { return View(codes).substr(at, size); };
  View least = turn(0);
  for (std::size_t at = 1; at < size; ++at) least = std::min(least, turn(at));
  std::vector<Ports> orders;
  for (std::size_t at = 0; at < size && holds(least, kAnyPort); ++at) {
    if (turn(at) != least) continue;
    Ports& order = orders.emplace_back();
    for (std::size_t i = at; i < at + size; ++i) {
      if (codes[i] == kAnyPort) order += static_cast<Port>(ports.find(static_cast<Port>(twice[i])));
    }
  }
  std::ranges::sort(orders);
  return {Text(least), std::move(orders)};
}

void addView(Shape& shape, View walks) {
  std::vector<std::pair<Text, std::vector<Ports>>> readings;
  for (const View walk : walksOf(walks)) readings.push_back(read(walk, shape.ports));
  std::ranges::sort(readings);
  std::string code;
  std::vector<Walk> view;
  Port rank = 0;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    auto& [walkCode, orders] = readings[i];
    if (i > 0 && walkCode != readings[i - 1].first) ++rank;
    for (const Corner corner : walkCode + kEnd) addNumber(corner, code);
    if (!orders.empty()) view.push_back({rank, std::move(orders)});
  }
  if (shape.views.empty() || code < shape.code) {
    shape.code = std::move(code);
    shape.views.clear();
  } else if (code != shape.code || view == shape.views[0]) {
    return;
  }
  shape.views.push_back(std::move(view));
}

Shape simplified(const Region& region) {
  Shape shape;
  for (const View walk : walksOf(region.walks)) addTidy(walk, shape.walks);
  Text lives;
  for (std::size_t at = 0; at < shape.walks.size(); ++at) {
    const Corner corner = shape.walks[at];
    if (corner == kEnd || (isLetter(corner) && shape.walks.find(corner) < at)) continue;
    const bool isTwice = isLetter(corner) && shape.walks.rfind(corner) > at;
    lives.append(corner == kOne ? 2 : 1, corner == kOne || isTwice ? kTwo : corner);
    if (isLetter(corner) && !isTwice) shape.ports += static_cast<Port>(corner);
  }
  shape.lives = static_cast<int>(lives.size());
  if (region.spots == 0 && shape.lives <= 3) {
    shape.walks.clear();
    addTidy(lives, shape.walks);
  }
  addView(shape, shape.walks);
  Text mirrored(shape.walks.rbegin(), shape.walks.rend());
  addView(shape, mirrored += kEnd);
  return shape;
}

}  // namespace

std::vector<View> walksOf(View walks) {
  std::vector<View> found;
  for (std::size_t end = 0; (end = walks.find(kEnd)) != View::npos; walks.remove_prefix(end + 1)) {
    if (end > 0) found.push_back(walks.substr(0, end));
  }
  return found;
}

Position parse(std::string_view text, std::size_t classes) { return Parser(classes).read(text); }

// Two shapes with one code are the same, and their first readings show which port is which.
Placed Shapes::workOut(const Region& region) {
  Shape shape = simplified(region);
  shape.serial = ++serials_;
  const Shape& known = byCode_.try_emplace(shape.code, shape).first->second;
  Ports ports = shape.ports;
  for (std::size_t walk = 0; walk < shape.views[0].size(); ++walk) {
    const Ports& order = shape.views[0][walk].orders[0];
    const Ports& knownOrder = known.views[0][walk].orders[0];
    for (std::size_t i = 0; i < order.size(); ++i) ports[knownOrder[i]] = shape.ports[order[i]];
  }
  return {region.spots, &known, std::move(ports)};
}

Placed Shapes::of(const Region& region) {
  Ports letters;
  spelling_.assign(1, region.spots == 0 ? 0 : 1);
  for (const Corner corner : region.walks) {
    addNumber(isLetter(corner) ? letter(numberOf(corner, letters)) : corner, spelling_);
  }
  auto found = bySpelling_.find(spelling_);
  if (found == bySpelling_.end()) {
    found = bySpelling_.emplace(spelling_, workOut(region)).first;
    for (Port& port : found->second.ports) port = static_cast<Port>(letters.find(port));
  }
  Placed placed{region.spots, found->second.shape, found->second.ports};
  for (Port& port : placed.ports) port = letters[port];
  return placed;
}

void Shapes::replace(Placed& region, Port port, Corner by) {
  const std::size_t index = region.ports.find(port);
  if (index == Ports::npos) return;
  const Shape& shape = *region.shape;
  const int spots = std::min(region.spots, 1);
  auto edit = std::ranges::find_if(shape.edits, [&](const Shape::Edit& each) {
    return each.port == index && each.by == by && each.result.spots == spots;
  });
  if (edit == shape.edits.end()) {
    Region changed{spots, shape.walks};
    std::ranges::replace(changed.walks, Corner{shape.ports[index]}, by);
    std::erase(changed.walks, kNothing);
    Placed result = of(changed);
    for (Port& each : result.ports) each = static_cast<Port>(shape.ports.find(each));
    edit = shape.edits.insert(edit, {static_cast<Port>(index), by, std::move(result)});
    ++edits_;
  }
  Ports ports = edit->result.ports;
  for (Port& each : ports) each = region.ports[each];
  region = {region.spots, edit->result.shape, std::move(ports)};
}

bool Shapes::prune() {
  if (bySpelling_.size() < kMostShapes && edits_ < 2 * kMostShapes) return false;
  byCode_.clear();
  bySpelling_.clear();
  edits_ = 0;
  return true;
}

}  // namespace checker
