#include "sprouts/reduce/misere.h"

#include <array>
#include <bit>
#include <cassert>
#include <utility>

#include "sprouts/position/layout.h"

namespace grundy {
namespace {

using misere::kNimberOfEnd;

// Whether some regions are a land, and no pendant, of this weight at most. Most lands are heavy,
// so unlike `blockAround` it stops early.
bool isLightLand(const Regions& regions, RegionSet land, int most) {
  Letters open = 0;
  int halves = 0;  // a port has half of its life in each of its regions
  for (; land != 0 && halves <= 2 * most; land &= land - 1) {
    const Region& region = regions[std::countr_zero(land)];
    open ^= region.mask;
    halves += 2 * region.weight() - region.shape->ports;
  }
  return open == 0 && halves <= 2 * most;
}

}  // namespace

MiserePlay::MiserePlay(Budget& budget, Folding folding, Shapes::Rate rate)
    : Convention(budget, folding, std::move(rate)), trees_(budget, classesToAddTo()) {
  Draft port;
  port.append(std::array{kLetter, kEnd});
  lonePort_ = shapes().outline(port).shape;
}

// A light land becomes a region that holds only the token of its tree.
void MiserePlay::reduce(Reducer& reducer, Board& board, Sum& sum) {
  Regions& regions = board.regions();
  const Connectivity found = connectivityOf(regions);
  const RegionSet gone = foldPendants(reducer, board, found.bridges, sum);
  RegionSet kept = 0;
  for (const RegionSet whole : found.lands) {
    const RegionSet land = whole & ~gone;
    const int first = std::countr_zero(land);
    if (regions[first].shape->isTree || !isLightLand(regions, land, folding().land)) {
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

// All that is beside the pendant must have been folded into the heap.
Option MiserePlay::valueOf(Reducer& reducer, const Sum& sum) {
  if (sum.lands.empty()) return {0, sum.heap ^ kNimberOfEnd};  // `reduce` added that to the heap
  const Key left = sum.lands[0];
  if (!left.isPendant() || connectivityOf(left.regions(shapes())).lands.size() > 1) {
    return {kNoClass, 0};
  }
  const auto [classId, heap] = optionOf(reducer, left);
  return {classId, heap ^ sum.heap};
}

// An option is one tree, so here the trees that a move leaves side by side get a class too.
Id MiserePlay::addPart(Reducer& reducer, Key part) {
  if (part.isPendant()) return Convention::addPart(reducer, part);
  std::vector<Option> options;
  reducer.rules.anyMove(part, [&](const Sum& sum, const Move&) {
    assert(sum.lands.size() <= 1);
    Option option{};
    if (sum.lands.empty()) {
      option = {0, kNimberOfEnd};  // this undoes what `reduce` added to the heap
    } else if (const Key left = sum.lands[0]; left.size() == 1) {
      option = {static_cast<int>(shapes()[left.shape(0)].text[0] - kTwo), 0};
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
