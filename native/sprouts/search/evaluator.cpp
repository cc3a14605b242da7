#include "sprouts/search/evaluator.h"

#include <algorithm>

#include "sprouts/guide/estimate.h"

namespace grundy {

Evaluation Evaluator::of(Id land, int heap) const {
  return of((*table_)[land], table_->estimate(land), heap);
}

Evaluation Evaluator::of(const Entry& land, const Estimate& estimate, int heap) const {
  const Facts facts = land.facts();
  if (facts.isSolved(heap)) return {facts.is(heap) ? kLost : kWon};

  const ProofNumbers stored = table_->stored(land, heap);
  if (stored.proof > 0) return {stored, facts.visitors()};

  int open = 0;
  for (int smaller = 0; smaller < heap; ++smaller) {
    if (!facts.isSolved(smaller)) ++open;
  }
  const ProofNumbers first = firstNumbers(*guide_, estimate.cost, heap, open) * guide_->ofSeenLand;
  return {first * guessFactors(*guide_, estimate, heap, guess(land, estimate)), facts.visitors()};
}

Evaluation Evaluator::of(Edge& edge, int heap) const {
  if (edge.small != kNoId) absorbNimbers(edge);
  heap ^= edge.heap;
  if (edge.small != kNoId) return ofSum(edge, heap);
  if (edge.big != kNoId) return of((*table_)[edge.big], edge.estimate, heap);
  const Estimate& estimate = edge.estimate;
  const int guessed = table_->guesses().of(estimate.family);
  return {firstNumbers(*guide_, estimate.cost, heap, heap) *
          guessFactors(*guide_, estimate, heap, guessed)};
}

// One land stays, even if its nimber is known.
void Evaluator::absorbNimbers(Edge& edge) const {
  const auto absorbs = [&](Id land) {
    const Facts facts = (*table_)[land].facts();
    if (facts.hasNimber()) edge.heap ^= facts.nimber();
    return facts.hasNimber();
  };
  if (edge.third != kNoId && absorbs(edge.third)) edge.third = kNoId;
  if (absorbs(edge.small)) edge.dropSmall();
  if (edge.small != kNoId && edge.big != kNoId && absorbs(edge.big)) {
    edge.dropBig();
    edge.estimate = table_->estimate(edge.big);
  }
}

Evaluation Evaluator::ofSum(const Edge& edge, int heap) const {
  const Id small = edge.small;
  float smallWork = workToNimber(small);
  int smallGuess = guess(small);
  if (edge.third != kNoId) {
    const Id third = edge.third;
    smallWork += workToNimber(third);
    const int thirdGuess = guess(third);
    const bool areBothGuessed = smallGuess != kNoGuess && thirdGuess != kNoGuess;
    smallGuess = areBothGuessed ? smallGuess ^ thirdGuess : kNoGuess;
  }
  ProofNumbers numbers = firstNumbersOfSum(*guide_, edge.estimate.cost, smallWork);
  if (smallGuess != kNoGuess) {
    heap ^= smallGuess;
    const bool isRuledOut = edge.big != kNoId && (*table_)[edge.big].facts().isSolved(heap);
    const int anyOther = heap ^ 1;
    const int bigGuess = isRuledOut ? anyOther : table_->guesses().of(edge.estimate.family);
    numbers = numbers * guessFactors(*guide_, edge.estimate, heap, bigGuess);
  }
  return {numbers.capped(), (*table_)[small].facts().visitors()};
}

Id Evaluator::easierSmall(const Edge& edge) const {
  if (edge.third == kNoId) return edge.small;
  return workToNimber(edge.third) < workToNimber(edge.small) ? edge.third : edge.small;
}

float Evaluator::workToNimber(Id land) const {
  const int open = (*table_)[land].facts().lowestOpen();
  if (open >= kNimbers) tooLarge();
  const auto [proof, disproof] = of(land, open).numbers;
  const float cost = table_->estimate(land).cost;
  if (disproof == 0) return cost;
  return std::min(disproof, guide_->winsToNimber * proof + cost) * nimberFactorOf(land);
}

float Evaluator::nimberFactorOf(Id land) const {
  const int least = std::max((*table_)[land].facts().lowestOpen(), guess(land));
  return nimberFactor(*guide_, table_->estimate(land), least);
}

bool Evaluator::shouldSwap(const Edge& edge) const {
  if (edge.small == kNoId) return false;
  const float bound = workToNimber(edge.small) * guide_->swapRatio;
  if (edge.big != kNoId) return workToNimber(edge.big) < bound;
  const Estimate& big = edge.estimate;
  if (big.cost >= bound) return false;
  return big.cost * nimberFactor(*guide_, big, table_->guesses().of(big.family)) < bound;
}

int Evaluator::guess(Id land) const { return guess((*table_)[land], table_->estimate(land)); }

// The nimber that the land's family suggests, unless that is settled either way.
int Evaluator::guess(const Entry& land, const Estimate& estimate) const {
  const int nimber = table_->guesses().of(estimate.family);
  if (nimber == kNoGuess || land.facts().isSolved(nimber)) return kNoGuess;
  return nimber;
}

}  // namespace grundy
