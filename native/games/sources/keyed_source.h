// A source whose positions are strings of words.
#pragma once

#include <cstddef>
#include <vector>

#include "games/source.h"
#include "support/hash_map.h"

namespace grundy::games {

class KeyedSource : public Source {
 protected:
  Node nodeWith(Words key) {
    return intern(
        hashOf(key), [&](Node node) { return same(keyOf(node), key); },
        [&] {
          keys_.resize(ends_.back());  // in case memory ran out here before
          keys_.insert(keys_.end(), key.begin(), key.end());
          ends_.push_back(keys_.size());
        });
  }

  // It is valid until the next new node.
  [[nodiscard]] Words keyOf(Node node) const {
    return Words(keys_).subspan(ends_[node], ends_[node + 1] - ends_[node]);
  }

  // Ends an option whose parts, each with kMore, have been appended from `first` on.
  static void closeOption(std::vector<Node>& options, std::size_t first) {
    if (options.size() == first) options.push_back(kNothing);
    options.back() &= ~kMore;
  }

 private:
  std::vector<Word> keys_;               // end to end
  std::vector<std::size_t> ends_{0, 0};  // the key of a node runs from its entry to the next
};

}  // namespace grundy::games
