// Ids by their hashes, in an open-addressed table that doubles as it fills. Threads may share it.
//
// A slot is 8 bytes, an id and 32 bits of hash, and at most three slots in four are in use. Several
// ids may have one hash, so the caller says which is the one that it wants.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <utility>

#include "support/budget.h"
#include "support/pool.h"
#include "support/shared.h"

namespace grundy {

class HashIndex {
 public:
  explicit HashIndex(Budget& budget) : budget_(&budget) { generations_[0] = emptySlots(256); }
  HashIndex(const HashIndex&) = delete;
  HashIndex& operator=(const HashIndex&) = delete;
  ~HashIndex() { budget_->retire(std::as_writable_bytes(slots())); }

  [[nodiscard]] std::size_t size() const { return size_; }

  void prefetch(std::uint32_t hash) const {
    const Slots all = slots();
    __builtin_prefetch(&all[hash & (all.size() - 1)]);
  }

  template <class IsWanted>
  [[nodiscard]] Id find(std::uint32_t hash, IsWanted isWanted) const {
    return probe(hash, isWanted).second;
  }

  // Calls `choose` with what `find` gives, and keeps in its place the id that is returned. One
  // thread at a time does so.
  template <class IsWanted, class Choose>
  Id update(std::uint32_t hash, IsWanted isWanted, Choose choose) {
    const std::scoped_lock locked(lock_);
    if (size_ * 4 >= slots().size() * 3) grow();
    const auto [slot, known] = probe(hash, isWanted);
    const Id id = choose(known);
    *slot = {hash, id};
    if (known == kNoId) size_ = size_ + 1;
    return id;
  }

  // Visits every id from some slot on. If it is stopped, `slot` is where to go on from.
  template <class Visit>
  void forEachFrom(std::size_t& slot, Visit visit) const {
    for (const Slots all = slots(); slot < all.size(); ++slot) {
      const Id id = all[slot].get().id;
      if (id == kNoId) continue;
      budget_->tick();
      visit(id);
    }
  }

 private:
  struct alignas(8) Slot {
    std::uint32_t hash;
    Id id;
  };
  using Slots = std::span<Shared<Slot>>;

  [[nodiscard]] Slots slots() const { return generations_[newest_]; }

  // The slot that holds the wanted id, and that id; or the empty one where it belongs.
  template <class IsWanted>
  [[nodiscard]] std::pair<Shared<Slot>*, Id> probe(std::uint32_t hash, IsWanted isWanted) const {
    const Slots all = slots();
    const std::size_t mask = all.size() - 1;
    for (std::size_t i = hash & mask;; i = (i + 1) & mask) {
      const Slot slot = all[i];
      if (slot.id == kNoId || (slot.hash == hash && isWanted(slot.id))) return {&all[i], slot.id};
    }
  }

  Slots emptySlots(std::size_t count) {
    auto* first = static_cast<Shared<Slot>*>(budget_->allocate(count * sizeof(Slot)));
    std::uninitialized_default_construct_n(first, count);
    return {first, count};
  }

  // Other threads go on reading the old slots, so those are retired and not freed.
  void grow() {
    const Slots old = slots();
    const Slots larger = emptySlots(old.size() * 2);
    const std::size_t mask = larger.size() - 1;
    for (const Slot slot : old) {
      if (slot.id == kNoId) continue;
      std::size_t i = slot.hash & mask;
      while (larger[i].get().id != kNoId) i = (i + 1) & mask;
      larger[i] = slot;
    }
    generations_[newest_ + 1] = larger;
    newest_ = newest_ + 1;
    budget_->retire(std::as_writable_bytes(old));
  }

  Budget* budget_;
  std::array<Slots, 32> generations_;
  Shared<int> newest_;
  SpinLock lock_;
  Shared<std::size_t> size_;
};

}  // namespace grundy
