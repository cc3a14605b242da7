// What the moves of a land leave. A proof has far fewer regions than lands, so the moves of a
// region are played once and kept for a while.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "moves.h"
#include "region.h"

namespace checker {

// One for each thread.
class Results {
 public:
  // It is given a move, the simplified regions that it leaves, and the heap that it adds.
  using Visit = std::function<void(const Move&, Land&, int)>;

  Results(const Classes& classes, Shapes& shapes) : classes_(classes), shapes_(shapes) {}

  // Turns to a land, which must outlast the calls that follow. It returns the regions, simplified.
  // All earlier shapes may be forgotten.
  const Land& begin(const Position& land);
  // An illegal move is rejected.
  void ofMove(const Move& move, const Visit& visit);
  // Of moves that leave the same regions, only the first may be visited.
  void ofEachMove(const Visit& visit);

 private:
  struct Result {
    std::array<Placed, 2> sides{};  // one with no shape is not there
    Ports used;
    int heap = 0;
    auto operator<=>(const Result&) const = default;
  };
  using List = std::vector<std::pair<Move, Result>>;

  void rename(int number);
  Result resultOf(const Move& move);
  void apply(const Move& move, const Result& result, const Visit& visit);

  const Classes& classes_;
  Shapes& shapes_;
  std::unordered_map<Text, List> byRegion_;  // by its renamed walks, and then its untouched spots
  std::size_t kept_ = 0;

  const Position* land_ = nullptr;
  Land before_;
  Land after_;
  Region region_{};  // one of the land's, with its letters renamed in the order that they are met
  Ports letters_;    // what they were
  Played played_;
};

}  // namespace checker
