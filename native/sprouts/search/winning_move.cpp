#include "sprouts/search/winning_move.h"

#include <algorithm>
#include <functional>
#include <memory_resource>
#include <stdexcept>
#include <string>
#include <utility>

#include "sprouts/position/notation.h"
#include "sprouts/search/facts.h"

namespace grundy {
namespace {

constexpr unsigned kTicksPerPlainMove = 32;  // it takes about so many times as long as a stroke
constexpr std::size_t kLandsPerEdge = 3;

using VisitOption = std::function<bool(const PlainMove&, const PlainPosition&)>;

bool anyOption(Search& search, const PlainPosition& position, const VisitOption& visit) {
  return anyPlainMove(position, [&](const PlainMove& move) {
    search.budget().tick(kTicksPerPlainMove);
    return visit(move, play(position, move));
  });
}

// Whether a position can be proved lost with no expansion.
bool isKnownLoss(Search& search, const PlainPosition& position) {
  const std::uint64_t pause = search.pausesAt();
  search.pauseAt(search.expansions());
  bool isLost = false;
  try {
    isLost = !search.wins(position);
  } catch (const Paused&) {
    isLost = false;
  }
  search.pauseAt(pause);
  return isLost;
}

std::optional<PlainMove> firstKnownWinningMove(Search& search, const PlainPosition& position) {
  std::optional<PlainMove> found;
  anyOption(search, position, [&](const PlainMove& move, const PlainPosition& after) {
    if (isKnownLoss(search, after)) found = move;
    return found.has_value();
  });
  return found;
}

// Moves nimbers into the heap until the lands that are left fit in an edge, the heaviest first.
void keepOpenLands(Search& search, LandsAndHeap& option) {
  const TranspositionTable& table = search.table();
  std::vector<Id> lands = std::exchange(option.lands, {});
  std::ranges::sort(lands, {}, [&](Id land) { return std::pair(-table.key(land).weight(), land); });
  for (const Id land : lands) {
    if (table[land].facts().hasNimber() || option.lands.size() == kLandsPerEdge) {
      option.heap ^= search.nimberOf(land);
    } else {
      option.lands.push_back(land);
    }
  }
}

Edge edgeTo(const LandsAndHeap& option, TranspositionTable& table) {
  Edge edge{};
  edge.big = option.lands[0];
  if (option.lands.size() > 1) edge.small = option.lands[1];
  if (option.lands.size() > 2) edge.third = option.lands[2];
  edge.estimate = table.estimate(edge.big);
  edge.heap = option.heap;
  return edge;
}

// Runs df-pn on the real options, until one is proved lost or all are proved won.
bool provesAnyLost(Search& search, const PlainPosition& position) {
  std::pmr::vector<Edge> edges(&search.budget());
  const auto add = [&](const PlainMove&, const PlainPosition& after) {
    LandsAndHeap option = search.read(after);
    keepOpenLands(search, option);
    if (option.lands.empty()) return option.heap == 0;
    edges.push_back(edgeTo(option, search.table()));
    return false;
  };
  return anyOption(search, position, add) || search.winsByAny(edges);
}

}  // namespace

std::optional<PlainMove> winningMove(Search& search, const PlainPosition& position) {
  const bool hasMove = anyPlainMove(position, [](const PlainMove&) { return true; });
  if (!search.wins(position) || !hasMove) return {};
  if (auto move = firstKnownWinningMove(search, position)) return move;

  // The win rests on a fact from elsewhere, on a folded part, or on a land that has two keys.
  if (!provesAnyLost(search, position)) {
    std::string text;
    writePlain(position, text);
    throw Conflict(tr("\"{position}\" is a win, and so is every position after it"),
                   {{"position", text}});
  }
  if (auto move = firstKnownWinningMove(search, position)) return move;
  throw std::logic_error("a proved move is missing");
}

std::vector<PlainMove> knownWinningMoves(Search& search, const PlainPosition& position) {
  std::vector<PlainMove> moves;
  try {
    anyOption(search, position, [&](const PlainMove& move, const PlainPosition& after) {
      if (isKnownLoss(search, after)) moves.push_back(move);
      return false;
    });
  } catch (const OutOfTime&) {
    return moves;
  }
  return moves;
}

}  // namespace grundy
