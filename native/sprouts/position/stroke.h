// Strokes: the moves of one shape, worked out once for every land that holds it.
//
// A stroke says what the region becomes and which of its ports are used up. It leaves open how the
// untouched spots are dealt between two sides, so that one stroke stands for k + 1 moves.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sprouts/position/shape.h"
#include "support/arena.h"

namespace grundy {

// A move in the terms of a shape's text.
struct Line {
  enum class Kind : std::uint8_t { Join, Split, Inside };
  static constexpr std::uint16_t kSpot = 0xFFFF;

  // Split: which other boundaries go to the side between `from` and `to` (see dealtBoundaries).
  // Inside: the number of the pendant's option.
  std::uint32_t choice;
  std::uint16_t from;  // an index into the text, or kSpot for an untouched spot
  std::uint16_t to;
  Kind kind;
};

struct Stroke {
  static constexpr Port kNoPort = 0xFF;

  std::array<Shape*, 2> sides;  // the second is null unless the region is split
  // For each port of each side, the old port that it is. Numbers past the old ports are new spots.
  const Port* sources;
  Line line;
  std::int16_t rank;  // the lower, the sooner it is tried
  std::array<Port, 2> usedPorts;
  std::uint8_t usedSpots;  // untouched ones
  std::uint8_t newPorts;
  std::uint8_t heap;  // split off inside a pendant
  bool swapped;       // `sides` are in the other order than `line` has them
  bool even;          // the sides are alike, so half the deals of untouched spots are enough
};

// The boundaries, numbered from 0, that a split sends to the side between its ends.
std::vector<int> dealtBoundaries(const Shape& shape, Line line);

class Strokes {
 public:
  Strokes(Budget& budget, Shapes& shapes)
      : budget_(&budget), shapes_(&shapes), arena_(budget), found_(&budget) {}

  StrokeList of(Shape& shape, bool hasSpots) {
    Shared<const StrokeList*>& known = shape.strokes[hasSpots ? 1 : 0];
    if (known == nullptr) known = &draw(shape, hasSpots);
    return *known;
  }

  [[nodiscard]] std::size_t bytes() const { return arena_.bytes(); }
  // Frees those that this thread drew. The shapes must have forgotten them.
  void free();

 private:
  class Pen;
  const StrokeList& draw(const Shape& shape, bool hasSpots);

  Budget* budget_;
  Shapes* shapes_;
  Arena arena_;
  std::pmr::vector<Stroke> found_;
};

}  // namespace grundy
