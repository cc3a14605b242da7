// The proof and disproof numbers of an option: by its facts, else as stored, else as estimated.
//
// Sums. The mover loses a sum when its nimbers add to 0, so all its lands but one need their
// nimbers, and the last is then searched beside their heap (Lemoine and Viennot, "Nimbers are
// inevitable", 2012). At first the heaviest land is the one that is spared. If its nimber comes to
// look much easier to find than the other's, the two are swapped.
#pragma once

#include "sprouts/guide/guide.h"
#include "sprouts/guide/proof_numbers.h"
#include "sprouts/search/edges.h"
#include "sprouts/search/transposition_table.h"

namespace grundy {

class Evaluator {
 public:
  explicit Evaluator(TranspositionTable& table)
      : table_(&table), guide_(&table.estimator().guide()) {}

  [[nodiscard]] Evaluation of(Id land, int heap) const;
  // Also moves into the edge's heap the nimbers that have been found since it was made.
  [[nodiscard]] Evaluation of(Edge& edge, int heap) const;

  // The work left to find a land's nimber. With p and d the numbers at its lowest open nimber:
  //
  //   min(d, winsToNimber * p + cost) * nimberFactor
  //
  // Either that is the nimber, or some must be ruled out before the right one is proved. The result
  // is above zero even if another thread has just found the nimber.
  [[nodiscard]] float workToNimber(Id land) const;
  [[nodiscard]] float nimberFactorOf(Id land) const;

  // Of the lands beside an edge's big one, the one whose nimber is to be found first.
  [[nodiscard]] Id easierSmall(const Edge& edge) const;
  // Whether an edge's big land is a better one to find the nimber of than its small one.
  [[nodiscard]] bool shouldSwap(const Edge& edge) const;

 private:
  [[nodiscard]] Evaluation of(const Entry& land, const Estimate& estimate, int heap) const;
  void absorbNimbers(Edge& edge) const;
  [[nodiscard]] int guess(Id land) const;
  [[nodiscard]] int guess(const Entry& land, const Estimate& estimate) const;
  [[nodiscard]] Evaluation ofSum(const Edge& edge, int heap) const;

  TranspositionTable* table_;
  const Guide* guide_;
};

}  // namespace grundy
