#include "sprouts/position/census.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "sprouts/position/layout.h"
#include "sprouts/position/rules.h"
#include "support/hash_map.h"
#include "support/message.h"

namespace grundy {
namespace {

// Nothing is folded: that would keep the nimbers, but not the trees.
void splitIntoLands(Board& board, Sum& sum) {
  const Connectivity found = connectivityOf(board.regions());
  for (const RegionSet land : found.lands) sum.add(board.regions(), land);
}

// Game trees, each kept once as the sorted set of the trees that its moves lead to.
class Forest {
 public:
  explicit Forest(Budget& budget)
      : budget_(&budget),
        classes_(budget),
        shapes_(budget, classes_),
        rules_(budget, shapes_, splitIntoLands, 0, 1),
        trees_(budget),
        lands_(budget),
        sums_(budget),
        leaf_(trees_.intern({})) {
    trees_[leaf_].lengths = 1;
  }

  Census of(int spots) {
    Sum start;
    rules_.read({{spots, {}}}, start);
    const Id root = treeOf(start);
    Census census{.trees = countNew(root), .lengths = {}};
    for (int length = 0; length <= 3 * spots; ++length) {
      if ((trees_[root].lengths >> length & 1) != 0) census.lengths.push_back(length);
    }
    return census;
  }

 private:
  struct Tree {
    std::uint32_t lengths = 0;  // a bit for each
    bool counted = false;
  };

  Id treeOf(const Sum& sum) {
    Id tree = leaf_;
    for (const Key land : sum.lands) tree = add(tree, treeOf(land));
    return tree;
  }

  Id treeOf(Key land) {
    Id& tree = lands_[lands_.intern(land.words())];
    if (tree != kNoId) return tree;
    std::vector<Id> children;
    rules_.anyMove(land, [&](const Sum& sum, const Move&) {
      children.push_back(treeOf(sum));
      return false;
    });
    tree = above(children);
    return tree;
  }

  // The tree of two games played side by side.
  Id add(Id a, Id b) {
    if (a == leaf_) return b;
    if (b == leaf_) return a;
    Id& tree = sums_[sums_.intern(std::array{std::min(a, b), std::max(a, b)})];
    if (tree != kNoId) return tree;
    std::vector<Id> children;
    for (const Id child : trees_.key(a)) children.push_back(add(child, b));
    for (const Id child : trees_.key(b)) children.push_back(add(a, child));
    tree = above(children);
    return tree;
  }

  Id above(std::vector<Id>& children) {
    budget_->tick();
    std::ranges::sort(children);
    children.erase(std::ranges::unique(children).begin(), children.end());
    const Id tree = trees_.intern(children);
    for (const Id child : children) trees_[tree].lengths |= trees_[child].lengths << 1;
    return tree;
  }

  std::size_t countNew(Id tree) {
    if (std::exchange(trees_[tree].counted, true)) return 0;
    budget_->tick();
    std::size_t count = 1;
    for (const Id child : trees_.key(tree)) count += countNew(child);
    return count;
  }

  Budget* budget_;
  Classes classes_;
  Shapes shapes_;
  Rules rules_;
  HashMap<Tree> trees_;
  HashMap<Id> lands_;
  HashMap<Id> sums_;
  Id leaf_;
};

}  // namespace

Census takeCensus(int spots, Budget& budget) {
  if (spots < 0 || spots > kMaxCensusSpots) throw Message(tr("too many spots to count"));
  return Forest(budget).of(spots);
}

}  // namespace grundy
