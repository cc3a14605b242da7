#include "games/sources/sum_source.h"

#include <algorithm>

namespace grundy::games {

Node SumSource::nodeOf(std::span<const Node> parts, Side mover) {
  key_.assign(1, isPartisan_ ? static_cast<Node>(mover) : 0);
  for (const Node part : parts) addPart(part);
  return nodeWith(key_);
}

Verdict SumSource::expand(Node node, Side /*side*/, std::vector<Node>& options, std::size_t most) {
  if (node == kNothing) return Verdict::Loss;
  from_.assign(keyOf(node).begin(), keyOf(node).end());
  const Node mover = from_[0];
  const std::size_t before = options.size();
  for (std::size_t index = 1; index < from_.size(); ++index) {
    if (index > 1 && from_[index] == from_[index - 1]) continue;
    const Part part = listed(from_[index]);
    for (std::size_t at = part.bounds[mover]; at < part.bounds[mover + 1];) {
      if (most-- == 0) return Verdict::Unknown;
      budget.tick(from_.size());
      key_ = from_;
      key_[0] = isPartisan_ ? 1 - mover : 0;
      key_.erase(key_.begin() + static_cast<std::ptrdiff_t>(index));
      for (bool more = true; more; ++at) {
        more = (moves_[at] & kMore) != 0;
        addPart(moves_[at] & ~kMore);
      }
      options.push_back(nodeWith(key_));
    }
  }
  if (options.size() > before) return Verdict::Unknown;
  return isMisere_ ? Verdict::Win : Verdict::Loss;
}

int SumSource::weight(Node node) {
  constexpr int kHeaviest = 1000;
  int total = 0;
  for (const Node part : keyOf(node).subspan(1)) {
    total = std::min(total + parts_->weight(part), kHeaviest);
  }
  return total;
}

SumSource::Part SumSource::listed(Node part) {
  if (part >= known_.size()) known_.resize(parts_->size());
  if (known_[part].isListed) return known_[part];
  const std::size_t first = moves_.size();
  parts_->expand(part, Side::Left, moves_, kAll);
  const std::size_t middle = moves_.size();
  if (isPartisan_) parts_->expand(part, Side::Right, moves_, kAll);
  known_[part] = {.bounds = {first, middle, moves_.size()}, .isListed = true};
  return known_[part];
}

// Puts a part in its place in key_, if somebody can move in it.
void SumSource::addPart(Node part) {
  if (!listed(part).isAlive()) return;
  key_.insert(std::upper_bound(key_.begin() + 1, key_.end(), part), part);
}

}  // namespace grundy::games
