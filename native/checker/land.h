// How regions hang together.
#pragma once

#include <vector>

#include "region.h"

namespace checker {

// The two regions of each port.
class Sides {
 public:
  void find(const Land& regions);
  [[nodiscard]] int beyond(Port port, int region) const { return sums_[port] - region; }

 private:
  std::vector<int> sums_;  // by port
};

// A bridge is a port without which its land would fall in two. A block is a set of regions that
// stay together when every bridge is cut, and a leaf is a block with one bridge.
class Layout {
 public:
  struct Leaf {
    Port bridge;
    int block;
  };
  void findLands(const Land& regions);
  void findLeaves();  // and the blocks, of the same regions

  int lands = 0;
  std::vector<int> landOf;  // by region, from 0
  std::vector<int> blockOf;
  std::vector<Leaf> leaves;

 private:
  struct Node {
    int region;
    int parent;  // a place in the tree, which is before its own
    Port port;
    bool isBridge;
  };
  Sides sides_;
  std::vector<Node> tree_;
  std::vector<Leaf> ends_;
};

// Sets `chosen` to the regions whose label is `wanted`.
void choose(const Land& regions, const std::vector<int>& labels, int wanted, Land& chosen);

}  // namespace checker
