#include "sprouts/reduce/normal.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "sprouts/position/layout.h"

namespace grundy {

NormalPlay::NormalPlay(Budget& budget, Folding folding, Shapes::Rate rate)
    : Convention(budget, folding, std::move(rate)), pairs_(budget) {}

void NormalPlay::reduce(Reducer& reducer, Board& board, Sum& sum) {
  const Connectivity found = connectivityOf(board.regions());
  const RegionSet gone = foldPendants(reducer, board, found.bridges, sum);
  for (const RegionSet land : found.lands) {
    if ((land & ~gone) != 0) sum.add(board.regions(), land & ~gone);
  }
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

}  // namespace grundy
