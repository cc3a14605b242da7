// How heavy a part may be, to be folded into a token. The folding itself is in reduce/.
#pragma once

#include <algorithm>

namespace grundy {

// A region with two untouched spots and a port is too heavy to be folded. Moves are dealt on that
// assumption.
constexpr int kHeaviestPendant = 6;

// The weights of the heaviest parts that are folded.
struct Folding {
  int pendant;   // with its port; at most kHeaviestPendant
  int land = 0;  // only misère play folds these

  [[nodiscard]] int heaviest() const { return std::max(pendant, land); }
};

}  // namespace grundy
