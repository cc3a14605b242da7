// A position being worked on, as shapes glued at their ports; and the keys that stand for its
// lands.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "sprouts/position/shape.h"
#include "support/hash_map.h"
#include "support/small_vector.h"

namespace grundy {

using Letter = std::uint8_t;      // the name that two regions give to the port they share
using Letters = std::uint64_t;    // a set of them
using RegionSet = std::uint64_t;  // a set of indices into a board

constexpr Letter kOpenPort = kMaxPorts;  // in a pendant, the port on which it hangs
constexpr int kMaxRegions = kMaxPorts + 1;
constexpr int kMaxSpots = 255;  // untouched, in one region

constexpr std::uint64_t bit(int index) { return std::uint64_t{1} << index; }

struct Region {
  Shape* shape;  // null once the region is gone
  const Letter* letters;
  Letters mask;
  int spots;

  [[nodiscard]] int weight() const { return shape->weight + 3 * spots; }
  [[nodiscard]] Word word() const { return shape->number << 8 | spots; }  // as a key has it
};

using Regions = SmallVector<Region, kMaxRegions>;

// A land in canonical form. It reads: a word for the weight, the length and the number of regions;
// a word per region, for its shape and untouched spots; and a byte per port, for its letter.
//
// Equal keys mean equal lands. The converse nearly always holds, and nothing relies on it.
class Key {
 public:
  static constexpr int kMaxWords = 1 + kMaxRegions + (2 * kMaxPorts + 4) / 4;

  Key() = default;
  explicit Key(Words words) : words_(words.data()), length_(words.size()) {}

  static std::size_t lengthOf(Word first) { return (first & 0xFFFF) / kLengthUnit; }

  [[nodiscard]] Words words() const { return {words_, length_}; }
  // No play is longer than this, and every move makes it smaller.
  [[nodiscard]] int weight() const { return static_cast<int>(words_[0] >> 16); }
  [[nodiscard]] bool isPendant() const { return (words_[0] & kPendantFlag) != 0; }
  [[nodiscard]] int size() const { return static_cast<int>(words_[0] & 0xFF); }
  [[nodiscard]] Word shape(int region) const { return words_[1 + region] >> 8; }
  [[nodiscard]] int spots(int region) const { return static_cast<int>(words_[1 + region] & 0xFF); }

  [[nodiscard]] Regions regions(const Shapes& shapes) const;

  // Writes the key of some connected regions to `out`. A letter that only one of them has is
  // written as kOpenPort.
  static Key write(const Regions& regions, RegionSet land, Word* out);

  // Changes the untouched spots of one region in a key's words. Says whether `write` would have
  // given the result: not if the order of the regions depends on that count.
  static bool addSpots(Word* words, int region, int spots);

 private:
  static constexpr Word kPendantFlag = 0x100;
  static constexpr Word kLengthUnit = 2 * kPendantFlag;
  static_assert(kMaxWords * kLengthUnit <= 0xFFFF);

  const Word* words_;  // not a span, which an array of keys would have to clear
  std::size_t length_;
};

// Regions that can be edited. It points into the key or the board that it was made from.
class Board {
 public:
  Board(Shapes& shapes, const Regions& regions) : shapes_(&shapes), regions_(regions) {}

  Regions& regions() { return regions_; }

  // A region with no untouched spots yet, whose port i has the letter names[sources[i]].
  Region named(Shape* shape, const Port* sources, const Letter* names) {
    Letter* letters = letters_.grow(shape->ports);
    Letters mask = 0;
    for (int i = 0; i < shape->ports; ++i) {
      const Letter letter = names[sources[i]];
      letters[i] = letter;
      mask |= bit(letter);
    }
    return {shape, letters, mask, 0};
  }

  // Replaces a letter by kDead or by a pendant's token, in the first region that has it.
  void replace(Letter letter, Token token);
  // Drops the regions in which no move can be made. A port of one becomes a "2" in its neighbour.
  void dropDeadRegions();
  // Gives each region that has no untouched spot its simplest shape.
  void simplifyBareRegions();

 private:
  Shapes* shapes_;
  Regions regions_;
  SmallVector<Letter, kMaxPorts * kMaxRegions> letters_;
};

}  // namespace grundy
