// The learned weights, from which new lands get their first proof and disproof numbers.
//
// Any finite weights give the same answers; good ones give them sooner. They are kept by name in
// guide.txt, which scripts/train.py writes. estimate.h has the formulas that use them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sprouts/guide/proof_numbers.h"
#include "sprouts/position/shape.h"

namespace grundy {

// A float's bits are its logarithm, to within 0.09. Unlike the library's functions, these give the
// same result on every machine.
constexpr float kBitsPerOctave = 1 << 23;
constexpr float kBitsOfOne = 127;
inline float roughLog2(float x) {
  return static_cast<float>(std::bit_cast<std::int32_t>(x)) / kBitsPerOctave - kBitsOfOne;
}
inline float roughExp2(float x) {
  return std::bit_cast<float>(static_cast<std::int32_t>((x + kBitsOfOne) * kBitsPerOctave));
}

struct Guide {
  using Weights = std::map<std::string, float>;
  using Factors = ProofNumbers;  // one for each of the two numbers

  explicit Guide(const Weights& weights);

  // What a shape adds to the logarithm of its land's cost: with no untouched spot, and with some.
  [[nodiscard]] Rating rate(const Shape& shape) const;

  // The terms of the logarithm of a land's cost. Its clutter is its weight outside untouched spots.
  std::vector<Rating> perTrait;
  std::array<float, 256> bySpots{};  // in one region
  float perWeightAmongSpots = 0;
  float perTree = 0;
  float perLogTreeMoves = 0;
  float base = 0;
  float perLogMoves = 0;
  float perLogWeight = 0;
  float perLogClutter = 0;
  float perLogMostSpots = 0;
  float perLogOpenRegions = 0;
  float perHeaviestShape = 0;

  // From a cost to proof and disproof numbers.
  std::array<Factors, kNimbers> byHeap{};
  Factors perOpenHeap{};  // the share added by each smaller heap that has still to be ruled out
  Factors ofSeenLand{};   // for a land that is in the transposition table
  Factors ofBigLand{};    // for the big land of a sum
  Factors ofSmallLand{};  // for the work to find the nimber of the small one
  float leastProof = 0;

  // For a land whose nimber is guessed to be the heap beside it, and to be another.
  Factors ofGuessedLost{};
  Factors ofGuessedWon{};
  // Factors that depend on the most untouched spots in one region. Where there are many, guesses
  // are surer, and a nimber over 1, or over 3, is rarer and takes far more to prove.
  struct SpotFactors {
    float disproofOfGuessedWon;
    std::array<float, 3> disproofByHeap;  // for 0 and 1; 2 and 3; and more
    std::array<float, 3> byNimber;        // likewise
  };
  std::array<SpotFactors, 256> byMostSpots{};

  // How many wins must be proved on the way to a nimber, if the lowest open one is not it.
  float winsToNimber = 0;
  // The two lands of a sum are swapped if the work to find the big one's nimber is less than this
  // share of that for the small one's.
  float swapRatio = 0;
  // The search stays in the best option until that looks 1 + epsilon times the second best.
  float epsilon = 0;
};

}  // namespace grundy
