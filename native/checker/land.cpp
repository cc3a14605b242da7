#include "land.h"

#include <algorithm>
#include <utility>

namespace checker {

void Sides::find(const Land& regions) {
  for (const Placed& region : regions) {
    for (const Port port : region.ports) {
      if (port >= sums_.size()) sums_.resize(port + 1);
      sums_[port] = 0;
    }
  }
  for (int i = 0; i < std::ssize(regions); ++i) {
    for (const Port port : regions[i].ports) sums_[port] += i;
  }
}

// Grows a tree over each land. A port that is not in the tree closes a cycle, which merges the
// blocks along it; the ports of the tree that no cycle covers are the bridges.
void Layout::findLands(const Land& regions) {
  const int count = static_cast<int>(regions.size());
  lands = 0;
  landOf.assign(count, -1);
  blockOf.resize(count);
  tree_.clear();
  sides_.find(regions);
  std::vector<int>& placeOf = blockOf;
  for (int root = 0, at = 0; root < count; ++root) {
    if (landOf[root] >= 0) continue;
    landOf[root] = lands++;
    placeOf[root] = at;
    for (tree_.push_back({root, -1, kEnd, false}); at < std::ssize(tree_); ++at) {
      const int region = tree_[at].region;
      for (const Port port : regions[region].ports) {
        if (port == tree_[at].port) continue;
        const int other = sides_.beyond(port, region);
        if (landOf[other] < 0) {
          landOf[other] = landOf[region];
          placeOf[other] = static_cast<int>(tree_.size());
          tree_.push_back({other, at, port, true});
          continue;
        }
        for (int a = at, b = placeOf[other]; a != b; a = tree_[a].parent) {
          if (a < b) std::swap(a, b);
          tree_[a].isBridge = false;
        }
      }
    }
  }
}

void Layout::findLeaves() {
  leaves.clear();
  ends_.clear();
  for (const auto [region, parent, port, isBridge] : tree_) {
    blockOf[region] = parent < 0 || isBridge ? region : blockOf[tree_[parent].region];
    if (isBridge)
      ends_.insert(ends_.end(), {{port, region}, {port, blockOf[tree_[parent].region]}});
  }
  for (const Leaf end : ends_) {
    if (std::ranges::count(ends_, end.block, &Leaf::block) == 1) leaves.push_back(end);
  }
}

void choose(const Land& regions, const std::vector<int>& labels, int wanted, Land& chosen) {
  chosen.clear();
  for (std::size_t i = 0; i < regions.size(); ++i) {
    if (labels[i] == wanted) chosen.push_back(regions[i]);
  }
}

}  // namespace checker
