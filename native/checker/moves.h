// The rules of Sprouts, on positions that may hold tokens.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "region.h"

namespace checker {

constexpr int kPortUsed = -1;
using Option = std::pair<int, int>;  // a class, or kPortUsed; and a heap

struct Class {
  int rest = 0;
  std::vector<Option> options;
  int depth = 0;
  int value = 1;  // in misère play, the heap beside which it is lost
};
using Classes = std::vector<Class>;

// Regions, corners, boundaries and options count from 1; corner 0 is an untouched spot.
struct Move {
  enum class Kind : std::uint8_t { Join, Split, Inside };
  Kind kind;
  int region;
  int start;
  int end;  // inside: the option
  int spots = 0;
  std::vector<int> boundaries{};

  [[nodiscard]] std::string text() const;
};

// What a move makes of its region.
struct Played {
  std::array<Region, 2> sides{};  // the second only after a split
  Ports used;                     // letters, which are gone from any other region too
  int heap = 0;
};

// `number` is that of the region in its land.
void forEachMove(const Region& region, int number, const Classes& classes,
                 const std::function<void(const Move&)>& visit);

// An illegal move is rejected.
void play(const Region& region, const Move& move, const Classes& classes, Played& after);

}  // namespace checker
