// The moves of a land, each as a sum of simplified lands and a nim heap.
//
// After a stroke the dead regions go, and what is left is reduced to a sum. docs/certificates.md
// defines these steps, under "Settling"; a checker must arrive at the same lands.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <vector>

#include "sprouts/position/board.h"
#include "sprouts/position/folding.h"
#include "sprouts/position/plain.h"
#include "sprouts/position/shape.h"
#include "sprouts/position/stroke.h"
#include "support/budget.h"

namespace grundy {

struct Sum {
  int heap = 0;
  SmallVector<Key, kMaxRegions> lands;
  SmallVector<Id, kMaxRegions> folded;           // the parts that were folded on the way
  SmallVector<Word, 3 * Key::kMaxWords> memory;  // what the keys point into

  void add(const Regions& regions, RegionSet land) {
    const int used = memory.size();
    lands.push(Key::write(regions, land, memory.grow(Key::kMaxWords)));
    memory.shrink(used + static_cast<int>(lands.back().words().size()));
  }
};

// A move in the terms of a land's key.
struct Move {
  int region = 0;
  int spots = 0;  // untouched ones that a split puts between its ends
  Line line{};
  std::uint32_t stroke = 0;  // its index among those of the region's shape
  bool isKiller = false;
  bool usesOpenPort = false;
};

// Each thread has its own.
class Rules {
 public:
  using Visit = std::function<bool(const Sum&, const Move&)>;
  // Adds to a sum all that is on a board, which has no dead region.
  using Reduce = std::function<void(Board&, Sum&)>;

  // `reduce` folds no region that is heavier than `foldedWeight`. `killerSlots` is a power of two:
  // how many shapes can have a killer stroke (see anyMove).
  Rules(Budget& budget, Shapes& shapes, Reduce reduce, int foldedWeight, std::size_t killerSlots);

  void read(const PlainPosition& position, Sum& sum);

  // Visits every move, some more than once, until `visit` returns true; and says if it did.
  //
  // This is ordered by the killer heuristic of chess programs. A stroke that won in some shape is
  // likely to win there again, so the regions' killers go first, in the order of how they have
  // lately done. The other strokes follow, from the region that has fewest.
  bool anyMove(Key land, const Visit& visit);
  void makeKiller(Key land, const Move& move);

  // What is left of a pendant when its port is used from outside.
  void cut(Key pendant, Sum& sum);

  Strokes& strokes() { return strokes_; }

 private:
  struct Killer {
    std::uint16_t stroke;  // an index into some shape's strokes
    std::uint16_t credit;  // a moving average of how often it ends a visit
  };

  Killer& killerOf(const Region& region);
  bool anyDeal(const Regions& land, int letters, const Stroke& stroke, Move move,
               const Visit& visit);
  void settle(Board& board, Sum& sum);

  Budget* budget_;
  Shapes& shapes_;
  Reduce reduce_;
  int foldedWeight_;
  Strokes strokes_;
  std::pmr::vector<Killer> killers_;
};

}  // namespace grundy
