#include "sprouts/guide/guide.h"

#include <algorithm>

namespace grundy {
namespace {

template <class Test>
float boundaries(const Shape& shape, Test test) {
  float count = 0;
  forEachBoundary(shape.text, [&](Words boundary) { count += test(boundary) ? 1 : 0; });
  return count;
}

float boundariesOfPorts(const Shape& shape, std::size_t ports) {
  return boundaries(shape, [&](Words boundary) {
    return boundary.size() == ports && boundary.front() == kPort && boundary.back() == kPort;
  });
}

template <class Test>
float corners(const Shape& shape, Test test) {
  return static_cast<float>(std::ranges::count_if(shape.text, test));
}

struct Trait {
  const char* name;
  float (*of)(const Shape&);
};

using S = const Shape&;
constexpr auto kTraits = std::to_array<Trait>({
    {"region", [](S) -> float { return 1; }},
    {"weight", [](S s) -> float { return s.weight; }},
    {"weight<3", [](S s) -> float { return s.weight < 3; }},
    {"weight=3", [](S s) -> float { return s.weight == 3; }},
    {"ports", [](S s) -> float { return s.ports; }},
    {"ports=0", [](S s) -> float { return s.ports == 0; }},
    {"ports=1", [](S s) -> float { return s.ports == 1; }},
    {"ports=2", [](S s) -> float { return s.ports == 2; }},
    {"only-ports", [](S s) -> float { return s.ports == s.counts.corners; }},
    {"corners", [](S s) { return s.counts.corners; }},
    {"ones", [](S s) { return corners(s, [](Token token) { return token == kOne; }); }},
    {"pendants", [](S s) { return corners(s, [](Token token) { return token > kTwo; }); }},
    {"twice-met", [](S s) { return corners(s, isLetter); }},
    {"boundaries", [](S s) { return boundaries(s, [](Words) { return true; }); }},
    {"lone-corners", [](S s) { return boundaries(s, [](Words b) { return b.size() == 1; }); }},
    {"lone-ports", [](S s) { return boundariesOfPorts(s, 1); }},
    {"port-pairs", [](S s) { return boundariesOfPorts(s, 2); }},
    {"log-symmetries", [](S s) { return roughLog2(std::max<float>(1, s.symmetries)); }},
    {"log-splits", [](S s) { return roughLog2(1 + s.counts.splits); }},
});

}  // namespace

// A factor is given as its logarithm.
Guide::Guide(const Weights& weights) {
  const auto term = [&](const std::string& name) { return weights.at(name); };
  const auto factor = [&](const std::string& name) { return roughExp2(term(name)); };
  const auto factors = [&](const std::string& name) {
    return Factors{factor("proof." + name), factor("disproof." + name)};
  };

  for (const Trait& trait : kTraits) {
    const std::string name = trait.name;
    perTrait.push_back({term("bare." + name), term("open." + name)});
  }
  constexpr int kMany = 6;
  for (int spots = 2; spots < kMany; ++spots) {
    bySpots[spots] = term("spots=" + std::to_string(spots));
  }
  std::array<float, kMany> byResidue{};
  for (int rest = 0; rest < kMany; ++rest) {
    byResidue[rest] = term("spots=6n+" + std::to_string(rest));
  }
  const float perLogSpots = term("log-spots");
  for (std::size_t spots = kMany; spots < bySpots.size(); ++spots) {
    const float many = static_cast<float>(spots) / kMany;
    bySpots[spots] = byResidue[spots % kMany] + perLogSpots * roughLog2(many);
  }
  perWeightAmongSpots = term("weight-by-log-spots");
  perTree = term("tree");
  perLogTreeMoves = term("log-tree-moves");
  base = term("base");
  perLogMoves = term("log-moves");
  perLogWeight = term("log-weight");
  perLogClutter = term("log-clutter");
  perLogMostSpots = term("log-most-spots");
  perLogOpenRegions = term("log-open-regions");
  perHeaviestShape = term("heaviest-shape");

  constexpr int kNamedHeaps = 6;  // larger ones count as the last
  for (int heap = 0; heap < kNimbers; ++heap) {
    byHeap[heap] = heap < kNamedHeaps ? factors("heap=" + std::to_string(heap)) : byHeap[heap - 1];
  }
  perOpenHeap = factors("open-heap");
  ofSeenLand = factors("seen-land");
  ofBigLand = factors("big-land");
  ofSmallLand = factors("small-land");
  leastProof = factor("proof.least");
  ofGuessedLost = factors("guessed-lost");
  ofGuessedWon = factors("guessed-won");
  const float won = term("spots.guessed-won");
  const std::array heap{term("spots.heap>1"), term("spots.heap>3")};
  const std::array nimber{term("spots.nimber>1"), term("spots.nimber>3")};
  for (std::size_t spots = 0; spots < byMostSpots.size(); ++spots) {
    const auto power = [&](float exponent) {
      return roughExp2(exponent * roughLog2(static_cast<float>(spots + 1)));
    };
    byMostSpots[spots] = {
        power(won), {1, power(heap[0]), power(heap[1])}, {1, power(nimber[0]), power(nimber[1])}};
  }
  swapRatio = std::min(factor("swap-ratio"), 1.0F);  // or two lands could be swapped for ever
  winsToNimber = factor("wins-to-nimber");
  epsilon = factor("epsilon");
}

Rating Guide::rate(const Shape& shape) const {
  Rating rating{};
  for (std::size_t i = 0; i < perTrait.size(); ++i) {
    const float amount = kTraits[i].of(shape);
    rating[0] += perTrait[i][0] * amount;
    rating[1] += perTrait[i][1] * amount;
  }
  if (shape.isTree) rating[0] += perTree + perLogTreeMoves * roughLog2(1 + shape.counts.joins);
  return rating;
}

}  // namespace grundy
