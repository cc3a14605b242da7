#include "sprouts/search/transposition_table.h"

#include <algorithm>
#include <mutex>
#include <new>

namespace grundy {

std::atomic<std::size_t>& TranspositionTable::countOf(Id land) {
  return counts_[std::min(key(land).weight(), kCountedWeights - 1)];
}

bool TranspositionTable::setNimber(Id land, int nimber) {
  const bool isNew = entries_[land].setNimber(nimber);
  if (isNew) ++countOf(land);
  return isNew;
}

bool TranspositionTable::assume(Id land, int nimber) {
  guesses_.add(estimator_->familyOf(key(land)), nimber);
  return setNimber(land, nimber);
}

// The land is listed first: if there is no room for that, the fact is proved again later, and so
// is not lost to the store.
bool TranspositionTable::prove(Id land, int nimber) {
  guesses_.add(estimator_->familyOf(key(land)), nimber);
  const bool isListed = isDear(land);
  std::unique_lock locked(newFactsLock_, std::defer_lock);
  if (listsNewFacts_ && isListed) {
    locked.lock();
    if (entries_[land].facts().hasNimber()) return true;
    newFacts_.push_back(land);
  }
  setNimber(land, nimber);
  return isListed;
}

void TranspositionTable::list(Id land) {
  const std::scoped_lock locked(newFactsLock_);
  if (listsNewFacts_) newFacts_.push_back(land);
}

void TranspositionTable::retract(Id land) {
  assert(entries_[land].facts().hasNimber());
  entries_[land].clearNimber();
  --countOf(land);
}

FactCounts TranspositionTable::factCounts() const {
  FactCounts counts{};
  for (int weight = 0; weight < kCountedWeights; ++weight) counts[weight] = counts_[weight];
  return counts;
}

// A land whose nimber has been retracted is left out. It is listed again when that is proved.
std::vector<Id> TranspositionTable::takeNewFacts() {
  const std::scoped_lock locked(newFactsLock_);
  std::vector<Id> taken(newFacts_.begin(), newFacts_.end());
  newFacts_.clear();
  std::erase_if(taken, [&](Id land) { return !entries_[land].facts().hasNimber(); });
  return taken;
}

TranspositionTable::Page& TranspositionTable::addPage(Shared<Id>& link, const Estimate& estimate) {
  const Id page = pages_.allocate(sizeof(Page));
  new (pages_.at(page)) Page{{}, {}, {}, estimate};
  link = page;
  return pageAt(page);
}

void TranspositionTable::store(Id land, int heap, ProofNumbers numbers) {
  assert(numbers.proof > 0 && numbers.disproof > 0);  // what is solved is a fact
  Page* page = &firstPageOf(land);
  for (; heap >= kHeapsPerPage; heap -= kHeapsPerPage) {
    page = page->next != kNoId ? &pageAt(page->next) : &addPage(page->next, {});
  }
  page->numbers[heap] = numbers;
}

}  // namespace grundy
