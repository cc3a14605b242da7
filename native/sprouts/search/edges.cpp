#include "sprouts/search/edges.h"

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

namespace grundy {
namespace {

Words keyOf(std::span<const Edge> edges, const Edge& edge) {
  return {reinterpret_cast<const Word*>(edges.data() + edges.size()) + edge.key, edge.length};
}

}  // namespace

// Turns the moves of one land into edges. Looking a land up is mostly a wait for memory, so each
// move is looked up one move late, when its slot has been fetched. A killer is not kept waiting,
// since it is likely to be the last.
class EdgeCache::Expansion {
 public:
  Expansion(EdgeCache& cache, Id land, int heap)
      : cache_(cache),
        table_(*cache.table_),
        land_(land),
        heap_(heap),
        eagerWeight_(
            std::min(tuning::kEagerWeight, table_.key(land).weight() / tuning::kEagerFraction)),
        firstEdge_(cache.newEdges_.size()),
        firstKey_(cache.newKeys_.size()) {}
  Expansion(const Expansion&) = delete;
  Expansion& operator=(const Expansion&) = delete;
  ~Expansion() {
    cache_.newEdges_.resize(firstEdge_);
    cache_.newKeys_.resize(firstKey_);
  }

  // True if the land is now known to be won beside the heap.
  bool add(const Sum& sum, const Move& move) {
    if (sum.lands.empty()) return reaches(sum.heap, move);
    const Key* big = std::ranges::max_element(sum.lands, {}, &Key::weight);
    assert(big->weight() < table_.key(land_).weight());  // so the graph has no cycle
    Edge edge{};
    edge.hash = hashOf(big->words());
    table_.entries().prefetch(edge.hash);
    edge.heap = sum.heap;
    for (const Key& other : sum.lands) {
      if (&other != big) addSmall(edge, table_.intern(other));
    }
    edge.key = cache_.newKeys_.size() - firstKey_;
    edge.length = big->words().size();
    for (const Word word : big->words()) cache_.newKeys_.push_back(word);
    if (lookUpWaiting()) return true;
    waiting_ = edge;
    waitingMove_ = move;
    return move.isKiller && lookUpWaiting();
  }

  // Copies the edges to the ring, with their keys after them.
  void finish() {
    if (lookUpWaiting()) return;
    const std::span<Edge> edges = withoutRepeats(std::span(cache_.newEdges_).subspan(firstEdge_));
    for (Edge& edge : edges) edge.estimate = table_.estimator().of(Key(bigOf(edge)));
    const Words keys = Words(cache_.newKeys_).subspan(firstKey_);
    const Ring::Mark mark = cache_.ring_.allocate(edges.size_bytes() + keys.size_bytes());
    cache_.lists_[slotOf(land_)] = {land_, static_cast<std::uint32_t>(edges.size()), mark};
    auto* first = reinterpret_cast<Edge*>(cache_.ring_.at(mark));
    auto* words = reinterpret_cast<Word*>(first + edges.size());
    std::ranges::uninitialized_copy(edges, std::span(first, edges.size()));
    std::ranges::uninitialized_copy(keys, std::span(words, keys.size()));
  }

 private:
  // Notes a move to this nimber, and says whether it wins.
  bool reaches(int nimber, const Move& move) {
    table_[land_].ruleOut(nimber);
    if (nimber == heap_) cache_.rules_->makeKiller(table_.key(land_), move);
    return nimber == heap_;
  }

  [[nodiscard]] Words bigOf(const Edge& edge) const {
    if (edge.big != kNoId) return table_.key(edge.big).words();
    return Words(cache_.newKeys_).subspan(firstKey_ + edge.key, edge.length);
  }

  // A line has two ends, so it leaves three lands at most. Solving even the lightest of them here,
  // with no limit, could swallow the run.
  void addSmall(Edge& edge, Id land) {
    const bool isEasy =
        table_[land].facts().hasNimber() || table_.key(land).weight() <= eagerWeight_;
    if (isEasy || edge.third != kNoId) {
      edge.heap ^= cache_.nimberOf_(land);
    } else if (edge.small == kNoId) {
      edge.small = land;
    } else {
      edge.third = land;
    }
  }

  // True if the move that is waiting is known to win.
  bool lookUpWaiting() {
    if (waiting_.length == 0) return false;
    Edge edge = std::exchange(waiting_, {});
    const Key big(bigOf(edge));
    edge.big = table_.entries().find(big.words(), edge.hash);
    if (big.weight() <= eagerWeight_) {
      if (edge.big == kNoId) edge.big = table_.intern(big.words(), edge.hash);
      cache_.nimberOf_(edge.big);
    }
    if (edge.big != kNoId && table_[edge.big].facts().hasNimber()) {
      edge.heap ^= table_[edge.big].facts().nimber();
      if (edge.small == kNoId) return reaches(edge.heap, waitingMove_);
      edge.dropBig();
      edge.hash = hashOf(std::array{edge.big});  // now it serves only to find repeats
    }
    cache_.newEdges_.push_back(edge);
    return false;
  }

  std::span<Edge> withoutRepeats(std::span<Edge> edges) {
    const std::size_t mask = std::bit_ceil(4 * edges.size()) - 1;
    auto& slots = cache_.distinct_;
    slots.assign(mask + 1, nullptr);
    std::size_t kept = 0;
    for (const Edge& edge : edges) {
      const auto isRepeatOf = [&](const Edge& other) {
        return edge.hash == other.hash && edge.heap == other.heap && edge.small == other.small &&
               edge.third == other.third && same(bigOf(edge), bigOf(other));
      };
      std::size_t slot = (edge.hash + edge.heap) & mask;
      while (slots[slot] != nullptr && !isRepeatOf(*slots[slot])) slot = (slot + 1) & mask;
      if (slots[slot] != nullptr) continue;
      edges[kept] = edge;
      slots[slot] = &edges[kept++];
    }
    return edges.first(kept);
  }

  EdgeCache& cache_;
  TranspositionTable& table_;
  Id land_;
  int heap_;
  int eagerWeight_;
  std::size_t firstEdge_;
  std::size_t firstKey_;
  Edge waiting_{};
  Move waitingMove_;
};

EdgeCache::EdgeCache(Budget& budget, TranspositionTable& table, Rules& rules,
                     std::function<int(Id)> nimberOf)
    : table_(&table),
      rules_(&rules),
      nimberOf_(std::move(nimberOf)),
      ring_(budget,
            std::min(tuning::kRingBytes, std::bit_floor(budget.limit() / tuning::kRingFraction))),
      lists_(std::size_t{1} << tuning::kEdgeListBits, &budget),
      newEdges_(&budget),
      newKeys_(&budget),
      distinct_(&budget) {}

void EdgeCache::expand(Id land, int heap) {
  Expansion expansion(*this, land, heap);
  const auto add = [&](const Sum& sum, const Move& move) { return expansion.add(sum, move); };
  if (!rules_->anyMove(table_->key(land), add)) expansion.finish();
}

void EdgeCache::refresh(std::span<Edge> edges) const {
  for (const Edge& edge : edges) {
    if (edge.big == kNoId) table_->entries().prefetch(edge.hash);
  }
  for (Edge& edge : edges) {
    if (edge.big == kNoId) edge.big = table_->entries().find(keyOf(edges, edge), edge.hash);
  }
}

void EdgeCache::link(std::span<const Edge> edges, Edge& edge) {
  if (edge.big != kNoId) return;
  edge.big = table_->intern(keyOf(edges, edge), edge.hash);
}

void EdgeCache::swapLands(std::span<const Edge> edges, Edge& edge) {
  link(edges, edge);
  std::swap(edge.big, edge.small);
  edge.estimate = table_->estimate(edge.big);
}

}  // namespace grundy
