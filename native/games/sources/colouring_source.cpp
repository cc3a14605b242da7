#include "games/sources/colouring_source.h"

#include <algorithm>
#include <bit>
#include <span>
#include <stdexcept>

namespace grundy::games {
namespace {

template <class Visit>
void forEachIn(Word set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

Word mixed(Word word) { return (word ^ word >> 15) * 0x9E3779B1U + 1; }

}  // namespace

Node ColouringSource::nodeOf(std::string_view marks,
                             const std::vector<std::pair<int, int>>& edges) {
  if (marks.empty() || marks.size() > kMostVertices) {
    throw std::invalid_argument("the graph does not fit");
  }
  Graph graph;
  for (std::size_t vertex = 0; vertex < marks.size(); ++vertex) {
    if (marks[vertex] != 'r') graph.open[0] |= 1U << vertex;
    if (marks[vertex] != 'l') graph.open[1] |= 1U << vertex;
  }
  for (const auto& [u, v] : edges) {
    if (std::min(u, v) < 0 || std::max(u, v) >= std::ssize(marks)) {
      throw std::invalid_argument("an edge leaves the graph");
    }
    graph.neighbours[u] |= 1U << v;
    graph.neighbours[v] |= 1U << u;
  }
  return nodeOfComponent(graph, graph.open[0] | graph.open[1]);
}

Verdict ColouringSource::expand(Node node, Side side, std::vector<Node>& options,
                                std::size_t /*most*/) {
  if (node == kNothing) return Verdict::Loss;
  const Words key = keyOf(node);
  Graph graph{.open = {key[0], key[1]}};
  std::ranges::copy(key.subspan(2), graph.neighbours.begin());
  const auto mover = static_cast<int>(side);
  forEachIn(graph.open[mover], [&](int vertex) {
    budget.tick(4);
    Graph after = graph;
    after.open[isCol_ ? mover : 1 - mover] &= ~graph.neighbours[vertex];
    for (Vertices& open : after.open) open &= ~(1U << vertex);
    addComponents(after, options);
  });
  return graph.open[mover] == 0 ? Verdict::Loss : Verdict::Unknown;
}

// Appends the graph as one option, without the edges that forbid nothing more.
void ColouringSource::addComponents(Graph graph, std::vector<Node>& options) {
  Vertices left = graph.open[0] | graph.open[1];
  forEachIn(left, [&](int vertex) {
    Vertices affected = 0;
    for (const int side : {0, 1}) {
      if ((graph.open[side] >> vertex & 1) != 0) affected |= graph.open[isCol_ ? side : 1 - side];
    }
    graph.neighbours[vertex] &= affected;
  });
  const std::size_t first = options.size();
  while (left != 0) {
    Vertices component = left & -left;
    for (Vertices seen = 0; seen != component;) {
      const Vertices fresh = component & ~seen;
      seen = component;
      forEachIn(fresh, [&](int vertex) { component |= graph.neighbours[vertex]; });
    }
    left &= ~component;
    options.push_back(nodeOfComponent(graph, component) | kMore);
  }
  closeOption(options, first);
}

// The vertices are put in the order of a hash of what lies within a few edges of them.
Node ColouringSource::nodeOfComponent(const Graph& graph, Vertices component) {
  constexpr int kRounds = 3;
  std::array<Word, kMostVertices> hashes{};
  forEachIn(component, [&](int vertex) {
    hashes[vertex] = mixed((graph.open[0] >> vertex & 1) + 2 * (graph.open[1] >> vertex & 1));
  });
  for (int round = 0; round < kRounds; ++round) {
    const auto before = hashes;
    forEachIn(component, [&](int vertex) {
      Word hash = mixed(before[vertex]);
      forEachIn(graph.neighbours[vertex], [&](int other) { hash += before[other]; });
      hashes[vertex] = mixed(hash);
    });
  }
  std::array<std::pair<Word, int>, kMostVertices> order;
  int count = 0;
  forEachIn(component, [&](int vertex) { order[count++] = {hashes[vertex], vertex}; });
  std::ranges::sort(std::span(order).first(count));

  std::array<int, kMostVertices> numbers{};
  for (int number = 0; number < count; ++number) numbers[order[number].second] = number;
  const auto renumbered = [&](Vertices set) {
    Vertices image = 0;
    forEachIn(set & component, [&](int vertex) { image |= 1U << numbers[vertex]; });
    return image;
  };
  std::array<Word, 2 + kMostVertices> key{renumbered(graph.open[0]), renumbered(graph.open[1])};
  for (int number = 0; number < count; ++number) {
    key[2 + number] = renumbered(graph.neighbours[order[number].second]);
  }
  return nodeWith(Words(key).first(2 + count));
}

}  // namespace grundy::games
