// How the regions of a board hang together.
#pragma once

#include <cstdint>

#include "sprouts/position/board.h"
#include "support/small_vector.h"

namespace grundy {

inline bool isSingle(std::uint64_t set) { return set != 0 && (set & (set - 1)) == 0; }

struct Connectivity {
  SmallVector<RegionSet, kMaxRegions> lands;
  Letters bridges = 0;  // the letters whose loss would cut a land in two
};

Connectivity connectivityOf(const Regions& regions);

// Regions that stay together when every bridge is cut.
struct Block {
  RegionSet regions;
  Letters leaving;
  int weight;  // exact where at most one letter leaves
};

Block blockAround(const Regions& regions, int region, Letters bridges);

}  // namespace grundy
