#include "sprouts/search/facts.h"

#include "sprouts/position/notation.h"

namespace grundy {
namespace {

std::string textOf(const PlainPosition& land, int nimber) {
  std::string text;
  writePlain(land, text);
  text += ' ';
  text += std::to_string(nimber);
  return text;
}

}  // namespace

Conflict Conflict::between(const std::string& fact, const std::string& other) {
  // NOLINTNEXTLINE(modernize-raw-string-literal): scripts/messages reads only plain literals
  return Conflict(tr("\"{fact}\" and \"{other}\""), {{"fact", fact}, {"other", other}});
}

Conflict Conflict::withMove(const std::string& fact) {
  return Conflict(tr("\"{fact}\" and a move from there to the same nimber"), {{"fact", fact}});
}

bool learn(Search& search, const PlainPosition& land, int nimber) {
  search.throwIfOutgrown();  // or a large store would be read whole at each stage of folding
  Sum sum;
  search.rules().read(land, sum);
  if (sum.lands.size() > 1) throw Message(tr("a fact is about one land"));
  if (sum.lands.empty()) {
    if (nimber == sum.heap) return false;
    throw Conflict::between(textOf(land, nimber), textOf(land, sum.heap));
  }
  const int ofFolded = nimber ^ sum.heap;
  const Id id = search.intern(sum.lands[0]);
  const Facts facts = search.table()[id].facts();
  if (facts.is(ofFolded)) return false;
  if (facts.hasNimber()) throw Conflict::between(textOf(land, nimber), factText(search, id));
  if (facts.isSolved(ofFolded)) throw Conflict::withMove(textOf(land, nimber));
  return search.table().assume(id, ofFolded);
}

std::string factText(Search& search, Id land) {
  const TranspositionTable& table = search.table();
  return textOf(search.convention().unfold(table.key(land)), table[land].facts().nimber());
}

}  // namespace grundy
