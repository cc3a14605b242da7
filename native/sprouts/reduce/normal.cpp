#include "sprouts/reduce/normal.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "sprouts/position/layout.h"
#include "support/small_vector.h"

namespace grundy {

NormalPlay::NormalPlay(Budget& budget, int foldedWeight, Shapes::Rate rate)
    : Convention(budget, foldedWeight, std::move(rate)), pairs_(budget) {}

void NormalPlay::reduce(Reducer& reducer, Board& board, Sum& sum) {
  const Connectivity found = connectivityOf(board.regions());
  RegionSet gone = 0;
  for (Letters bridges = found.bridges; bridges != 0;) {
    const RegionSet folded = foldLeaves(reducer, board, bridges, sum);
    if (folded == 0) break;
    gone |= folded;
    board.simplifyBareRegions();
  }
  for (const RegionSet land : found.lands) {
    if ((land & ~gone) != 0) sum.add(board.regions(), land & ~gone);
  }
}

// Folds, all at once, every light block that hangs on one bridge, and returns their regions. Those
// bridges are taken from the set, and the others stay bridges.
RegionSet NormalPlay::foldLeaves(Reducer& reducer, Board& board, Letters& bridges, Sum& sum) {
  Regions& regions = board.regions();
  struct Leaf {
    Letter port;
    int classId;
  };
  SmallVector<Leaf, kMaxRegions> leaves;
  RegionSet folded = 0;
  for (int i = 0; i < regions.size(); ++i) {
    if (!isSingle(regions[i].mask & bridges) || regions[i].weight() > foldedWeight()) continue;
    const Block block = blockAround(regions, i, bridges);
    if (!isSingle(block.leaving) || block.weight > foldedWeight()) continue;
    const Id part = partOf(reducer, regions, block.regions);
    const Option like = parts()[part];
    sum.folded.push(part);
    sum.heap ^= like.heap;
    leaves.push({static_cast<Letter>(std::countr_zero(block.leaving)), like.classId});
    folded |= block.regions;
  }
  for (RegionSet left = folded; left != 0; left &= left - 1) regions[std::countr_zero(left)] = {};
  for (const Leaf* leaf = leaves.begin(); leaf != leaves.end(); ++leaf) {
    for (const Leaf* other = leaves.begin(); other != leaf; ++other) {
      if (other->port == leaf->port) sum.heap ^= nimberOfPair(other->classId, leaf->classId);
    }
    board.replace(leaf->port, kTwo + leaf->classId);
    bridges &= ~bit(leaf->port);
  }
  return folded;
}

// Of the land made of two pendants that share their port, by the mex rule.
int NormalPlay::nimberOfPair(int a, int b) {
  const std::array<Word, 2> key{static_cast<Word>(std::min(a, b)),
                                static_cast<Word>(std::max(a, b))};
  if (const Id known = pairs_.find(key)) return pairs_[known];
  unsigned reached = 0;
  for (const auto& [mover, other] : {std::pair{a, b}, std::pair{b, a}}) {
    for (const auto [next, heap] : classes()[mover].options) {
      const int left =
          next == Option::kPortUsed ? classes()[other].rest : nimberOfPair(next, other);
      reached |= 1U << (left ^ heap);
    }
  }
  const int nimber = std::countr_one(reached);
  if (nimber >= kNimbers) tooLarge();
  pairs_.intern(key, hashOf(key), [&](Id id) { pairs_[id] = nimber; });
  return nimber;
}

void NormalPlay::forEachResult(Rules& rules, Key part,
                               const std::function<void(const Sum&)>& visit) const {
  Sum rest;
  rules.cut(part, rest);
  visit(rest);
  Convention::forEachResult(rules, part, visit);
}

Id NormalPlay::addPart(Reducer& reducer, Key part) {
  Pendant pendant;
  Sum rest;
  reducer.rules.cut(part, rest);
  pendant.rest = valueOf(reducer, rest).heap;
  reducer.rules.anyMove(part, [&](const Sum& sum, const Move& move) {
    Option option = valueOf(reducer, sum);
    if (move.usesOpenPort) option.classId = Option::kPortUsed;
    pendant.options.push_back(option);
    return false;
  });
  sortUnique(pendant.options);
  return record(part, [&](Id added) { return classify(pendant, added); });
}

// The class of what still hangs on the port, and the nimber of all else.
Option NormalPlay::valueOf(Reducer& reducer, const Sum& sum) {
  Option value{0, sum.heap};
  for (const Key land : sum.lands) {
    if (land.isPendant()) {
      const Option like = optionOf(reducer, land);
      value.classId = like.classId;
      value.heap ^= like.heap;
    } else {
      value.heap ^= reducer.nimberOf(land);
    }
  }
  return value;
}

// The first class that it plays like, beside the heap that their rests differ by; or a new one.
Option NormalPlay::classify(const Pendant& pendant, Id part) {
  for (int classId = 0; classId < classes().size(); ++classId) {
    const Option like{classId, pendant.rest ^ classes()[classId].rest};
    if (classes().playsLike(pendant.options, like)) return like;
  }
  return {classesToAddTo().add(pendant.rest, pendant.options, part), 0};
}

}  // namespace grundy
