// Every constant of the search that was chosen by trial. None has a bearing on the answers.
//
// The 92 weights that are learned are in src/grundy/sprouts/solving/guide.txt, and guide.h says
// what they mean. docs/search.md gives the reasons for each heuristic.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "sprouts/position/folding.h"

namespace grundy::tuning {

// Folding (reduce/). A search moves on to the next stage once its transposition table has more than
// `mostLands` entries. Heavier pendants nearly all fall into classes of their own, and save
// nothing. Heavier trees save much, but take so long to classify that only long runs gain.
struct FoldingStage {
  Folding folding;
  std::size_t mostLands;
};
constexpr std::size_t kAnyNumber = ~std::size_t{0};
inline constexpr std::array kNormalStages{FoldingStage{{6, 0}, kAnyNumber}};
inline constexpr std::array kMisereStages{FoldingStage{{4, 10}, 600'000},
                                          FoldingStage{{4, 12}, 5'000'000},
                                          FoldingStage{{4, 14}, kAnyNumber}};

// clang-format off

// Estimates (guide/estimate.cpp)
constexpr bool  kNormalUsesFamilies = true;
constexpr bool  kMisereUsesFamilies = false;  // there the guesses save nothing
constexpr float kLeastLogCost       = -10;    // bounds on log2 of a land's cost
constexpr float kMostLogCost        = 60;
constexpr float kTypicalLogClutter  = 3;      // subtracted, so that the term is about 0
constexpr float kSeedNoise          = 0.04F;  // a seed moves a cost by up to half this share

// Expansion (search/edges.cpp)
constexpr int         kEagerWeight   = 7;        // a land up to this weight is solved at once,
constexpr int         kEagerFraction = 2;        // if it is no more than 1 / this of its parent's
constexpr std::size_t kKillerSlots   = 1 << 18;  // shapes whose killer stroke a thread remembers
constexpr int         kEdgeListBits  = 16;       // log2 of the lands whose edges a thread keeps
constexpr std::size_t kRingBytes     = 32 << 20; // for those edges,
constexpr std::size_t kRingFraction  = 16;       // but no more than 1 / this of the memory

// Thresholds (search/thresholds.h). The epsilon of the 1 + epsilon trick is learned.
constexpr float kLeastProofGrowth  = 1.001F;  // a child's proof threshold over its proof number
constexpr float kLeastNimberGrowth = 1.25F;   // the same for both, while a nimber is sought
constexpr float kLeastSumSlack     = 0.01F;   // the share by which a small land's work may grow

// Congestion (search/thresholds.h): what each search inside an option adds to its factor
constexpr float kCongestionIfLooksLost = 10;  // the node that has the option
constexpr float kCongestionIfLooksWon  = 0.1F;

// Jobs (search/frontier.cpp)
constexpr std::uint64_t kTrialExpansions = 500;   // by the coordinator, before it hands a leaf out
constexpr float         kJobSlack        = 1.3F;  // a job's thresholds over those of df-pn
constexpr int           kMostReturns     = 3;     // of a leaf at its thresholds, before it is opened

// Threads (search/thread_pool.cpp)
constexpr std::uint64_t kSoloExpansions  = 4096;      // before the other threads join in
constexpr std::uint64_t kRoundExpansions = 65536;     // by one thread, in each later round
constexpr std::size_t   kBytesPerThread  = 64 << 20;  // with less memory, fewer threads run
constexpr std::size_t   kFreeFraction    = 16;        // with under 1 / this free, the table is full
constexpr std::size_t   kStrokeBytes     = 16 << 20;  // strokes are freed once they take this,
constexpr std::size_t   kStrokeFraction  = 8;         // and 1 / this of all that is in use

// Renewal (search/renewal.cpp)
constexpr double kCrowdedShare         = 0.6;   // of the memory: facts that fill more are thinned,
constexpr double kThinnedShare         = 0.35;  // down to this share,
constexpr int    kHeaviestForgotten    = 24;    // by forgetting lands up to this weight at most
constexpr double kLeastGrowth          = 1.02;  // of the facts over one table, or the search stops
constexpr double kLeastGrowthIfThinned = 1.08;  // higher, since slow progress then gets slower

// clang-format on

}  // namespace grundy::tuning
