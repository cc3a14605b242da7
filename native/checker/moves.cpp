#include "moves.h"

#include <algorithm>

namespace checker {
namespace {

// Where a corner is. An untouched spot is on boundary 0, with the symbol kEnd.
struct Place {
  Corner symbol = kEnd;
  int boundary = 0;
  std::size_t at = 0;  // in the region's text
  View before{};       // the rest of its walk
  View after{};
};

// Its boundary is -1 if there is no such corner.
Place placeOf(const Region& region, int corner) {
  if (corner == 0) return {};
  const View walks = region.walks;
  int boundary = 1;
  for (std::size_t first = 0; first < walks.size(); ++boundary) {
    const std::size_t end = walks.find(kEnd, first);
    const std::size_t at = first + corner - 1;
    if (at < end) {
      return {walks[at], boundary, at, walks.substr(first, at - first),
              walks.substr(at + 1, end - at - 1)};
    }
    corner -= static_cast<int>(end - first);
    first = end + 1;
  }
  return {kEnd, -1};
}

// A loop takes two lives, and the two corners of a letter have one between them.
bool canSplit(const Place& start, const Place& end) {
  if (start.at == end.at) return start.symbol == kEnd || start.symbol == kOne;
  return !(isLetter(start.symbol) && start.symbol == end.symbol);
}

// Adds what stands for a spot, on each side of a line that ends on it.
void addLeftOf(const Place& end, Corner name, Text& walk) {
  if (end.symbol == kOne) walk += name;
}

template <class Visit>
void forEachOtherWalk(const Region& region, const Place& start, const Place& end, Visit visit) {
  View walks = region.walks;
  for (int number = 1; !walks.empty(); ++number) {
    const View walk = walks.substr(0, walks.find(kEnd) + 1);
    if (number != start.boundary && number != end.boundary) visit(number, walk);
    walks.remove_prefix(walk.size());
  }
}

void join(const Region& region, const Place& start, const Place& end, Region& joined) {
  joined.spots = region.spots;
  joined.walks.clear();
  for (const auto& [place, name] : {std::pair(start, letter(0)), std::pair(end, letter(1))}) {
    if (place.boundary == 0) {
      --joined.spots;
      joined.walks += kOne;
    } else {
      addLeftOf(place, name, joined.walks);
      (joined.walks += place.after) += place.before;
      addLeftOf(place, name, joined.walks);
    }
    joined.walks += letter(2);
  }
  require(joined.spots >= 0 && (start.boundary != end.boundary || end.boundary == 0),
          tr("the move is illegal: it joins no two boundaries"));
  joined.walks += kEnd;
  forEachOtherWalk(region, start, end, [&](int, View walk) { joined.walks += walk; });
}

void split(const Region& region, const Place& start, const Place& end, const Move& move,
           Region& between, Region& beyond) {
  require(start.boundary == end.boundary,
          tr("the move is illegal: its ends are on two boundaries"));
  require(canSplit(start, end), tr("the move is illegal: a spot lacks the lives"));
  between.spots = move.spots;
  beyond.spots = region.spots - move.spots;
  between.walks.clear();
  beyond.walks.clear();
  if (start.boundary == 0) {
    --beyond.spots;
    between.walks = beyond.walks = letter(0);
  } else if (start.at == end.at) {
    (beyond.walks += start.after) += start.before;
  } else {
    addLeftOf(start, letter(0), between.walks);
    between.walks += start.after.substr(0, end.at - start.at - 1);
    addLeftOf(end, letter(1), between.walks);
    addLeftOf(end, letter(1), beyond.walks);
    (beyond.walks += end.after) += start.before;
    addLeftOf(start, letter(0), beyond.walks);
  }
  (between.walks += letter(2)) += kEnd;
  (beyond.walks += letter(2)) += kEnd;
  std::size_t dealt = 0;
  forEachOtherWalk(region, start, end, [&](int number, View walk) {
    const bool isDealt = std::ranges::count(move.boundaries, number) > 0;
    (isDealt ? between : beyond).walks += walk;
    dealt += isDealt ? 1 : 0;
  });
  require(beyond.spots >= 0 && dealt == move.boundaries.size(),
          tr("the move is illegal: it deals what is not there"));
}

// Every way to deal out the boundaries from `next` to `last`, but `cut`, and the untouched spots.
void forEachDeal(Move& move, int next, int last, int cut, int spots,
                 const std::function<void(const Move&)>& visit) {
  if (next > last) {
    for (move.spots = 0; move.spots <= spots; ++move.spots) visit(move);
    return;
  }
  forEachDeal(move, next + 1, last, cut, spots, visit);
  if (next == cut) return;
  move.boundaries.push_back(next);
  forEachDeal(move, next + 1, last, cut, spots, visit);
  move.boundaries.pop_back();
}

}  // namespace

std::string Move::text() const {
  std::string words = kind == Kind::Join ? "join" : kind == Kind::Split ? "split" : "inside";
  std::vector<int> numbers{region, start, end};
  if (kind == Kind::Split) numbers.push_back(spots);
  numbers.insert(numbers.end(), boundaries.begin(), boundaries.end());
  for (const int number : numbers) words += ' ' + std::to_string(number);
  return words;
}

void forEachMove(const Region& region, int number, const Classes& classes,
                 const std::function<void(const Move&)>& visit) {
  const auto walks = static_cast<int>(std::ranges::count(region.walks, kEnd));
  const int corners = static_cast<int>(region.walks.size()) - walks;
  for (int start = region.spots > 0 ? 0 : 1; start <= corners; ++start) {
    const Place from = placeOf(region, start);
    if (isToken(from.symbol)) {
      const auto options = std::ssize(classes[classOf(from.symbol)].options);
      for (int i = 1; i <= options; ++i) visit({Move::Kind::Inside, number, start, i});
    }
    for (int end = start; end <= corners; ++end) {
      const Place to = placeOf(region, end);
      if (from.boundary != to.boundary || (end == 0 && region.spots > 1)) {
        visit({Move::Kind::Join, number, start, end});
      }
      if (from.boundary != to.boundary || !canSplit(from, to)) continue;
      Move move{Move::Kind::Split, number, start, end};
      forEachDeal(move, 1, walks, from.boundary, region.spots - (start == 0 ? 1 : 0), visit);
    }
  }
}

void play(const Region& region, const Move& move, const Classes& classes, Played& after) {
  const Place start = placeOf(region, move.start);
  require(start.boundary > 0 || (start.boundary == 0 && region.spots > 0),
          tr("the move is illegal: there is no such corner"));
  auto& [changed, beyond] = after.sides;
  after.used.clear();
  after.heap = 0;
  if (move.kind == Move::Kind::Inside) {
    const auto& options = classes[isToken(start.symbol) ? classOf(start.symbol) : 0].options;
    require(move.end >= 1 && move.end <= std::ssize(options),
            tr("the move is illegal: there is no such option"));
    const auto [next, heap] = options[move.end - 1];
    changed = region;
    changed.walks.replace(start.at, 1, next == kPortUsed ? 0 : 1, token(next));
    after.heap = heap;
    return;
  }
  const Place end = placeOf(region, move.end);
  require(move.start <= move.end && end.boundary >= 0,
          tr("the move is illegal: the second corner is missing, or comes before the first"));
  if (move.kind == Move::Kind::Join) {
    join(region, start, end, changed);
  } else {
    split(region, start, end, move, changed, beyond);
  }
  for (const Corner used : {start.symbol, end.symbol}) {
    if (isToken(used)) after.heap ^= classes[classOf(used)].rest;
    if (!isLetter(used)) continue;
    after.used += static_cast<Port>(used);
    for (Region& side : after.sides) std::erase(side.walks, used);
  }
}

}  // namespace checker
