#include "ledger.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <functional>
#include <span>
#include <system_error>
#include <vector>

namespace checker {
namespace {

// The claims about one key lie side by side, so that one fetch from memory finds them all.
std::uint64_t hashOf(int kind, std::string_view key) {
  return std::hash<std::string_view>{}(key) + kind;
}

}  // namespace

Ledger::Ledger(int file) : file_(file) { take(capacity_ * sizeof(Slot)); }

Ledger::~Ledger() { munmap(mapped_, size_); }

// Room that is all zeros. They are written out, so that a full disk is an error here and not a
// signal later.
std::uint64_t Ledger::take(std::size_t bytes) {
  bytes = (bytes + 7) / 8 * 8;
  if (used_ + bytes > size_) {
    const std::vector<char> zeros(std::size_t{1} << 16);
    std::size_t size = size_;
    while (size < used_ + bytes + used_ / 4) {
      const auto written = pwrite(file_, zeros.data(), zeros.size(), static_cast<off_t>(size));
      if (written < 0) throw DiskFailure(errno, std::generic_category());
      size += written;
    }
    void* larger = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file_, 0);
    if (larger == MAP_FAILED) throw DiskFailure(errno, std::generic_category());
    if (mapped_ != nullptr) munmap(mapped_, size_);
    mapped_ = static_cast<char*>(larger);
    size_ = size;
  }
  used_ += bytes;
  return used_ - bytes;
}

Ledger::Slot& Ledger::slotOf(int kind, std::string_view key, std::uint64_t hash) const {
  for (std::uint64_t i = hash;; ++i) {
    Slot& slot = at<Slot>(slots_)[i & (capacity_ - 1)];
    if (slot.record == 0) return slot;
    if (slot.hash != hash) continue;
    const Record& record = *at<Record>(slot.record);
    const std::string_view kept(at<char>(slot.record + sizeof(Record)), record.length);
    if (kind == record.kind && key == kept) return slot;
  }
}

void Ledger::doubleSlots() {
  const std::uint64_t larger = take(2 * capacity_ * sizeof(Slot));
  const std::span old(at<Slot>(slots_), capacity_);
  slots_ = larger;
  capacity_ *= 2;
  for (const Slot slot : old) {
    if (slot.record != 0) slotOf(0, {}, slot.hash) = slot;  // no key is empty, so this finds a gap
  }
}

void Ledger::add(int kind, std::string_view key, Entry entry) {
  const std::uint64_t hash = hashOf(kind, key);
  if (slotOf(kind, key, hash).record != 0) return;
  if (3 * ++count_ > 2 * capacity_) doubleSlots();
  const std::uint64_t record = take(sizeof(Record) + key.size());
  *at<Record>(record) = {entry, kind, static_cast<std::uint32_t>(key.size())};
  std::ranges::copy(key, at<char>(record + sizeof(Record)));
  slotOf(kind, key, hash) = {hash, record};
}

const Entry* Ledger::above(std::uint64_t line, int kind, std::string_view key) const {
  const Slot slot = slotOf(kind, key, hashOf(kind, key));
  const Entry* entry = slot.record != 0 ? &at<Record>(slot.record)->entry : nullptr;
  return entry != nullptr && entry->line < line ? entry : nullptr;
}

}  // namespace checker
