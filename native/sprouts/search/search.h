// Depth-first proof-number search (df-pn), as one thread does it.
//
// A node is a land beside a nim heap. The mover loses it exactly when the land's nimber is the
// heap, so every result is a fact about one land: its nimber, or a nimber that it does not have
// (Lemoine and Viennot, "Nimbers are inevitable", 2012). search.cpp has the steps, thresholds.h the
// formulas, and docs/search.md the reasons.
//
// Any call may throw, when a limit is reached. The transposition table is then still valid, so the
// same call made again goes on from about where it stopped.
#pragma once

#include <cstdint>
#include <exception>
#include <span>
#include <vector>

#include "sprouts/guide/estimate.h"
#include "sprouts/position/plain.h"
#include "sprouts/reduce/convention.h"
#include "sprouts/search/edges.h"
#include "sprouts/search/evaluator.h"
#include "sprouts/search/path.h"
#include "sprouts/search/thresholds.h"
#include "sprouts/search/transposition_table.h"
#include "support/budget.h"

namespace grundy {

// The search has made as many expansions as it was allowed.
struct Paused : std::exception {};

// The search has grown so long that it would be quicker in a table that folds heavier parts.
struct Outgrown : std::exception {};

// A position as lands in the table, and a heap for the parts that were folded.
struct LandsAndHeap {
  std::vector<Id> lands;
  int heap = 0;
};

class Frontier;

class Search {
 public:
  static constexpr std::uint64_t kNever = ~std::uint64_t{0};

  // It throws Outgrown once the table has over `mostLands` entries.
  Search(Budget& budget, Convention& convention, TranspositionTable& table, std::size_t mostLands);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() = default;

  LandsAndHeap read(const PlainPosition& position);

  // Whether the player to move wins.
  bool wins(const PlainPosition& position);
  int nimber(const PlainPosition& position);

  // Whether the player to move wins some lands beside a heap. It may reorder them.
  bool wins(std::span<Id> lands, int heap);
  int nimberOf(Id land);

  // Searches a node until it is solved, or its numbers reach the thresholds.
  void search(Node node, Thresholds thresholds);
  // While it has a frontier, it leaves to that what lies beyond.
  void setFrontier(Frontier* frontier) { frontier_ = frontier; }

  // Searches a root that is not in the table, given by its edges, whose big lands are. It says
  // whether one of them leads to a loss, which is then proved.
  bool winsByAny(std::span<Edge> edges);

  // Lists the last nimber that it proved, if that was too cheap to be listed.
  void listWithheld();

  void throwIfOutgrown() const {
    if (table_->entries().size() > mostLands_) throw Outgrown();
  }
  // It throws Paused rather than make more expansions than this, counting all so far.
  void pauseAt(std::uint64_t expansions) { pauseAt_ = expansions; }
  [[nodiscard]] std::uint64_t pausesAt() const { return pauseAt_; }
  [[nodiscard]] std::uint64_t expansions() const { return expansions_; }
  [[nodiscard]] std::uint64_t nimbers() const { return nimbers_; }

  Id intern(Key land) { return table_->intern(land); }
  TranspositionTable& table() { return *table_; }
  Convention& convention() { return *convention_; }
  Rules& rules() { return reducer_.rules; }
  PathSampler& sampler() { return sampler_; }
  Budget& budget() { return *budget_; }

 private:
  void expand(Node node);
  Evaluation evaluate(std::span<Edge> edges, Edge& edge, int heap);
  void evaluate(Node node, std::span<Edge> edges, std::size_t first);
  void searchEdge(std::span<Edge> edges, int number, int heap, ProofNumbers numbers,
                  Thresholds ofEdge);
  void searchSmallLand(Id land, ProofNumbers sum, Thresholds ofSum);

  Budget* budget_;
  Convention* convention_;
  TranspositionTable* table_;
  const Guide* guide_;
  std::size_t mostLands_;
  Reducer reducer_;
  EdgeCache edges_;
  Evaluator evaluator_;
  std::pmr::vector<Evaluation> evaluations_;  // a stack: of the options of each node on the path
  PathSampler sampler_;
  Shared<std::uint64_t> expansions_;
  Shared<std::uint64_t> nimbers_;
  Frontier* frontier_ = nullptr;
  Id withheld_ = kNoId;
  std::uint64_t pauseAt_ = kNever;
};

}  // namespace grundy
