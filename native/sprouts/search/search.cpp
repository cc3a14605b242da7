#include "sprouts/search/search.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "sprouts/guide/tuning.h"
#include "sprouts/search/frontier.h"

namespace grundy {
namespace {

// Whatever is pushed on a stack while this lasts is popped at its end.
struct StackMark {
  explicit StackMark(std::pmr::vector<Evaluation>& of) : stack(&of), first(of.size()) {}
  StackMark(const StackMark&) = delete;
  StackMark& operator=(const StackMark&) = delete;
  ~StackMark() { stack->resize(first); }

  [[nodiscard]] std::span<const Evaluation> items() const {
    return std::span(*stack).subspan(first);
  }

  std::pmr::vector<Evaluation>* stack;
  std::size_t first;
};

}  // namespace

Search::Search(Budget& budget, Convention& convention, TranspositionTable& table,
               std::size_t mostLands)
    : budget_(&budget),
      convention_(&convention),
      table_(&table),
      guide_(&table.estimator().guide()),
      mostLands_(mostLands),
      reducer_(
          budget, convention, [this](Key land) { return nimberOf(intern(land)); },
          tuning::kKillerSlots),
      edges_(budget, table, reducer_.rules, [this](Id land) { return nimberOf(land); }),
      evaluator_(table),
      evaluations_(&budget) {}

void Search::search(Node node, Thresholds thresholds) {
  const auto [land, heap] = node;
  assert(land != kNoId && heap >= 0);
  if (heap >= kNimbers) tooLarge();

  // Step 1. Look the node up in the transposition table.
  Entry& entry = (*table_)[land];
  if (entry.facts().isSolved(heap)) return;

  if (frontier_ != nullptr && frontier_->searchIfLeaf(*this, node, thresholds)) return;

  // Step 2. Join the land's visitors, so that other threads see the congestion. If its edges are
  // still kept, link those whose lands have entered the table meanwhile.
  const PathSampler::Visit visit(sampler_, entry, node);
  if (edges_.has(land)) edges_.refresh(edges_.of(land));

  // The numbers of the options that were not searched stand until some nimber is proved.
  const StackMark mark(evaluations_);
  std::uint64_t evaluatedAt = kNever;  // the count of nimbers

  // Any step below may solve the node, and so may another thread.
  while (!entry.facts().isSolved(heap)) {
    budget_->tick();

    // Step 3. Expand the land, if it has no edges: it is new, or step 7 has overwritten them.
    if (!edges_.has(land)) {
      expand(node);
      evaluatedAt = kNever;
      continue;
    }

    // Step 4. Work out the node's numbers, p = min of d(option) and d = sum of p(option), and
    // select the option with the least d.
    if (evaluatedAt != nimbers_) evaluate(node, edges_.of(land), mark.first);
    evaluatedAt = nimbers_;
    const Selection selection(mark.items());

    // Step 5. If p = 0, some option is lost: the mover wins, and the nimber is not the heap. If
    // d = 0, all are won: the mover loses, and the nimber is the heap.
    if (selection.isWon()) {
      entry.ruleOut(heap);
      if (table_->isDear(land)) listWithheld();  // nearly always, that is the option
      return;
    }
    if (selection.isLost()) {
      withheld_ = table_->prove(land, heap) ? kNoId : land;
      nimbers_ = nimbers_ + 1;
      return;
    }

    // Step 6. Store the numbers. If they have reached the thresholds, the work is better spent
    // elsewhere.
    table_->store(land, heap, selection.numbers());
    if (thresholds.areReachedBy(selection.numbers())) return;

    // Step 7. Search the best option, under thresholds of its own. Every option has a lighter land
    // or a smaller heap, so there is no cycle.
    const Thresholds ofBest = selection.thresholdsOfBest(thresholds, guide_->epsilon);
    const std::uint64_t before = expansions_;
    if (const int best = selection.best(); best < heap) {
      search({land, best}, ofBest);
      evaluatedAt = kNever;  // it may have listed the edges anew
    } else {
      searchEdge(edges_.of(land), best - heap, heap, selection.numbersOfBest(), ofBest);
      if (edges_.has(land)) {
        const std::span<Edge> edges = edges_.of(land);
        evaluations_[mark.first + best] = evaluate(edges, edges[best - heap], heap);
      }
    }
    table_->addEffort(land, expansions_ - before);
  }
}

void Search::listWithheld() {
  if (withheld_ != kNoId) table_->list(std::exchange(withheld_, kNoId));
}

// Step 3. The search can be paused only here, so each call that is allowed to expand gets
// somewhere.
void Search::expand(Node node) {
  if (expansions_ >= pauseAt_) throw Paused();
  throwIfOutgrown();
  expansions_ = expansions_ + 1;
  sampler_.countExpansion();
  edges_.expand(node.land, node.heap);
}

// Step 4. The options are the smaller heaps, and then the land's edges. Moves that have no edge are
// known to leave a win, and would add nothing. Their numbers go on the stack from `first` on, up to
// any edge that wins.
void Search::evaluate(Node node, std::span<Edge> edges, std::size_t first) {
  evaluations_.resize(first);
  for (int smaller = 0; smaller < node.heap; ++smaller) {
    // There is no congestion here: this thread is itself among the land's visitors.
    evaluations_.push_back({evaluator_.of(node.land, smaller).numbers});
  }
  for (Edge& edge : edges) {
    evaluations_.push_back(evaluate(edges, edge, node.heap));
    if (evaluations_.back().numbers.disproof == 0) return;
  }
}

Evaluation Search::evaluate(std::span<Edge> edges, Edge& edge, int heap) {
  const Evaluation evaluation = evaluator_.of(edge, heap);
  if (!evaluator_.shouldSwap(edge)) return evaluation;
  edges_.swapLands(edges, edge);
  return evaluator_.of(edge, heap);
}

// Step 7, for an edge. One land is a node of its own. In a sum, a small land's nimber comes first.
void Search::searchEdge(std::span<Edge> edges, int number, int heap, ProofNumbers numbers,
                        Thresholds ofEdge) {
  assert(number < std::ssize(edges));
  Edge& edge = edges[number];
  if (edge.small == kNoId) {
    edges_.link(edges, edge);
    search({edge.big, heap ^ edge.heap}, ofEdge);
  } else {
    searchSmallLand(evaluator_.easierSmall(edge), numbers, ofEdge);
  }
}

// Solved to the end, a small land could swallow the run. So it gets thresholds too, by working back
// from those of its sum.
void Search::searchSmallLand(Id land, ProofNumbers sum, Thresholds ofSum) {
  // Each of the sum's numbers grows with w, the work to find this nimber, at the rate ofSmallLand
  // (see firstNumbersOfSum). So w may grow until the first of them reaches its threshold.
  const float work = evaluator_.workToNimber(land);
  const Guide::Factors rate = guide_->ofSmallLand;
  const float slack = std::min((ofSum.proof - sum.proof) / rate.proof,
                               (ofSum.disproof - sum.disproof) / rate.disproof);
  const float mostWork = work + std::max(slack, work * tuning::kLeastSumSlack);
  assert(work > 0 && mostWork >= work);

  // Since w = min(d, winsToNimber * p + cost) * nimberFactor, it gets there once both p and d do.
  const float disproof = mostWork / evaluator_.nimberFactorOf(land);
  const float proof = (disproof - table_->estimate(land).cost) / guide_->winsToNimber;
  search({land, (*table_)[land].facts().lowestOpen()}, {proof, disproof, /*seeksNimber=*/true});
}

// Steps 4, 5 and 7, with no thresholds.
bool Search::winsByAny(std::span<Edge> edges) {
  assert(std::ranges::count(edges, kNoId, &Edge::big) == 0);
  for (const StackMark mark(evaluations_);;) {
    budget_->tick();
    evaluate({kNoId, 0}, edges, mark.first);
    const Selection selection(mark.items());
    if (selection.isWon() || selection.isLost()) return selection.isWon();
    searchEdge(edges, selection.best(), 0, selection.numbersOfBest(),
               selection.thresholdsOfBest({}, guide_->epsilon));
  }
}

// The nimber is the lowest heap beside which the land is lost.
int Search::nimberOf(Id land) {
  for (;;) {
    const Facts facts = (*table_)[land].facts();
    if (facts.hasNimber()) return facts.nimber();
    search({land, facts.lowestOpen()}, {});
  }
}

// The heaviest land that has no nimber yet can do without one.
bool Search::wins(std::span<Id> lands, int heap) {
  if (lands.empty()) return heap != 0;
  const auto spared = std::ranges::max_element(lands, {}, [&](Id land) {
    return (*table_)[land].facts().hasNimber() ? 0 : table_->key(land).weight();
  });
  std::swap(*spared, lands.front());
  for (const Id land : lands.subspan(1)) heap ^= nimberOf(land);
  search({lands.front(), heap}, {});
  const Facts facts = (*table_)[lands.front()].facts();
  assert(facts.isSolved(heap));
  return !facts.is(heap);
}

LandsAndHeap Search::read(const PlainPosition& position) {
  LandsAndHeap all;
  for (const PlainPosition& summand : convention_->summands(position)) {
    Sum sum;
    rules().read(summand, sum);
    all.heap ^= sum.heap;
    for (const Key land : sum.lands) all.lands.push_back(intern(land));
  }
  return all;
}

bool Search::wins(const PlainPosition& position) {
  LandsAndHeap all = read(position);
  return wins(all.lands, all.heap);
}

int Search::nimber(const PlainPosition& position) {
  const LandsAndHeap all = read(position);
  int nimber = all.heap;
  for (const Id land : all.lands) nimber ^= nimberOf(land);
  return nimber;
}

}  // namespace grundy
