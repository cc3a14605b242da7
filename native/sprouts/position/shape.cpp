#include "sprouts/position/shape.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "sprouts/position/symmetries.h"

namespace grundy {
namespace {

constexpr int kFewLives = 3;  // up to here, the layout of a region is immaterial

// Of a corner in a shape's text. A spot that is met twice has half of its life at each corner.
int halfLivesOf(Token token) {
  if (token == kOne) return 4;
  return isLetter(token) ? 1 : 2;
}

// Simplifies a boundary: a spot met twice running is a "2", and the boundary "22" is "1".
void tidy(Words boundary, Draft& walk) {
  for (const Token token : boundary) {
    if (isLetter(token) && !walk.empty() && walk.back() == token) {
      walk.back() = kTwo;
    } else {
      walk.push(token);
    }
  }
  if (walk.size() > 1 && isLetter(walk[0]) && walk[0] == walk.back()) {
    walk[0] = kTwo;
    walk.shrink(walk.size() - 1);
  }
  if (walk.size() == 2 && walk[0] == kTwo && walk[1] == kTwo) {
    walk[0] = kOne;
    walk.shrink(1);
  }
}

// A region read in one direction: every boundary from its least corner, the least boundary first.
class Reading {
 public:
  // A token as a shape writes it, with the letter that it had in the draft.
  struct Corner {
    std::uint16_t letter;
    Token code;
  };

  // Room for a walk, to be filled in and then closed.
  Corner* open(int size) { return corners_.grow(2 * size); }

  void close(Corner* walk, int size) {
    for (int i = 0; i < size; ++i) walk[size + i] = walk[i];
    Walk least{walk, size};
    for (int i = 1; i < size; ++i) {
      if (const Walk turned{walk + i, size}; compare(turned, least) < 0) least = turned;
    }
    int place = walks_.size();
    walks_.grow(1);
    for (; place > 0 && compare(least, walks_[place - 1]) < 0; --place) {
      walks_[place] = walks_[place - 1];
    }
    walks_[place] = least;
  }

  [[nodiscard]] int compare(const Reading& other) const {
    for (int i = 0; i < walks_.size(); ++i) {
      if (const int order = compare(walks_[i], other.walks_[i])) return order;
    }
    return 0;
  }

  void write(Draft& text, Outline& outline) const {
    for (const Walk walk : walks_) {
      for (const Corner corner : std::span(walk.first, walk.size)) {
        text.push(corner.code);
        if (corner.code == kPort) outline.letters.push(corner.letter);
      }
      text.push(kEnd);
    }
  }

 private:
  struct Walk {
    const Corner* first;
    int size;
  };

  static int compare(Walk a, Walk b) {
    if (a.size != b.size) return a.size - b.size;
    for (int i = 0; i < a.size; ++i) {
      if (a.first[i].code != b.first[i].code) return a.first[i].code < b.first[i].code ? -1 : 1;
    }
    return 0;
  }

  SmallVector<Corner, 2 * kMaxTokens> corners_;  // each walk twice over, so any rotation is a run
  SmallVector<Walk, kMaxLives> walks_;
};

// Adds a tidy walk to both readings, with its letters coded so that no rotation changes a code.
void read(const Draft& walk, Reading& forwards, Reading& backwards) {
  const int size = walk.size();
  Reading::Corner* forward = forwards.open(size);
  Reading::Corner* backward = backwards.open(size);
  std::array<std::uint16_t, kTwo> firstMet;
  for (int i = size - 1; i >= 0; --i) {
    if (isLetter(walk[i])) firstMet[walk[i]] = i;
  }
  for (int i = 0; i < size; ++i) {
    const Token token = walk[i];
    const auto letter = static_cast<std::uint16_t>(token - kLetter);
    forward[i] = {letter, isLetter(token) ? kPort : token};
    backward[size - 1 - i] = forward[i];
    if (isLetter(token) && firstMet[token] != i) {
      const int first = firstMet[token];
      const int gap = i - first;
      forward[first].code = kTwice + gap;
      forward[i].code = kTwice + size - gap;
      backward[size - 1 - i].code = kTwice + gap;
      backward[size - 1 - first].code = kTwice + size - gap;
    }
  }
  forwards.close(forward, size);
  backwards.close(backward, size);
}

}  // namespace

Draft Shape::draft() const {
  Draft named;
  named.append(text);
  Token port = kLetter;
  Token twice = kLetter + ports;
  int at = 0;
  forEachBoundary(text, [&](Words boundary) {
    for (std::size_t i = 0; i < boundary.size(); ++i, ++at) {
      const Token token = boundary[i];
      if (token == kPort) named[at] = port++;
      if (isLetter(token) && i + (token - kTwice) < boundary.size()) {
        named[at] = twice;
        named[at + static_cast<int>(token - kTwice)] = twice;
        ++twice;
      }
    }
    ++at;
  });
  return named;
}

Outline Shapes::outline(const Draft& draft) {
  Reading forwards;
  Reading backwards;
  forEachBoundary(draft, [&](Words boundary) {
    Draft walk;
    tidy(boundary, walk);
    if (!walk.empty()) read(walk, forwards, backwards);
  });
  const int order = forwards.compare(backwards);
  Outline found;
  Draft text;
  const Reading& least = order <= 0 ? forwards : backwards;
  least.write(text, found);
  const std::uint32_t hash = hashOf(text);
  if (const Id known = byText_.find(text, hash)) {
    found.shape = &byText_[known];
    return found;
  }

  SmallVector<Port, kMaxPorts> mirror;
  if (order == 0) {
    Outline mirrored;
    text.shrink(0);
    backwards.write(text, mirrored);
    for (const auto letter : mirrored.letters) {
      mirror.push(std::ranges::find(found.letters, letter) - found.letters.begin());
    }
  }
  found.shape = &add(text, hash, mirror);
  return found;
}

template <class T>
std::span<T> Shapes::make(std::size_t count) {
  auto* first =
      reinterpret_cast<T*>(pool_.at(pool_.allocate(std::max<std::size_t>(count, 1) * sizeof(T))));
  std::uninitialized_default_construct_n(first, count);
  return {first, count};
}

// A shape is worked out in full before it enters the map.
Shape& Shapes::add(Words text, std::uint32_t hash, std::span<const Port> mirror) {
  Shape shape;
  shape.text = text;
  if (measure(shape) <= kFewLives) shape.bare = merged(shape);
  const Symmetries symmetries(text, shape.ports, mirror);
  const std::span<const Port> orders = symmetries.orders();
  const std::span<Port> kept = make<Port>(shape.ports + orders.size());
  const std::span<Port> orbits = kept.first(shape.ports);
  std::ranges::copy(orders, kept.begin() + shape.ports);
  std::iota(orbits.begin(), orbits.end(), Port{0});
  for (std::size_t i = 0; i < orders.size(); ++i) {
    orbits[i % shape.ports] = std::min(orbits[i % shape.ports], orders[i]);
  }
  shape.symmetries = symmetries.count();
  if (rate_) shape.rating = rate_(shape);
  shape.orbits = kept.data();
  return byText_[byText_.intern(text, hash, [&](Id id) {
    Shape& added = byText_[id];
    added = shape;
    added.text = byText_.key(id);
    added.number = numbered_.size();
    if (added.bare == nullptr) added.bare = &added;
    numbered_.push(added);
  })];
}

// Counts what is in a shape, and returns its lives.
int Shapes::measure(Shape& shape) const {
  int halfLives = 0;
  int depth = 0;
  Shape::Counts& counts = shape.counts;
  forEachBoundary(shape.text, [&](Words boundary) {
    for (const Token token : boundary) {
      halfLives += halfLivesOf(token);
      if (token == kPort) ++shape.ports;
      if (token == kOne) ++counts.splits;
      if (token > kTwo) {
        const GameClass& pendant = (*classes_)[static_cast<int>(token - kTwo)];
        depth += pendant.depth;
        counts.joins += static_cast<float>(pendant.options.size());
        shape.isTree = shape.text.size() == 2 && pendant.options[0].classId != Option::kPortUsed;
      }
    }
    const auto size = static_cast<float>(boundary.size());
    counts.splits += size * (size - 1) / 2;
    counts.joins += size * counts.corners;
    counts.corners += size;
    counts.deals = std::min(2 * counts.deals, 1e9F);
  });
  shape.weight = halfLives / 2 + depth;
  return halfLives / 2;
}

// A region of few lives with all of them on one boundary; null if it is that already. Any order of
// its ports is as good as another.
Shape* Shapes::merged(const Shape& shape) {
  const bool isMerged = std::ranges::count(shape.text, kEnd) <= 1 &&
                        std::ranges::none_of(shape.text, isLetter) &&
                        (shape.text.size() == 2 || std::ranges::count(shape.text, kOne) == 0);
  if (isMerged) return nullptr;
  Draft draft;
  Token port = kLetter;
  int halves = 0;
  for (const Token token : shape.text) {
    if (token == kPort) draft.push(port++);
    if (token >= kTwo) draft.push(token);
    if (token == kOne || isLetter(token)) halves += halfLivesOf(token);
  }
  for (; halves > 0; halves -= 2) draft.push(kTwo);
  draft.push(kEnd);
  return outline(draft).shape;
}

Edit& Shapes::placeOfEdit(Shape& shape, int port, Token token) {
  if (token == kDead || token == kTwo) {
    Edit* edits = make<Edit>(std::size_t{2} * shape.ports).data();
    shape.edits = edits;
    return edits[indexOfEdit(port, token)];
  }
  return edits_[edits_.intern(std::array{shape.number << 8 | static_cast<Word>(port), token})];
}

void Shapes::workOut(Edit& edit, const Shape& shape, int port, Token token) {
  Draft edited;
  for (const Token old : shape.draft()) {
    const Token next = old == kLetter + port ? token : old;
    if (next != kDead) edited.push(next);
  }
  const Outline result = outline(edited);
  const std::span<Port> sources = make<Port>(result.letters.size());
  std::ranges::copy(result.letters, sources.begin());
  edit.sources = sources.data();
  edit.shape = result.shape;
}

void Shapes::forgetStrokes() {
  for (std::size_t number = 0; number < numbered_.size(); ++number) numbered_[number].strokes = {};
}

}  // namespace grundy
