#include "sprouts/search/thread_pool.h"

#include <algorithm>
#include <ctime>
#include <exception>
#include <iterator>
#include <system_error>
#include <thread>

namespace grundy {
namespace {

double threadSeconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

std::size_t threadsFor(const Settings& settings) {
  const std::size_t affordable = settings.memory / tuning::kBytesPerThread;
  return std::max<std::size_t>(1, std::min(settings.threads, affordable));
}

}  // namespace

ThreadPool::ThreadPool(Budget& budget, const Settings& settings, tuning::FoldingStage stage)
    : budget_(&budget),
      threads_(threadsFor(settings)),
      mostLands_(stage.mostLands),
      convention_(settings.variant.makeConvention(
          budget, stage.folding,
          [&guide = settings.guide](const Shape& shape) { return guide.rate(shape); })),
      estimator_(settings.guide, convention_->shapes(), settings.seed,
                 settings.variant.usesFamilies),
      table_(budget, estimator_),
      searches_(threads_),
      frontier_(budget) {
  makeSearches(1);
}

void ThreadPool::makeSearches(std::size_t count) {
  for (; made_ < count; made_ = made_ + 1) {
    searches_[made_] = std::make_unique<Search>(*budget_, *convention_, table_, mostLands_);
  }
}

Statistics ThreadPool::statistics() const {
  Statistics total{.helperSeconds = helperSeconds_};
  for (const auto& search : searches()) {
    total.expansions += search->expansions();
    total.nimbers += search->nimbers();
  }
  return total;
}

void ThreadPool::samplePaths(std::uint64_t interval) {
  makeSearches(threads_);
  for (const auto& search : searches()) search->sampler().sampleEvery(interval * threads_);
}

std::vector<Path> ThreadPool::takePaths() {
  std::vector<Path> all;
  for (const auto& search : searches()) {
    std::ranges::move(search->sampler().take(), std::back_inserter(all));
  }
  return all;
}

void ThreadPool::freeStrokes() {
  convention_->shapes().forgetStrokes();
  for (const auto& search : searches()) search->rules().strokes().free();
}

// Most shapes are played in for a short while and never again, and the strokes of the rest are soon
// drawn anew.
void ThreadPool::limitStrokes() {
  std::size_t bytes = 0;
  for (const auto& search : searches()) bytes += search->rules().strokes().bytes();
  if (bytes > tuning::kStrokeBytes + budget_->used() / tuning::kStrokeFraction) freeStrokes();
}

// The main search starts alone, so an easy question is answered in the same way every time. When
// memory runs out it frees the strokes and goes on, for as long as that leaves room to work in and
// the table grows.
void ThreadPool::run(const Task& task) {
  const std::uint64_t first = mainSearch().expansions();
  std::size_t landsWhenFull = 0;
  for (bool isDone = false; !isDone;) {
    limitStrokes();
    try {
      const bool isSolo = mainSearch().expansions() - first < tuning::kSoloExpansions;
      isDone = isSolo ? round(task, 1, tuning::kSoloExpansions)
                      : round(task, threads_, tuning::kRoundExpansions);
    } catch (const OutOfMemory&) {
      freeStrokes();
      const bool hasGrown = table_.entries().size() != landsWhenFull;
      const bool hasRoom =
          budget_->limit() - budget_->used() >= budget_->limit() / tuning::kFreeFraction;
      if (!hasGrown || !hasRoom) throw;
      landsWhenFull = table_.entries().size();
    }
  }
}

// Says whether some thread finished the task. If any failed, it throws the main search's error, or
// else the first.
bool ThreadPool::round(const Task& task, std::size_t threads, std::uint64_t expansions) {
  makeSearches(threads);
  std::mutex mutex;
  bool isDone = false;
  std::exception_ptr failure;
  const auto work = [&](Search& search) {
    search.pauseAt(search.expansions() + expansions);
    try {
      task(search);
      const std::scoped_lock locked(mutex);
      isDone = true;
    } catch (const Paused&) {     // NOLINT(bugprone-empty-catch): the round is over, with no answer
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): so too
    } catch (...) {
      const std::scoped_lock locked(mutex);
      if (!failure || &search == &mainSearch()) failure = std::current_exception();
    }
    search.pauseAt(Search::kNever);
    budget_->cancel();
  };
  const auto help = [&](Search* search) {
    work(*search);
    const std::scoped_lock locked(mutex);
    helperSeconds_ = helperSeconds_ + threadSeconds();
  };

  std::vector<std::thread> helpers;
  helpers.reserve(threads - 1);
  budget_->share();
  try {
    for (std::size_t i = 1; i < threads; ++i) helpers.emplace_back(help, searches_[i].get());
  } catch (const std::system_error&) {
    threads_ = helpers.size() + 1;  // the system allows no more
  }
  work(mainSearch());
  for (std::thread& helper : helpers) helper.join();
  budget_->unshare();
  if (failure) std::rethrow_exception(failure);
  return isDone;
}

}  // namespace grundy
