// The first proof and disproof numbers of a land, before any search in it.
//
// Plain df-pn starts both at 1. Here they start from a *cost*, whose logarithm is a weighted sum of
// the land's traits. Most of a search's work goes into lands that its proof leaves out, so good
// first numbers gain more than quick moves do. They steer the search and decide nothing.
#pragma once

#include <algorithm>
#include <cstdint>

#include "sprouts/guide/family.h"
#include "sprouts/guide/guide.h"
#include "sprouts/guide/proof_numbers.h"
#include "sprouts/position/board.h"
#include "sprouts/position/shape.h"

namespace grundy {

// All that the formulas below need of a land.
struct Estimate {
  float cost = 0;  // the work to show that it has a given nimber; above zero
  Family family;
  int mostSpots = 0;  // untouched, in one region
};

class Estimator {
 public:
  // The shapes must be rated by this guide. A seed other than 0 varies the costs a little.
  Estimator(const Guide& guide, const Shapes& shapes, Word seed, bool usesFamilies)
      : guide_(&guide), shapes_(&shapes), seed_(seed), usesFamilies_(usesFamilies) {}

  [[nodiscard]] const Guide& guide() const { return *guide_; }
  [[nodiscard]] Estimate of(Key land) const;
  [[nodiscard]] Family familyOf(Key land) const { return usesFamilies_ ? Family(land) : Family(); }

 private:
  const Guide* guide_;
  const Shapes* shapes_;
  Word seed_;
  bool usesFamilies_;
};

// For a land beside a heap, where `open` smaller heaps have still to be ruled out.
inline ProofNumbers firstNumbers(const Guide& guide, float cost, int heap, int open) {
  const Guide::Factors share = guide.byHeap[heap];
  const auto heaps = static_cast<float>(open);
  return {guide.leastProof + cost * share.proof * (1 + guide.perOpenHeap.proof * heaps),
          cost * share.disproof * (1 + guide.perOpenHeap.disproof * heaps)};
}

// For a sum, where `smallWork` is the work to find the nimbers of all but its big land.
inline ProofNumbers firstNumbersOfSum(const Guide& guide, float bigCost, float smallWork) {
  return {guide.leastProof + guide.ofBigLand.proof * bigCost + guide.ofSmallLand.proof * smallWork,
          guide.ofBigLand.disproof * bigCost + guide.ofSmallLand.disproof * smallWork};
}

// Factors for the numbers of a land beside a heap, given a guess at its nimber or kNoGuess.
inline Guide::Factors guessFactors(const Guide& guide, const Estimate& land, int heap, int guess) {
  const Guide::SpotFactors& factors = guide.byMostSpots[land.mostSpots];
  const Guide::Factors plain{1, factors.disproofByHeap[std::min(heap / 2, 2)]};
  if (guess == kNoGuess) return plain;
  if (guess == heap) return plain * guide.ofGuessedLost;
  return plain * guide.ofGuessedWon * Guide::Factors{1, factors.disproofOfGuessedWon};
}

// A factor for the work to find a land's nimber, if it is this one or kNoGuess.
inline float nimberFactor(const Guide& guide, const Estimate& land, int nimber) {
  return guide.byMostSpots[land.mostSpots].byNimber[std::min(nimber / 2, 2)];
}

}  // namespace grundy
