// Guesses at nimbers. They steer the search and decide nothing.
//
// Three more untouched spots, in a region that has one, nearly always flip the last bit of a land's
// nimber. So lands that differ only by such triples form a family, and the nimber last proved in a
// family is a guess for the rest of it.
#pragma once

#include "sprouts/position/board.h"
#include "support/budget.h"
#include "support/hash_index.h"

namespace grundy {

class Family {
 public:
  Family() = default;  // none, as for a land with no untouched spot
  explicit Family(Key land);

  [[nodiscard]] bool exists() const { return bits_ != 0; }
  [[nodiscard]] Word hash() const { return bits_ >> 1; }
  [[nodiscard]] int flip() const { return static_cast<int>(bits_ & 1); }

 private:
  Word bits_ = 0;  // a hash of the least member, and the parity of the triples beyond it
};

constexpr int kNoGuess = -1;

class Guesses {
 public:
  explicit Guesses(Budget& budget) : nimbers_(budget) {}

  [[nodiscard]] int of(Family family) const {
    if (!family.exists()) return kNoGuess;
    const Id known = nimbers_.find(family.hash(), isAny);
    return known == kNoId ? kNoGuess : static_cast<int>(known - 1) ^ family.flip();
  }

  void add(Family family, int nimber) {
    if (!family.exists()) return;
    nimbers_.update(family.hash(), isAny, [&](Id) -> Id { return (nimber ^ family.flip()) + 1; });
  }

 private:
  // A family is known by its hash alone, since a collision only spoils a guess.
  static bool isAny(Id /*nimber*/) { return true; }

  HashIndex nimbers_;  // in place of an id, the least member's nimber plus 1
};

}  // namespace grundy
