// Several searches of one question, which share one transposition table.
//
// They work in rounds. In a round every thread searches from the root, until one of them has the
// answer, fails, or has done its share. No work is handed out: congestion alone keeps them apart
// (thresholds.h). Between rounds only the caller's thread runs, so memory that others might have
// been reading can be freed.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "sprouts/guide/tuning.h"
#include "sprouts/reduce/convention.h"
#include "sprouts/search/frontier.h"
#include "sprouts/search/search.h"
#include "sprouts/search/settings.h"
#include "sprouts/search/transposition_table.h"
#include "support/budget.h"

namespace grundy {

struct Statistics {
  std::uint64_t expansions = 0;
  std::uint64_t nimbers = 0;  // that were proved
  double helperSeconds = 0;   // of CPU time, on threads other than the caller's

  friend Statistics operator+(const Statistics& a, const Statistics& b) {
    return {a.expansions + b.expansions, a.nimbers + b.nimbers, a.helperSeconds + b.helperSeconds};
  }
};

class ThreadPool {
 public:
  // The settings must outlive it.
  ThreadPool(Budget& budget, const Settings& settings, tuning::FoldingStage stage);

  // Gives a question to each thread's Search, round after round, and returns an answer.
  template <class Question>
  auto ask(Question question) {
    std::invoke_result_t<Question, Search&> answer{};
    std::mutex mutex;
    run([&](Search& search) {
      auto found = question(search);
      const std::scoped_lock locked(mutex);
      answer = std::move(found);
    });
    return answer;
  }

  // The search that runs on the caller's thread.
  Search& mainSearch() { return *searches_.front(); }
  [[nodiscard]] Statistics statistics() const;

  // From now on, samples one path in the time that a thread takes for this many expansions.
  void samplePaths(std::uint64_t interval);
  std::vector<Path> takePaths();

  Frontier& frontier() { return frontier_; }

  // Frees what can be worked out again.
  void freeStrokes();

 private:
  using Task = std::function<void(Search&)>;

  [[nodiscard]] std::span<const std::unique_ptr<Search>> searches() const {
    return std::span(searches_).first(made_);
  }
  void limitStrokes();
  void makeSearches(std::size_t count);
  void run(const Task& task);
  bool round(const Task& task, std::size_t threads, std::uint64_t expansions);

  Budget* budget_;
  std::size_t threads_;
  std::size_t mostLands_;
  std::unique_ptr<Convention> convention_;
  Estimator estimator_;
  TranspositionTable table_;
  std::vector<std::unique_ptr<Search>> searches_;  // each is made when it is first needed
  Shared<std::size_t> made_;
  Frontier frontier_;
  Shared<double> helperSeconds_;
};

}  // namespace grundy
