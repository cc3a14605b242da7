#include "sprouts/position/layout.h"

#include <array>
#include <bit>

namespace grundy {

// Every bridge is an edge of a spanning tree, and is then the only letter to leave its subtree.
Connectivity connectivityOf(const Regions& regions) {
  Connectivity found;
  RegionSet left = 0;
  for (int i = 0; i < regions.size(); ++i) left |= regions[i].shape != nullptr ? bit(i) : 0;
  while (left != 0) {
    struct Node {
      Letters leaving;
      int parent;
    };
    std::array<Node, kMaxRegions + 1> tree;
    const RegionSet before = left;
    tree[0] = {regions[std::countr_zero(left)].mask, 0};
    left &= left - 1;
    int size = 1;
    for (int node = 0; node < size && left != 0; ++node) {
      // This loop has no branch, since the processor could not predict one.
      for (RegionSet others = left; others != 0; others &= others - 1) {
        const Letters mask = regions[std::countr_zero(others)].mask;
        const bool touches = (mask & tree[node].leaving) != 0;
        tree[size] = {mask, node};
        size += touches ? 1 : 0;
        left ^= touches ? others & -others : 0;
      }
    }
    while (--size > 0) {
      const auto [leaving, parent] = tree[size];
      const Letters shared = leaving & ~bit(kOpenPort);
      found.bridges |= (shared & (shared - 1)) == 0 ? shared : 0;
      tree[parent].leaving ^= leaving;
    }
    found.lands.push(before ^ left);
  }
  return found;
}

Block blockAround(const Regions& regions, int region, Letters bridges) {
  Block block{bit(region), regions[region].mask, regions[region].weight()};
  int ports = regions[region].shape->ports;
  const Letters stops = bridges | bit(kOpenPort);
  while (const Letters inner = block.leaving & ~stops) {
    for (int i = 0; i < regions.size(); ++i) {
      if ((regions[i].mask & inner) == 0 || (block.regions & bit(i)) != 0) continue;
      block.regions |= bit(i);
      block.leaving ^= regions[i].mask;
      block.weight += regions[i].weight();
      ports += regions[i].shape->ports;
    }
  }
  block.weight -= ports / 2;
  return block;
}

}  // namespace grundy
