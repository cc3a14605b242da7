#include "sprouts/search/solver.h"

#include <cassert>
#include <type_traits>
#include <utility>

#include "sprouts/search/facts.h"
#include "sprouts/search/winning_move.h"

namespace grundy {

Solver::Solver(Settings settings) : settings_(std::move(settings)), budget_(settings_.memory) {
  assert(!settings_.variant.stages.empty());
  makePool();
}

void Solver::makePool() {
  const auto& stages = settings_.variant.stages;
  tuning::FoldingStage stage = stages[stage_];
  if (stage_ + 1 == stages.size()) stage.mostLands = tuning::kAnyNumber;
  pool_ = std::make_unique<ThreadPool>(budget_, settings_, stage);
  if (leastEffort_) pool_->mainSearch().table().listNewFacts(*leastEffort_);
  if (sampleInterval_ != 0) pool_->samplePaths(sampleInterval_);
}

// A question that runs out of time keeps its retention. So one that is cut into slices gives up for
// lack of memory no later than if it were whole.
template <class Question>
auto Solver::ask(Question question) {
  auto answer = askPart(question);
  retention_ = {};
  return answer;
}

// So does one that is cut into jobs.
template <class Question>
auto Solver::askPart(Question question) {
  std::invoke_result_t<Question, Search&> answer{};
  try {
    run([&](ThreadPool& pool) { answer = pool.ask(question); }, retention_);
  } catch (const OutOfMemory&) {
    retention_ = {};
    throw;
  }
  return answer;
}

bool Solver::wins(const PlainPosition& position) {
  return ask([&](Search& search) { return search.wins(position); });
}

int Solver::nimber(const PlainPosition& position) {
  return ask([&](Search& search) { return search.nimber(position); });
}

std::optional<PlainMove> Solver::winningMove(const PlainPosition& position) {
  return ask([&](Search& search) { return grundy::winningMove(search, position); });
}

std::vector<PlainMove> Solver::knownWinningMoves(const PlainPosition& position) {
  return ask([&](Search& search) { return grundy::knownWinningMoves(search, position); });
}

std::optional<Job> Solver::nextJob(const PlainPosition& position, bool wantsNimber,
                                   Frontier::Ticket ticket) {
  assert(settings_.threads == 1);
  return askPart([&](Search& search) {
    const auto question = [&] {
      wantsNimber ? void(search.nimber(position)) : void(search.wins(position));
    };
    return pool_->frontier().nextJob(search, question, ticket);
  });
}

void Solver::endJob(Frontier::Ticket ticket, ProofNumbers report) {
  run([&](ThreadPool& pool) { pool.frontier().end(pool.mainSearch().table(), ticket, report); });
}

void Solver::work(const Job& job) {
  askPart([&](Search& search) {
    grundy::work(search, job);
    return true;
  });
}

ProofNumbers Solver::reportOn(const Job& job) {
  ProofNumbers report{};
  run([&](ThreadPool& pool) { report = grundy::reportOn(pool.mainSearch(), job); });
  return report;
}

void Solver::run(const Task& task) {
  Retention retention;
  run(task, retention);
}

void Solver::run(const Task& task, Retention& retention) {
  for (;;) {
    replaceTable();
    try {
      restoreFacts();
      task(*pool_);
      return;
    } catch (const Outgrown&) {
      renewal_ = Renewal{stage_ + 1, 0};
    } catch (const OutOfMemory&) {
      const FactCounts counts = pool_->mainSearch().table().factCounts();
      const std::optional<int> leastWeight = retention.leastWeight(counts, baseline_, mayForget);
      renewal_ = Renewal{stage_, leastWeight.value_or(0)};
      if (!leastWeight) {
        replaceTable();  // the memory is given back, and the next question may be easier
        throw;
      }
    }
  }
}

// The first half of a renewal, if one is due: pack the nimbers, and start an empty table.
void Solver::replaceTable() {
  if (!renewal_) return;
  Renewal& renewal = *renewal_;
  Search& search = pool_->mainSearch();
  const TranspositionTable& table = search.table();
  table.entries().forEachFrom(renewal.nextSlot, [&](Id land) {
    const Facts facts = table[land].facts();
    if (facts.hasNimber() && table.key(land).weight() >= renewal.leastWeight) {
      waiting_.add(search.convention().unfold(table.key(land)), facts.nimber());
    }
  });
  newFacts_ = takeNewFacts();

  const std::scoped_lock locked(replacing_);
  ofEarlierPools_ = ofEarlierPools_ + pool_->statistics();
  stage_ = renewal.stage;
  renewal_.reset();
  baseline_.reset();
  renewals_ = renewals_ + 1;
  pool_.reset();  // two would not fit side by side
  makePool();
}

// The second half: the nimbers go into the new table.
void Solver::restoreFacts() {
  Search& search = pool_->mainSearch();
  waiting_.drain([&](const PlainPosition& land, int nimber) {
    budget_.tick();
    try {
      learn(search, land, nimber);
    } catch (const Oversized&) {  // NOLINT(bugprone-empty-catch): it fitted only while folded
    }
  });
  if (baseline_) return;
  const double share = static_cast<double>(budget_.used()) / static_cast<double>(budget_.limit());
  baseline_ = Baseline{search.table().factCounts(), share};
}

void Solver::listNewFacts(std::uint32_t leastEffort) {
  leastEffort_ = leastEffort;
  pool_->mainSearch().table().listNewFacts(leastEffort);
}

std::string Solver::takeNewFacts() {
  std::string lines = std::exchange(newFacts_, {});
  Search& search = pool_->mainSearch();
  for (const Id land : search.table().takeNewFacts()) {
    lines += factText(search, land);
    lines += '\n';
  }
  return lines;
}

void Solver::samplePaths(std::uint64_t interval) {
  sampleInterval_ = interval;
  pool_->samplePaths(interval);
}

Statistics Solver::statistics() const {
  const std::scoped_lock locked(replacing_);
  return ofEarlierPools_ + pool_->statistics();
}

}  // namespace grundy
