// The transposition table: what all threads know about the lands that any of them has gone into.
//
// An entry has two kinds of knowledge. Its facts are proved, and stay as long as the table does.
// Its proof and disproof numbers, one pair for each heap, only steer the search, and threads may
// overwrite each other's. Most lands are solved by one expansion and never need numbers, so those
// are kept apart, in pages. No entry is ever replaced: a full table is renewed whole (renewal.h).
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "sprouts/guide/estimate.h"
#include "sprouts/guide/family.h"
#include "sprouts/guide/tuning.h"
#include "sprouts/position/board.h"
#include "support/hash_map.h"
#include "support/pool.h"
#include "support/shared.h"

namespace grundy {

// A land's facts at one moment. Another thread may add to them, so read them once for each
// decision.
class Facts {
 public:
  [[nodiscard]] bool hasNimber() const { return (bits_ & kHasNimber) != 0; }
  [[nodiscard]] int nimber() const {
    assert(hasNimber());
    return static_cast<int>(bits_ / kNimberUnit % kNimbers);
  }
  [[nodiscard]] bool is(int heap) const { return hasNimber() && nimber() == heap; }
  // Whether it is known who wins the land beside a nim heap.
  [[nodiscard]] bool isSolved(int heap) const {
    assert(heap >= 0 && heap < kNimbers);
    return (bits_ & (kHasNimber | 1U << heap)) != 0;
  }
  // The lowest nimber that is not ruled out.
  [[nodiscard]] int lowestOpen() const { return std::countr_one(bits_ % kNimberUnit); }
  [[nodiscard]] int visitors() const { return static_cast<int>(bits_ / kVisitor); }

 private:
  friend class Entry;
  // From the low end: a bit for each nimber that is ruled out; the nimber; whether it is known; and
  // the number of searches that are inside the land.
  static constexpr Word kNimberUnit = 1U << kNimbers;
  static constexpr Word kHasNimber = kNimberUnit * kNimbers;
  static constexpr Word kVisitor = 2 * kHasNimber;

  explicit Facts(Word bits) : bits_(bits) {}
  Word bits_;
};

class Entry {
 public:
  static std::size_t lengthOfKey(Word first) { return Key::lengthOf(first); }  // see HashMap

  [[nodiscard]] Facts facts() const { return Facts(bits_.load()); }

  void ruleOut(int nimber) {
    assert(nimber >= 0 && nimber < kNimbers);
    const Word flag = 1U << nimber;
    if ((bits_.load() & flag) == 0) bits_ |= flag;  // reading is cheaper than an atomic write
  }

  void enter() { bits_ += Facts::kVisitor; }
  void leave() {
    assert(facts().visitors() > 0);
    bits_ -= Facts::kVisitor;
  }

 private:
  friend class TranspositionTable;

  // False if it had a nimber already.
  bool setNimber(int nimber) {
    assert(nimber >= 0 && nimber < kNimbers);
    Word bits = bits_.load();
    while (!Facts(bits).hasNimber()) {
      const Word known = bits | Facts::kHasNimber | nimber * Facts::kNimberUnit;
      if (bits_.compare_exchange_weak(bits, known)) return true;
    }
    return false;
  }
  void clearNimber() { bits_ &= ~(Facts::kVisitor - Facts::kNimberUnit); }

  std::atomic<Word> bits_ = 0;
  Shared<Id> firstPage_;  // of its estimate and its numbers
};

// How many lands of each weight have a nimber. The last counts all that are too heavy to forget.
constexpr int kCountedWeights = tuning::kHeaviestForgotten + 2;
using FactCounts = std::array<std::size_t, kCountedWeights>;

class TranspositionTable {
 public:
  TranspositionTable(Budget& budget, const Estimator& estimator)
      : estimator_(&estimator),
        entries_(budget),
        guesses_(budget),
        pages_(budget),
        newFacts_(&budget) {}

  Entry& operator[](Id land) const { return entries_[land]; }
  [[nodiscard]] Key key(Id land) const { return Key(entries_.key(land)); }
  [[nodiscard]] const HashMap<Entry>& entries() const { return entries_; }
  [[nodiscard]] const Guesses& guesses() const { return guesses_; }

  [[nodiscard]] const Estimator& estimator() const { return *estimator_; }

  // The id of a land, which gets an entry if it is new. `hash` is that of its key.
  Id intern(Words key, std::uint32_t hash) {
    return entries_.intern(key, hash, [](Id) {});
  }
  Id intern(Key land) { return entries_.intern(land.words()); }
  // It is worked out when it is first wanted, and then kept.
  const Estimate& estimate(Id land) { return firstPageOf(land).estimate; }

  // Records a nimber that is taken on trust, and says whether the land had none.
  bool assume(Id land, int nimber);
  // Records a nimber that a search has proved, and says whether it was dear.
  bool prove(Id land, int nimber);
  // Takes back a nimber, so that it can be proved again. Only while one thread runs.
  void retract(Id land);
  [[nodiscard]] FactCounts factCounts() const;

  // From now on, lists the lands whose nimbers are proved, if they are *dear*: if the search has
  // made at least this many expansions below them. Only while one thread runs.
  void listNewFacts(std::uint32_t leastEffort) {
    listsNewFacts_ = true;
    leastEffort_ = leastEffort;
  }
  void addEffort(Id land, std::uint64_t expansions) {
    Shared<std::uint32_t>& effort = firstPageOf(land).effort;
    effort = std::min<std::uint64_t>(effort + expansions, ~std::uint32_t{0});
  }
  [[nodiscard]] bool isDear(Id land) const {
    const Id page = entries_[land].firstPage_;
    return (page == kNoId ? 0 : pageAt(page).effort.get()) >= leastEffort_;
  }
  // Lists a land, dear or not.
  void list(Id land);
  // The lands listed since the last call. It may be called while threads search.
  std::vector<Id> takeNewFacts();

  // The numbers last stored for a land beside a heap; zeros if there are none.
  [[nodiscard]] ProofNumbers stored(const Entry& entry, int heap) const {
    for (Id page = entry.firstPage_; page != kNoId; page = pageAt(page).next) {
      if (heap < kHeapsPerPage) return pageAt(page).numbers[heap];
      heap -= kHeapsPerPage;
    }
    return {0, 0};
  }
  void store(Id land, int heap, ProofNumbers numbers);

 private:
  static constexpr int kHeapsPerPage = 4;  // larger heaps are rare
  struct Page {
    std::array<Shared<ProofNumbers>, kHeapsPerPage> numbers;
    Shared<Id> next;
    Shared<std::uint32_t> effort;
    Estimate estimate;
  };
  [[nodiscard]] Page& pageAt(Id page) const { return *reinterpret_cast<Page*>(pages_.at(page)); }
  Page& firstPageOf(Id land) {
    Shared<Id>& link = entries_[land].firstPage_;
    return link != kNoId ? pageAt(link) : addPage(link, estimator_->of(key(land)));
  }
  Page& addPage(Shared<Id>& link, const Estimate& estimate);
  std::atomic<std::size_t>& countOf(Id land);
  bool setNimber(Id land, int nimber);

  const Estimator* estimator_;
  HashMap<Entry> entries_;
  Guesses guesses_;
  Pool pages_;
  bool listsNewFacts_ = false;
  std::uint32_t leastEffort_ = 0;
  SpinLock newFactsLock_;
  std::pmr::vector<Id> newFacts_;
  std::array<std::atomic<std::size_t>, kCountedWeights> counts_{};
};

}  // namespace grundy
