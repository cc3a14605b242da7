// The moves of Col and of Snort. A node is one connected graph, whose vertices are numbered by
// their surroundings. So most graphs that are the same but for the numbering get one node.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "games/sources/keyed_source.h"

namespace grundy::games {

class ColouringSource final : public KeyedSource {
 public:
  static constexpr int kMostVertices = 32;

  // In Col the neighbours of a vertex may not have its colour. In Snort they may not have the
  // other.
  explicit ColouringSource(bool isCol) : isCol_(isCol) { hasSums = true; }

  Verdict expand(Node node, Side side, std::vector<Node>& options, std::size_t most) override;
  int weight(Node node) override { return static_cast<int>(keyOf(node).size()); }

  // A mark for each vertex: "l" if only Left may colour it, "r" if only Right may, or else ".".
  Node nodeOf(std::string_view marks, const std::vector<std::pair<int, int>>& edges);

 private:
  using Vertices = Word;  // a set

  // A key has the same words, with only as many neighbours as there are vertices.
  struct Graph {
    std::array<Vertices, 2> open{};  // those that each side may colour
    std::array<Vertices, kMostVertices> neighbours{};
  };

  void addComponents(Graph graph, std::vector<Node>& options);
  Node nodeOfComponent(const Graph& graph, Vertices component);

  bool isCol_;
};

}  // namespace grundy::games
