// Whole sums, for a game in which the value of a sum does not follow from those of its parts: one
// in misère play, or a partisan one.
//
// A node is the player to move and a sorted list of the nodes of another source. That source is
// asked for the options of each part only once. Parts in which nobody can move are left out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/sources/keyed_source.h"

namespace grundy::games {

class SumSource final : public KeyedSource {
 public:
  // `parts` must outlive it, and takes its own sums apart. Its Left is the player A.
  SumSource(Source& parts, bool isPartisan, bool isMisere)
      : parts_(&parts), isPartisan_(isPartisan), isMisere_(isMisere) {}

  // The options are those of the player to move, whatever the side.
  Verdict expand(Node node, Side side, std::vector<Node>& options, std::size_t most) override;
  int weight(Node node) override;

  Node nodeOf(std::span<const Node> parts, Side mover);

  Source* inner() override { return parts_; }

 private:
  struct Part {
    std::array<std::size_t, 3> bounds{};  // in moves_: Left's options, and then Right's
    bool isListed = false;

    [[nodiscard]] bool isAlive() const { return bounds[0] != bounds[2]; }
  };

  Part listed(Node part);
  void addPart(Node part);

  Source* parts_;
  bool isPartisan_;
  bool isMisere_;
  std::vector<Part> known_;
  std::vector<Node> moves_;  // of the parts
  std::vector<Node> from_;   // the key that is being expanded: the mover, and then the parts
  std::vector<Node> key_;    // and that of one option
};

}  // namespace grundy::games
