#include "sprouts/guide/estimate.h"

#include <algorithm>
#include <array>

#include "sprouts/guide/tuning.h"

namespace grundy {
namespace {

float ifSo(bool condition, float value) { return condition ? value : 0; }
float logOfNext(int count) { return roughLog2(static_cast<float>(count + 1)); }

// About how many moves a region has.
float movesIn(const Shape::Counts& counts, int spots) {
  const int loops = (spots + 1) / 2;
  const float cuts = counts.splits * static_cast<float>(spots + 1) / 2 + static_cast<float>(loops);
  return counts.joins + ifSo(spots > 0, counts.corners) + ifSo(spots > 1, 1) + cuts * counts.deals;
}

}  // namespace

Estimate Estimator::of(Key land) const {
  const Guide& guide = *guide_;
  float logCost = guide.base;
  float moves = 1;
  int heaviest = 0;
  int clutter = 0;
  int mostSpots = 0;
  int openRegions = 0;
  for (int region = 0; region < land.size(); ++region) {
    const Shape& shape = (*shapes_)[land.shape(region)];
    const int spots = land.spots(region);
    moves += movesIn(shape.counts, spots);
    heaviest = std::max<int>(heaviest, shape.weight);
    clutter += shape.weight;
    mostSpots = std::max(mostSpots, spots);
    openRegions += spots > 0 ? 1 : 0;
    logCost += shape.rating[spots > 0 ? 1 : 0] + guide.bySpots[spots] +
               guide.perWeightAmongSpots * static_cast<float>(shape.weight) * logOfNext(spots);
  }
  logCost += guide.perLogMoves * roughLog2(moves) +
             guide.perLogWeight * roughLog2(static_cast<float>(land.weight())) +
             guide.perLogClutter * (logOfNext(clutter) - tuning::kTypicalLogClutter) +
             guide.perLogMostSpots * logOfNext(mostSpots) +
             guide.perLogOpenRegions * logOfNext(openRegions) +
             guide.perHeaviestShape * static_cast<float>(heaviest);
  float cost = roughExp2(std::clamp(logCost, tuning::kLeastLogCost, tuning::kMostLogCost));
  if (seed_ != 0) {
    const Word hash = hashOf(land.words());
    const float chance = static_cast<float>(hashOf(std::array{seed_, hash})) * 0x1p-32F;  // 0 to 1
    cost *= 1 + tuning::kSeedNoise * (chance - 0.5F);
  }
  return {cost, familyOf(land), mostSpots};
}

}  // namespace grundy
