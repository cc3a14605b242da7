#include "sprouts/reduce/misere.h"

#include <array>
#include <bit>
#include <cassert>
#include <utility>

#include "sprouts/position/layout.h"

namespace grundy {
namespace {

using misere::kNimberOfEnd;

// The class of the tree that a region stands for; 0 for a real region.
int treeOf(const Shape& shape) {
  return shape.text.size() == 2 && shape.text[0] > kTwo ? static_cast<int>(shape.text[0] - kTwo)
                                                        : 0;
}

}  // namespace

MiserePlay::MiserePlay(Budget& budget, int foldedWeight, Shapes::Rate rate)
    : Convention(budget, foldedWeight, std::move(rate)), trees_(budget, classesToAddTo()) {
  Draft port;
  port.append(std::array{kLetter, kEnd});
  lonePort_ = shapes().outline(port).shape;
}

// A light land becomes a region that holds only the token of its tree.
void MiserePlay::reduce(Reducer& reducer, Board& board, Sum& sum) {
  Regions& regions = board.regions();
  RegionSet kept = 0;
  RegionSet seen = 0;
  for (int first = 0; first < regions.size(); ++first) {
    if (regions[first].shape == nullptr || (seen & bit(first)) != 0) continue;
    const auto [land, leaving, weight] = blockAround(regions, first, 0);
    seen |= land;
    if (weight > foldedWeight() || treeOf(*regions[first].shape) != 0) {
      kept |= land;
      continue;
    }
    const Id part = partOf(reducer, regions, land);
    const auto [tree, heap] = parts()[part];
    sum.folded.push(part);
    sum.heap ^= heap;
    if (tree == 0) continue;
    regions[first] = {shapes().edit(*lonePort_, 0, kTwo + tree).shape, nullptr, 0, 0};
    kept |= bit(first);
  }
  if (kept != 0) {
    sum.add(regions, kept);
  } else {
    sum.heap ^= kNimberOfEnd;
  }
}

// An option is one tree, so here the trees that a move leaves side by side get a class too.
Id MiserePlay::addPart(Reducer& reducer, Key part) {
  std::vector<Option> options;
  reducer.rules.anyMove(part, [&](const Sum& sum, const Move&) {
    assert(sum.lands.size() <= 1);
    Option option{};
    if (sum.lands.empty()) {
      option = {0, kNimberOfEnd};  // this undoes what `reduce` added to the heap
    } else if (const Key left = sum.lands[0]; left.size() == 1) {
      option = {treeOf(shapes()[left.shape(0)]), 0};
    } else {
      option = optionOf(reducer, left);
    }
    option.heap ^= sum.heap;
    assert(option.heap == 0 || option.heap == 1);
    options.push_back(option);
    return false;
  });
  sortUnique(options);
  return record(part, [&](Id added) { return trees_.reduce(options, added); });
}

}  // namespace grundy
