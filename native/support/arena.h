// Memory that is handed out piece by piece, never moves, and is given back all at once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/budget.h"

namespace grundy {

class Arena {
 public:
  static constexpr std::size_t kBlockBytes = std::size_t{2} << 20;  // one huge page
  static constexpr std::size_t kFirstBytes = kBlockBytes / 8;       // many an arena needs no more
  static constexpr std::size_t kAlignment = 8;

  explicit Arena(Budget& budget) : budget_(&budget) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() { clear(); }

  std::byte* allocate(std::size_t bytes) {
    bytes = (bytes + kAlignment - 1) / kAlignment * kAlignment;
    if (blocks_.empty() || used_ + bytes > blocks_.back().size()) {
      const std::size_t size = std::max(bytes, blocks_.empty() ? kFirstBytes : kBlockBytes);
      blocks_.emplace_back(static_cast<std::byte*>(budget_->allocate(size, kAlignment)), size);
      used_ = 0;
    }
    return blocks_.back().data() + std::exchange(used_, used_ + bytes);
  }

  template <class T>
  std::span<T> make(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    auto* first = reinterpret_cast<T*>(allocate(count * sizeof(T)));
    std::uninitialized_default_construct_n(first, count);
    return {first, count};
  }

  template <class T>
  std::span<T> copy(std::span<const T> items) {
    const std::span<T> copies = make<T>(items.size());
    std::ranges::copy(items, copies.begin());
    return copies;
  }

  // Those that it has taken from the budget.
  [[nodiscard]] std::size_t bytes() const {
    std::size_t total = 0;
    for (const auto block : blocks_) total += block.size();
    return total;
  }

  void clear() {
    for (const auto block : blocks_) budget_->deallocate(block.data(), block.size(), kAlignment);
    blocks_.clear();
  }

 private:
  Budget* budget_;
  std::vector<std::span<std::byte>> blocks_;
  std::size_t used_ = 0;  // of the newest block
};

}  // namespace grundy
