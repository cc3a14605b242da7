// Reduced game trees: the values of impartial games in misère play.
//
// Two games have the same tree exactly when they have the same outcome beside every game (Conway,
// "On Numbers and Games", chapter 12). As in Lemoine and Viennot, arXiv 0908.4407, a tree is kept
// as a class beside a heap of 0 or 1, since two heaps of 1 cancel. docs/certificates.md states the
// test by which a game is reduced.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "support/budget.h"
#include "support/hash_map.h"
#include "values/classes.h"

namespace grundy::misere {

using Tree = Option;

constexpr int kNimberOfEnd = 1;  // with no move left, the player to move has won

constexpr Word numberOf(Tree tree) { return (2 * tree.classId) + tree.heap; }
constexpr Tree treeNumbered(Word number) {
  return {static_cast<int>(number / 2), static_cast<int>(number % 2)};
}

// The least number that is not listed.
int mex(std::span<const int> numbers);

class Trees {
 public:
  // Classes that are added in any other way are not trees, and must not be given as options.
  Trees(Budget& budget, Classes& classes);

  // The tree of a game whose options have these trees, sorted and distinct. If it is a new class,
  // `model` becomes its model.
  Tree reduce(std::span<const Tree> options, Id model = kNoId);

  [[nodiscard]] const Classes& classes() const { return *classes_; }
  [[nodiscard]] std::vector<Tree> optionsOf(Tree tree) const;
  // The Nim heap beside which the game is lost.
  [[nodiscard]] int misereNimber(Tree tree) const {
    return misereNimbers_[tree.classId] ^ tree.heap;
  }

 private:
  Classes* classes_;
  HashMap<int> classByOptions_;
  std::pmr::vector<int> misereNimbers_;  // by class
};

}  // namespace grundy::misere
