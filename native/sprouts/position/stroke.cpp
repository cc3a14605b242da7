#include "sprouts/position/stroke.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace grundy {
namespace {

// Letters for the spots that a move makes or leaves with one life. No shape's draft has so many.
constexpr Token kFromSpot = kLetter + kMaxLives;
constexpr Token kToSpot = kFromSpot + 1;
constexpr Token kNewSpot = kFromSpot + 2;

constexpr std::uint64_t kMaxDeals = std::uint64_t{1} << 32;

// A run of boundaries that nothing tells apart, or a single boundary.
struct Twins {
  int number;  // of the first among all boundaries
  int first;   // index of its first corner
  int size;    // corners in each
  int count;

  [[nodiscard]] bool holds(int corner) const {
    return corner >= first && corner < first + count * (size + 1);
  }
};
using Boundaries = SmallVector<Twins, kMaxLives>;

Boundaries boundariesOf(const Shape& shape) {
  Boundaries runs;
  Words previous;
  int number = 0;
  forEachBoundary(shape.text, [&](Words boundary) {
    if (std::ranges::equal(boundary, previous) && std::ranges::count(boundary, kPort) == 0) {
      ++runs.back().count;
    } else {
      const auto first = static_cast<int>(boundary.data() - shape.text.data());
      runs.push({number, first, static_cast<int>(boundary.size()), 1});
    }
    previous = boundary;
    ++number;
  });
  return runs;
}

// Calls visit(run, index in the run, goes between the ends) for each boundary that a split deals
// out. A deal is a number with a digit for each run: how many of the run go between the ends.
template <class Visit>
void forEachDealt(const Boundaries& runs, Line line, Visit visit) {
  std::uint32_t deal = line.choice;
  for (const Twins& run : runs) {
    const int skipped = run.holds(line.from) ? 1 : 0;
    if (run.count == skipped) continue;
    const std::uint32_t base = run.count - skipped + 1;
    const auto between = static_cast<int>(deal % base);
    deal /= base;
    for (int i = skipped; i < run.count; ++i) visit(run, i, i - skipped < between);
  }
}

std::span<const Port> sourcesOf(const Stroke& stroke) {
  const int second = stroke.sides[1] != nullptr ? stroke.sides[1]->ports : 0;
  return {stroke.sources, static_cast<std::size_t>(stroke.sides[0]->ports + second)};
}

// Strokes that use ports and leave light regions come first: theirs are the likeliest results to be
// known already.
int rankOf(const Stroke& stroke) {
  const auto used = 2 - std::ranges::count(stroke.usedPorts, Stroke::kNoPort);
  const int second = stroke.sides[1] != nullptr ? stroke.sides[1]->weight : 0;
  return std::max<int>(stroke.sides[0]->weight, second) - static_cast<int>(used) * kMaxTokens;
}

// Orders strokes by rank, and so that those with the same result come together.
std::strong_ordering compareResults(const Stroke& a, const Stroke& b) {
  if (a.rank != b.rank) return a.rank <=> b.rank;
  const auto head = [](const Stroke& stroke) {
    const Word second = stroke.sides[1] != nullptr ? stroke.sides[1]->number + 1 : 0;
    return std::tuple(stroke.sides[0]->number, second, stroke.usedPorts[0], stroke.usedPorts[1],
                      stroke.usedSpots, stroke.heap);
  };
  if (const auto order = head(a) <=> head(b); order != 0) return order;
  const auto left = sourcesOf(a);
  const auto right = sourcesOf(b);
  return std::lexicographical_compare_three_way(left.begin(), left.end(), right.begin(),
                                                right.end());
}

}  // namespace

std::vector<int> dealtBoundaries(const Shape& shape, Line line) {
  std::vector<int> dealt;
  forEachDealt(boundariesOf(shape), line, [&](const Twins& run, int i, bool between) {
    if (between) dealt.push_back(run.number + i);
  });
  return dealt;
}

// Draws every line in one shape.
class Strokes::Pen {
 public:
  Pen(Strokes& owner, const Shape& shape, bool hasSpots)
      : owner_(owner),
        shape_(shape),
        hasSpots_(hasSpots),
        text_(shape.draft()),
        runs_(boundariesOf(shape)) {}

  void drawAll() {
    if (hasSpots_) {
      split(kUntouched, Line::kSpot, Line::kSpot);
      join(kUntouched, Line::kSpot, kUntouched, Line::kSpot);
    }
    for (const Twins* run = runs_.begin(); run != runs_.end(); ++run) {
      for (int from = run->first; from < run->first + run->size; ++from) drawFrom(run, from);
    }
  }

 private:
  static constexpr Twins kUntouched{0, Line::kSpot, 0, 1};

  void drawFrom(const Twins* run, int from) {
    const Token token = text_[from];
    if (token > kTwo) playInside(from);
    if (hasSpots_) join(*run, from, kUntouched, Line::kSpot);
    for (int to = token == kOne ? from : from + 1; to < run->first + run->size; ++to) {
      if (!isLetter(token) || text_[to] != token) split(*run, from, to);
    }
    const auto joinEach = [&](const Twins& other) {
      for (int to = other.first; to < other.first + other.size; ++to) join(*run, from, other, to);
    };
    if (run->count > 1) joinEach({0, run->first + run->size + 1, run->size, 1});
    std::for_each(run + 1, runs_.end(), joinEach);
  }

  void playInside(int corner) {
    const auto& options = pendantAt(corner).options;
    for (std::uint32_t number = 0; number < options.size(); ++number) {
      const auto [next, heap] = options[number];
      begin(Line::Kind::Inside, corner, corner);
      stroke_.line.choice = number;
      stroke_.heap = heap;
      Draft region;
      copy(0, corner, region);
      if (next != Option::kPortUsed) region.push(kTwo + next);
      copy(corner + 1, text_.size(), region);
      finish(region);
    }
  }

  // A line between two boundaries makes them one.
  void join(const Twins& a, int from, const Twins& b, int to) {
    begin(Line::Kind::Join, from, to);
    const Token start = use(from, 0);
    const Token end = use(to, 1);
    Draft region;
    for (const auto& [run, corner, spot] : {std::tuple{a, from, start}, std::tuple{b, to, end}}) {
      put(spot, region);
      if (corner != Line::kSpot) {
        copy(corner + 1, run.first + run.size, region);
        copy(run.first, corner, region);
        put(spot, region);
      }
      region.push(kNewSpot);
    }
    region.push(kEnd);
    for (const Twins& run : runs_) {
      for (int i = 0, first = run.first; i < run.count; ++i, first += run.size + 1) {
        if (first != a.first && first != b.first) copy(first, first + run.size + 1, region);
      }
    }
    finish(region);
  }

  // A line from a boundary to itself cuts the region in two, and deals out the other boundaries.
  void split(const Twins& run, int from, int to) {
    begin(Line::Kind::Split, from, to);
    Draft between;
    Draft beyond;
    if (from == Line::kSpot) {
      stroke_.usedSpots = 1;
      between.push(kFromSpot);
      beyond.push(kFromSpot);
    } else {
      const Token start = from == to ? kDead : use(from, 0);
      const Token end = from == to ? kDead : use(to, 1);
      put(start, between);
      copy(from + 1, to, between);
      put(end, between);
      put(end, beyond);
      copy(to + 1, run.first + run.size, beyond);
      copy(run.first, from, beyond);
      put(start, beyond);
    }
    between.append(std::array{kNewSpot, kEnd});
    beyond.append(std::array{kNewSpot, kEnd});
    deal(between, beyond);
  }

  void deal(Draft& between, Draft& beyond) {
    std::uint64_t deals = 1;
    for (const Twins& run : runs_) {
      deals *= run.count + (run.holds(stroke_.line.from) ? 0 : 1);
      if (deals >= kMaxDeals) tooLarge();
    }
    const int betweenSize = between.size();
    const int beyondSize = beyond.size();
    for (stroke_.line.choice = 0; stroke_.line.choice < deals; ++stroke_.line.choice) {
      between.shrink(betweenSize);
      beyond.shrink(beyondSize);
      forEachDealt(runs_, stroke_.line, [&](const Twins& run, int i, bool isBetween) {
        const int first = run.first + i * (run.size + 1);
        copy(first, first + run.size + 1, isBetween ? between : beyond);
      });
      finish(between, beyond);
    }
  }

  void begin(Line::Kind kind, int from, int to) {
    stroke_ = {};
    stroke_.line = {0, static_cast<std::uint16_t>(from), static_cast<std::uint16_t>(to), kind};
    stroke_.usedPorts = {Stroke::kNoPort, Stroke::kNoPort};
    killed_ = {kDead, kDead};
  }

  // Takes a life from the spot at one end of the line, and returns what is left of the spot.
  Token use(int corner, int end) {
    if (corner == Line::kSpot) {
      ++stroke_.usedSpots;
      return kOne;
    }
    const Token token = text_[corner];
    if (token == kOne) return end == 0 ? kFromSpot : kToSpot;
    if (token >= kTwo) {
      stroke_.heap ^= pendantAt(corner).rest;
    } else if (token < kLetter + shape_.ports) {
      stroke_.usedPorts[end] = token - kLetter;
    } else {
      killed_[end] = token;
    }
    return kDead;
  }

  [[nodiscard]] const GameClass& pendantAt(int corner) const {
    return owner_.shapes_->classes()[static_cast<int>(text_[corner] - kTwo)];
  }

  static void put(Token token, Draft& region) {
    if (token != kDead) region.push(token);
  }

  void copy(int first, int last, Draft& region) const {
    for (int i = first; i < last; ++i) {
      if (text_[i] != killed_[0] && text_[i] != killed_[1]) region.push(text_[i]);
    }
  }

  Outline outline(const Draft& region) {
    Outline side = owner_.shapes_->outline(region);
    if (!hasSpots_) side.shape = side.shape->bare;
    return side;
  }

  void finish(const Draft& region) {
    const Outline only = outline(region);
    keep(described(only, nullptr));
  }

  void finish(const Draft& between, const Draft& beyond) {
    const Outline a = outline(between);
    const Outline b = outline(beyond);
    if (a.shape->number < b.shape->number) return keep(described(a, &b));
    Stroke swapped = described(b, &a);
    swapped.swapped = true;
    if (a.shape != b.shape) return keep(swapped);
    Stroke straight = described(a, &b);
    const auto order = compareResults(straight, swapped);
    straight.even = order == 0;
    keep(order <= 0 ? straight : swapped);
  }

  // The stroke with these sides, its ports in an order that depends little on how it was drawn.
  Stroke described(const Outline& first, const Outline* second) {
    Stroke stroke = stroke_;
    stroke.sides = {first.shape, second != nullptr ? second->shape : nullptr};
    if (stroke.usedPorts[0] > stroke.usedPorts[1]) {
      std::swap(stroke.usedPorts[0], stroke.usedPorts[1]);
    }
    stroke.rank = static_cast<std::int16_t>(rankOf(stroke));
    const int count = first.letters.size() + (second != nullptr ? second->letters.size() : 0);
    Port* source = owner_.arena_.make<Port>(count).data();
    stroke.sources = source;

    std::array<Port, kNewSpot> numbers;  // by letter
    for (const auto letter : first.letters) {
      numbers[letter] = letter < shape_.ports ? letter : Stroke::kNoPort;
    }
    for (const Outline* side : {&first, second}) {
      if (side == nullptr) break;
      std::array<Port, kMaxPorts> values;
      for (int i = 0; i < side->letters.size(); ++i) {
        const auto letter = side->letters[i];
        values[i] = letter < shape_.ports ? letter : numbers[letter];
      }
      for (const Port port :
           std::span(side->shape->leastOrder(values.data()), side->shape->ports)) {
        if (values[port] == Stroke::kNoPort) {
          values[port] = shape_.ports + stroke.newPorts++;
          numbers[side->letters[port]] = values[port];
        }
        *source++ = values[port];
      }
    }
    return stroke;
  }

  void keep(const Stroke& stroke) {
    owner_.budget_->tick();
    owner_.found_.push_back(stroke);
  }

  Strokes& owner_;
  const Shape& shape_;
  bool hasSpots_;
  Draft text_;
  const Boundaries runs_;
  Stroke stroke_{};                // the one being drawn
  std::array<Token, 2> killed_{};  // spots, met twice, that it uses up
};

const StrokeList& Strokes::draw(const Shape& shape, bool hasSpots) {
  found_.clear();
  Pen(*this, shape, hasSpots).drawAll();
  std::ranges::sort(found_, [](auto& a, auto& b) { return compareResults(a, b) < 0; });
  const auto repeats =
      std::ranges::unique(found_, [](auto& a, auto& b) { return compareResults(a, b) == 0; });
  StrokeList& list = arena_.make<StrokeList>(1).front();
  list = arena_.copy(StrokeList(found_.begin(), repeats.begin()));
  return list;
}

void Strokes::free() {
  arena_.clear();
  found_.clear();
  found_.shrink_to_fit();
}

}  // namespace grundy
