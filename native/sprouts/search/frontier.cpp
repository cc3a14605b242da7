#include "sprouts/search/frontier.h"

#include <algorithm>

#include "sprouts/guide/tuning.h"

namespace grundy {
namespace {

// None if this table folds the job's land away, which solves it.
std::optional<Node> nodeOf(Search& search, const Job& job) {
  const LandsAndHeap read = search.read(job.land);
  if (read.lands.size() != 1) return {};
  return Node{read.lands[0], job.heap ^ read.heap};
}

}  // namespace

void work(Search& search, const Job& job) {
  if (const auto node = nodeOf(search, job)) search.search(*node, job.thresholds);
}

// What solves a job is listed, however cheap it was.
ProofNumbers reportOn(Search& search, const Job& job) {
  const auto node = nodeOf(search, job);
  if (!node) return kWon;
  TranspositionTable& table = search.table();
  const Facts facts = table[node->land].facts();
  if (!facts.isSolved(node->heap)) return table.stored(table[node->land], node->heap);
  search.listWithheld();
  if (facts.hasNimber() && !table.isDear(node->land)) table.list(node->land);
  return facts.is(node->heap) ? kLost : kWon;
}

std::optional<Job> Frontier::nextJob(Search& search, const std::function<void()>& question,
                                     Ticket ticket) {
  isTrying_ = false;
  search.setFrontier(this);
  try {
    question();
  } catch (const Leaf& leaf) {
    search.setFrontier(nullptr);
    TranspositionTable& table = search.table();
    const auto [land, heap] = leaf.path.back();
    Job job{search.convention().unfold(table.key(land)), heap, leaf.thresholds};
    stateOf(land).isOut = stateOf(land).wasOut = true;
    for (const Node node : leaf.path) table[node.land].enter();
    out_[ticket] = leaf;
    return job;
  } catch (...) {
    search.setFrontier(nullptr);
    throw;
  }
  search.setFrontier(nullptr);
  return {};
}

bool Frontier::searchIfLeaf(Search& search, Node node, Thresholds thresholds) {
  if (isTrying_) return false;
  Land& land = stateOf(node.land);
  land.isOpen = land.isOpen || land.isOut;
  if (land.isOpen) return false;
  if (!land.wasOut && tryOut(search, node, thresholds)) return true;

  // A job that came back as soon as df-pn would turn away would cost more to send than to do.
  const ProofNumbers now = search.table().stored(search.table()[node.land], node.heap);
  Leaf leaf;
  leaf.path = search.sampler().path();
  leaf.path.push_back(node);
  leaf.thresholds = {std::max(thresholds.proof, now.proof) * tuning::kJobSlack,
                     std::max(thresholds.disproof, now.disproof) * tuning::kJobSlack,
                     thresholds.seeksNimber};
  throw Leaf(leaf);
}

// Says whether the search came to its end within the trial.
bool Frontier::tryOut(Search& search, Node node, Thresholds thresholds) {
  const std::uint64_t pause = search.pausesAt();
  search.pauseAt(search.expansions() + tuning::kTrialExpansions);
  isTrying_ = true;
  bool hasEnded = true;
  try {
    search.search(node, thresholds);
  } catch (const Paused&) {
    hasEnded = false;
  }
  isTrying_ = false;
  search.pauseAt(pause);
  return hasEnded;
}

// A solved leaf is opened, so that the facts that came with the report settle it. So is one that
// keeps coming back, since workers whose numbers differ could pass it round for ever.
void Frontier::end(TranspositionTable& table, Ticket ticket, ProofNumbers report) {
  const auto ended = out_.extract(ticket);
  if (ended.empty()) return;
  const Leaf& leaf = ended.mapped();
  for (const Node node : leaf.path) table[node.land].leave();
  const Node node = leaf.path.back();
  Land& land = stateOf(node.land);
  land.isOut = false;
  if (land.isOpen || (report.proof == 0 && report.disproof == 0)) return;
  if (report.proof > 0 && report.disproof > 0) {
    table.store(node.land, node.heap, report.capped());
    land.isOpen = leaf.thresholds.areReachedBy(report) && ++land.returns > tuning::kMostReturns;
  } else {
    land.isOpen = true;
  }
}

}  // namespace grundy
