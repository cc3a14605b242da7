// Proof and disproof numbers, always for the player who is to move.
#pragma once

#include <algorithm>

namespace grundy {

constexpr float kInfinity = 1e30F;       // the work to prove what is false; sums of it stay finite
constexpr float kLargestFinite = 1e24F;  // what the numbers of an open question are capped at

// The work that is left, roughly in expansions. Where the textbook counts leaves, these are
// estimates; but one is zero when, and only when, the thing is proved.
struct alignas(8) ProofNumbers {
  float proof;     // to show that the player to move wins
  float disproof;  // to show that they lose

  [[nodiscard]] ProofNumbers capped() const {
    return {std::min(proof, kLargestFinite), std::min(disproof, kLargestFinite)};
  }
  friend ProofNumbers operator*(ProofNumbers a, ProofNumbers b) {
    return {a.proof * b.proof, a.disproof * b.disproof};
  }
};

// Of an option, for the player who is to move there.
struct Evaluation {
  ProofNumbers numbers;
  int visitors = 0;  // other searches that are inside it
};

constexpr ProofNumbers kWon{0, kInfinity};
constexpr ProofNumbers kLost{kInfinity, 0};

}  // namespace grundy
