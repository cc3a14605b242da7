// The formulas of df-pn: a node's numbers from those of its options, and the thresholds of the
// best.
//
// All numbers are for the player who is to move at that node. That player wins if some option is
// lost, and loses if all are won. So, with p for proof and d for disproof numbers,
//
//   p(node) = min of d(option)        d(node) = sum of p(option)
//
// The best option is the one with the least d. The search stays in it until the node would reach
// one of its own thresholds P and D, or the second-best option would take the lead:
//
//   P(best) = D(node) - d(node) + p(best)
//   D(best) = min(P(node), (1 + epsilon) * d(second))
//
// This is Nagai's df-pn (2002), with d(second) + 1 replaced by the 1 + epsilon trick of Pawlewicz
// and Lew (2007), so that the search does not hop between two options that look alike.
//
// Congestion. An option that other searches are inside looks harder to disprove, which is all that
// spreads them out. It plays the part of the virtual proof numbers in Kaneko, "Parallel depth first
// proof number search", 2010.
#pragma once

#include <algorithm>
#include <cassert>
#include <span>

#include "sprouts/guide/proof_numbers.h"
#include "sprouts/guide/tuning.h"

namespace grundy {

// When a search returns with its node unsolved.
struct Thresholds {
  float proof = kInfinity;
  float disproof = kInfinity;
  // To find an outcome, it returns when either is reached. To find a nimber, a win is progress just
  // as a loss is, so it goes on until both are.
  bool seeksNimber = false;

  [[nodiscard]] bool areReachedBy(ProofNumbers now) const {
    if (seeksNimber) return now.proof >= proof && now.disproof >= disproof;
    return now.proof >= proof || now.disproof >= disproof;
  }

  // Thresholds above both numbers. While a nimber is sought, one may have been passed already.
  [[nodiscard]] Thresholds above(ProofNumbers now) const {
    assert(!areReachedBy(now));
    if (!seeksNimber) return *this;
    return {std::max(proof, now.proof * tuning::kLeastNimberGrowth),
            std::max(disproof, now.disproof * tuning::kLeastNimberGrowth)};
  }
};

// A node's numbers and its best option.
class Selection {
 public:
  explicit Selection(std::span<const Evaluation> options) {
    for (const auto [numbers, visitors] : options) {
      assert(numbers.proof >= 0 && numbers.disproof >= 0 && numbers.proof + numbers.disproof > 0);
      node_.proof = std::min(node_.proof, numbers.disproof);
      node_.disproof += numbers.proof;
    }
    // A loss needs every option, so those can be shared out. A win needs one, and others should
    // help.
    const float perVisitor = node_.disproof < node_.proof ? tuning::kCongestionIfLooksLost
                                                          : tuning::kCongestionIfLooksWon;
    float least = kInfinity;
    for (int number = 0; number < std::ssize(options); ++number) {
      const auto [numbers, visitors] = options[number];
      const float congestion = 1 + perVisitor * static_cast<float>(visitors);
      const float congested = numbers.disproof * congestion;
      second_ = std::min(second_, std::max(congested, least));
      if (congested < least) {
        least = congested;
        best_ = number;
        ofBest_ = numbers;
        congestionOfBest_ = congestion;
      }
    }
  }

  [[nodiscard]] bool isWon() const { return node_.proof == 0; }
  [[nodiscard]] bool isLost() const { return node_.disproof == 0; }
  [[nodiscard]] ProofNumbers numbers() const { return node_.capped(); }
  [[nodiscard]] int best() const { return best_; }
  [[nodiscard]] ProofNumbers numbersOfBest() const { return ofBest_; }

  // The formulas at the head of this file, with two amendments.
  [[nodiscard]] Thresholds thresholdsOfBest(Thresholds own, float epsilon) const {
    assert(!isWon() && !isLost());
    const ProofNumbers node = numbers();
    const ProofNumbers best = ofBest_;
    own = own.above(node);

    // Floats round, and the difference could come to nothing. Then the search would never move.
    const float proof =
        std::max(own.disproof - node.disproof + best.proof, best.proof * tuning::kLeastProofGrowth);
    assert(proof > best.proof);

    // An option that is best only because a better one is congested does not decide p(node), so
    // P(node) has no bearing on it.
    float disproof = second_ / congestionOfBest_ * (1 + epsilon);
    if (best.disproof <= node.proof) disproof = std::min(own.proof, disproof);
    assert(disproof > 0);
    return {proof, disproof};
  }

 private:
  ProofNumbers node_ = kLost;  // as it is with no option
  int best_ = 0;
  ProofNumbers ofBest_{};
  float congestionOfBest_ = 1;
  float second_ = kInfinity;  // the next least of the disproof numbers, each times its congestion
};

}  // namespace grundy
