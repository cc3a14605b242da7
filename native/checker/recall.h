// The claims lately found about light parts, which turn up again and again. Here a part is known by
// its spelling, which is far quicker to write than its key, and describes it in full too.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "ledger.h"
#include "region.h"

namespace checker {

// One for each thread.
class Recall {
 public:
  // The claim that was kept for a part; null if there is none.
  const Entry* find(const Land& part);
  // Keeps a claim about the last part that was sought. It may take the place of another.
  void keep(const Entry& entry);

 private:
  using Spelling = std::array<unsigned char, 48>;
  struct alignas(64) Slot {
    Spelling spelling{};
    Entry entry{};
  };

  bool spell(const Land& part);

  std::vector<Slot> slots_;
  Slot* slot_ = nullptr;  // of the last part; null if that was too long
  Spelling spelling_{};
  std::vector<const Placed*> regions_;
};

}  // namespace checker
