// Expansion: turning a land's moves into edges, which one thread keeps for a while.
//
// Lazy entries. Most lands that turn up after a move are never looked at again. So a land enters
// the transposition table only when the search goes into it; until then its key waits in the edge
// that leads to it. Edges live in a ring, and are generated again if they are wanted after it has
// come round.
//
// Cutoffs. Each option is looked up as it is generated, and the expansion stops at the first that
// is known to be lost: chess programs call this an enhanced transposition cutoff. Any other option
// whose nimber is known rules that nimber out for the land, and needs no edge.
//
// Eager lands. A very light land costs less to solve than to keep weighing, so its nimber is found
// at once, and joins the heap.
#pragma once

#include <cassert>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <span>
#include <vector>

#include "sprouts/guide/estimate.h"
#include "sprouts/guide/tuning.h"
#include "sprouts/position/rules.h"
#include "sprouts/search/transposition_table.h"
#include "support/budget.h"
#include "support/ring.h"

namespace grundy {

// A move, as what it leaves: up to three lands of unknown nimber, and a heap for all the rest. The
// big land is searched beside the heap, once the nimbers of the others are known.
struct Edge {
  Id big;              // kNoId while the land is not in the table
  Id small;            // kNoId if there is no second land
  Id third;            // likewise
  std::uint32_t hash;  // of big's key, while it is not in the table
  Estimate estimate;   // of big
  std::uint32_t key;   // where big's key is, among the keys that follow the edges
  std::uint8_t length;
  std::uint8_t heap;

  // When a land's nimber has joined the heap, those after it move up.
  void dropSmall() {
    small = third;
    third = kNoId;
  }
  void dropBig() {
    assert(small != kNoId);
    big = small;
    dropSmall();
  }
};

class EdgeCache {
 public:
  // `nimberOf` solves a land that is too light to be worth an edge.
  EdgeCache(Budget& budget, TranspositionTable& table, Rules& rules,
            std::function<int(Id)> nimberOf);

  // Generates a land's moves, and rules out the nimbers that they are known to reach. It stops
  // early if `heap` is one of those. Otherwise the land has edges afterwards.
  void expand(Id land, int heap);

  [[nodiscard]] bool has(Id land) const {
    const List& list = lists_[slotOf(land)];
    return list.land == land && ring_.holds(list.edges);
  }
  // They are valid until the next expansion.
  [[nodiscard]] std::span<Edge> of(Id land) const {
    assert(has(land));
    const List& list = lists_[slotOf(land)];
    return {reinterpret_cast<Edge*>(ring_.at(list.edges)), list.count};
  }
  // Links the edges whose big lands have entered the table by another way.
  void refresh(std::span<Edge> edges) const;
  // Links one of these edges, adding its big land to the table.
  void link(std::span<const Edge> edges, Edge& edge);
  // Makes the big and the small land of one of these edges change places.
  void swapLands(std::span<const Edge> edges, Edge& edge);

 private:
  class Expansion;

  // Where a land's edges are. A land that takes another's slot costs that one an expansion.
  struct List {
    Id land;
    std::uint32_t count;
    Ring::Mark edges;
  };
  static std::size_t slotOf(Id land) { return land * 0x9E3779B1U >> (32 - tuning::kEdgeListBits); }

  TranspositionTable* table_;
  Rules* rules_;
  std::function<int(Id)> nimberOf_;
  Ring ring_;
  std::pmr::vector<List> lists_;
  // Two stacks for expansions under way: solving an eager land starts one inside another.
  std::pmr::vector<Edge> newEdges_;
  std::pmr::vector<Word> newKeys_;
  std::pmr::vector<const Edge*> distinct_;  // a hash set, for dropping repeated edges
};

}  // namespace grundy
