#include "sprouts/proof/exchange.h"

#include <charconv>

#include "sprouts/position/notation.h"
#include "sprouts/search/facts.h"

namespace grundy {
namespace {

// Says whether the fact was new. `land` is only room to read it into.
bool learnLine(Search& search, std::string_view line, PlainPosition& land) {
  const std::size_t space = line.find(' ');
  const std::string_view digits = line.substr(space + 1);
  unsigned nimber = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), nimber);
  if (space == std::string_view::npos || error != std::errc{} ||
      end != digits.data() + digits.size() || nimber >= kNimbers) {
    throw Message(tr("a fact is a position and its nimber"));
  }
  readPlain(line.substr(0, space), land);
  try {
    return learn(search, land, static_cast<int>(nimber));
  } catch (const Oversized&) {
    return true;  // it fitted while folded; it is kept, though not used
  }
}

}  // namespace

std::string learnLines(Solver& solver, std::string_view lines) {
  std::string fresh;
  PlainPosition land;
  solver.run([&](ThreadPool& pool) {  // after a renewal, it goes on from the same line
    while (!lines.empty()) {
      solver.budget().tick();
      const std::size_t end = lines.find('\n');
      if (end == std::string_view::npos) throw Message(tr("the last fact is cut off"));
      if (learnLine(pool.mainSearch(), lines.substr(0, end), land)) {
        fresh += lines.substr(0, end + 1);
      }
      lines.remove_prefix(end + 1);
    }
  });
  return fresh;
}

void writeNimbers(Solver& solver, const Write& write) {
  solver.run([&](ThreadPool& pool) {
    Search& search = pool.mainSearch();
    Lines lines(write);
    search.table().entries().forEach([&](Id land) {
      if (!search.table()[land].facts().hasNimber()) return;
      lines.text() += factText(search, land);
      lines.endLine();
    });
    lines.flush();
  });
}

std::string takePaths(Solver& solver) {
  Search& search = solver.pool().mainSearch();
  std::string lines;
  for (const Path& path : solver.pool().takePaths()) {
    for (const auto [land, heap] : path) {
      writePlain(search.convention().unfold(search.table().key(land)), lines);
      lines += ' ' + std::to_string(heap) + ' ';
    }
    lines.back() = '\n';
  }
  return lines;
}

}  // namespace grundy
