// The solver as its callers see it: questions in, answers out, within a budget.
//
// It owns the threads and their transposition table, and renews the table when that is full or has
// outgrown its folding. A renewal that a limit stops goes on at the next call. One thread at a time
// may use a solver, except where it says otherwise.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "sprouts/position/plain.h"
#include "sprouts/search/renewal.h"
#include "sprouts/search/settings.h"
#include "sprouts/search/thread_pool.h"
#include "support/budget.h"

namespace grundy {

class Solver {
 public:
  using Task = std::function<void(ThreadPool&)>;

  explicit Solver(Settings settings);

  // Whether the player to move wins.
  bool wins(const PlainPosition& position);
  int nimber(const PlainPosition& position);
  // These two are described in winning_move.h.
  std::optional<PlainMove> winningMove(const PlainPosition& position);
  std::vector<PlainMove> knownWinningMoves(const PlainPosition& position);

  // These four are described in frontier.h. A job may be asked for only of a solver with one
  // thread.
  std::optional<Job> nextJob(const PlainPosition& position, bool wantsNimber,
                             Frontier::Ticket ticket);
  void endJob(Frontier::Ticket ticket, ProofNumbers report);
  void work(const Job& job);
  ProofNumbers reportOn(const Job& job);

  // Runs any other task. After each renewal it is run again, with the new pool.
  void run(const Task& task);

  // From now on, keeps the nimbers that are proved with this many expansions below them, or more.
  void listNewFacts(std::uint32_t leastEffort);
  // A line for each since the last call. The budget's poll may call it during a search.
  std::string takeNewFacts();
  // As ThreadPool::samplePaths, for this table and all later ones.
  void samplePaths(std::uint64_t interval);

  // Since it was made. Any thread may ask.
  [[nodiscard]] Statistics statistics() const;
  [[nodiscard]] std::size_t renewals() const { return renewals_; }

  Budget& budget() { return budget_; }
  ThreadPool& pool() { return *pool_; }

  bool mayForget = true;  // the nimbers of light lands, when not all fit

 private:
  // A renewal whose old table is still there.
  struct Renewal {
    std::size_t stage;  // of the new table's folding
    int leastWeight;    // of the lands whose nimbers are kept
    std::size_t nextSlot = 0;
  };

  template <class Question>
  auto ask(Question question);
  template <class Question>
  auto askPart(Question question);
  void run(const Task& task, Retention& retention);
  void replaceTable();
  void restoreFacts();
  void makePool();

  Settings settings_;
  Budget budget_;
  std::size_t stage_ = 0;
  std::unique_ptr<ThreadPool> pool_;
  mutable std::mutex replacing_;  // held while there is no pool
  Statistics ofEarlierPools_;
  Shared<std::size_t> renewals_;

  std::optional<Renewal> renewal_;
  PackedFacts waiting_;
  std::optional<Baseline> baseline_;
  Retention retention_;  // of the question that is being asked

  std::optional<std::uint32_t> leastEffort_;  // of the facts that are listed, if any are
  std::string newFacts_;                      // from earlier tables
  std::uint64_t sampleInterval_ = 0;
};

}  // namespace grundy
