#include "sprouts/position/rules.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "support/message.h"

namespace grundy {
namespace {

bool isReadable(const PlainPosition& position) {
  std::vector<int> seen(kLetter + kMaxLives);
  int halfLives = 0;
  for (const auto& [spots, tokens] : position) {
    if (spots < 0 || spots > kMaxSpots) return false;
    if (!tokens.empty() && tokens.back() != kEnd) return false;
    halfLives += 6 * spots;
    for (const Token token : tokens) {
      if (isLetter(token) && token < seen.size()) {
        ++seen[token];
        ++halfLives;
      } else if (token == kOne || token == kTwo) {
        halfLives += token == kOne ? 4 : 2;
      } else if (token != kEnd) {
        return false;
      }
    }
  }
  const auto isPaired = [](int count) { return count == 0 || count == 2; };
  return halfLives <= 2 * kMaxLives && std::ranges::all_of(seen, isPaired);
}

// A split's deals mostly leave the same lands, but for the untouched spots of its two sides. So one
// deal's keys are turned into the next one's, which costs far less than playing the stroke again.
class Dealer {
 public:
  // Finds the sides in the keys of a deal that has been settled.
  void find(Sum& sum, const Region& from, const Region& to, int foldedWeight) {
    if (from.shape == nullptr || to.shape == nullptr || from.spots < 2 || to.spots < 1) return;
    int matches = 0;
    for (const Key key : sum.lands) {
      Word* words = sum.memory.begin() + (key.words().data() - sum.memory.begin());
      for (int region = 0; region < key.size(); ++region) {
        for (const auto& [side, place] : {std::pair(&from, &from_), std::pair(&to, &to_)}) {
          if (words[1 + region] != side->word()) continue;
          *place = {words, region};
          ++matches;
        }
      }
    }
    // A side that ran out of spots would be simplified, and a light one might be folded.
    if (matches == 2) spare_ = std::min(from.spots - 1, (from.weight() - foldedWeight - 1) / 3);
  }

  // Moves one spot across. If it returns false, the sum is spoilt.
  bool dealNext() {
    return spare_-- > 0 && Key::addSpots(from_.key, from_.region, -1) &&
           Key::addSpots(to_.key, to_.region, 1);
  }

 private:
  struct Place {
    Word* key;
    int region;
  };
  Place from_{};
  Place to_{};
  int spare_ = 0;
};

constexpr int kFullCredit = 1 << 9;
constexpr int kCreditMemory = 4;  // about how many tries count

}  // namespace

Rules::Rules(Budget& budget, Shapes& shapes, Reduce reduce, int foldedWeight,
             std::size_t killerSlots)
    : budget_(&budget),
      shapes_(shapes),
      reduce_(std::move(reduce)),
      foldedWeight_(foldedWeight),
      strokes_(budget, shapes),
      killers_(killerSlots, &budget) {
  assert(std::has_single_bit(killerSlots));
}

void Rules::read(const PlainPosition& position, Sum& sum) {
  // What a user types is refused sooner, in Python, with a better message.
  if (!isReadable(position)) throw Message(tr("not a land that the solver can read"));
  Board board(shapes_, {});
  SmallVector<std::uint16_t, kMaxPorts> met;
  for (const auto& [spots, tokens] : position) {
    Draft draft;
    draft.append(tokens);
    const Outline outline = shapes_.outline(draft);
    SmallVector<Letter, kMaxPorts> names;
    for (const auto letter : outline.letters) {
      names.push(std::ranges::find(met, letter) - met.begin());
      if (names.back() == met.size()) met.push(letter);
    }
    Region region = board.named(outline.shape, outline.shape->orders(), names.begin());
    if (std::popcount(region.mask) != names.size()) {
      throw Message(tr("a letter is on two boundaries of one region"));
    }
    region.spots = spots;
    board.regions().push(region);
  }
  settle(board, sum);
}

void Rules::cut(Key pendant, Sum& sum) {
  Board board(shapes_, pendant.regions(shapes_));
  board.replace(kOpenPort, kDead);
  settle(board, sum);
}

Rules::Killer& Rules::killerOf(const Region& region) {
  const std::size_t slot = 2 * region.shape->number + (region.spots > 0 ? 1 : 0);
  return killers_[slot & (killers_.size() - 1)];
}

bool Rules::anyMove(Key land, const Visit& visit) {
  const Regions regions = land.regions(shapes_);
  Letters all = 0;
  for (const Region& region : regions) all |= region.mask;
  const int letters = std::countr_one(all & ~bit(kOpenPort));

  const auto strokesOf = [&](int r) {
    return strokes_.of(*regions[r].shape, regions[r].spots > 0);
  };
  SmallVector<int, kMaxRegions> order;
  for (int r = 0; r < regions.size(); ++r) order.push(r);

  std::ranges::sort(order, std::greater(),
                    [&](int r) { return std::pair(killerOf(regions[r]).credit, r); });
  std::array<std::uint32_t, kMaxRegions> tried;  // a copy, since a visit may change the killers
  for (const int r : order) {
    const auto strokes = strokesOf(r);
    Killer& killer = killerOf(regions[r]);
    tried[r] = killer.stroke < strokes.size() ? killer.stroke : 0;
    if (strokes.empty()) continue;
    const Move move{.region = r, .stroke = tried[r], .isKiller = true};
    const bool ends = anyDeal(regions, letters, strokes[tried[r]], move, visit);
    killer.credit += ((ends ? kFullCredit : 0) - killer.credit) / kCreditMemory;
    if (ends) return true;
  }

  std::ranges::sort(
      order, {}, [&](int r) { return std::pair(strokesOf(r).size() * (1 + regions[r].spots), r); });
  for (const int r : order) {
    const auto strokes = strokesOf(r);
    for (std::uint32_t i = 0; i < strokes.size(); ++i) {
      if (i != tried[r] && anyDeal(regions, letters, strokes[i], {.region = r, .stroke = i}, visit))
        return true;
    }
  }
  return false;
}

void Rules::makeKiller(Key land, const Move& move) {
  if (move.isKiller) return;
  const Region region{&shapes_[land.shape(move.region)], nullptr, 0, land.spots(move.region)};
  killerOf(region) = {static_cast<std::uint16_t>(move.stroke), kFullCredit / 2};
}

// Plays a stroke with every deal of the untouched spots.
bool Rules::anyDeal(const Regions& land, int letters, const Stroke& stroke, Move move,
                    const Visit& visit) {
  const int region = move.region;
  const int spare = land[region].spots - stroke.usedSpots;
  if (spare < 0) return false;
  if (letters + stroke.newPorts > kMaxPorts) tooLarge();
  SmallVector<Letter, kMaxPorts + 1> known;
  known.append({land[region].letters, land[region].shape->ports});
  for (int i = 0; i < stroke.newPorts; ++i) known.push(letters + i);
  const Letter* names = known.begin();

  move.line = stroke.line;
  const bool splits = stroke.sides[1] != nullptr;
  Board drawn(shapes_, land);
  drawn.regions()[region] = drawn.named(stroke.sides[0], stroke.sources, names);
  if (splits) {
    drawn.regions().push(
        drawn.named(stroke.sides[1], stroke.sources + stroke.sides[0]->ports, names));
  }
  for (const Port port : stroke.usedPorts) {
    if (port == Stroke::kNoPort) break;
    move.usesOpenPort |= names[port] == kOpenPort;
    drawn.replace(names[port], kDead);
  }
  int most = 0;  // of the untouched spots that go to the second side
  if (splits) most = stroke.even ? spare / 2 : spare;
  for (int second = 0; second <= most;) {
    Board board(shapes_, drawn.regions());
    Regions& regions = board.regions();
    regions[region].spots = spare - second;
    if (splits) regions.back().spots = second;
    Sum sum;
    sum.heap = stroke.heap;
    settle(board, sum);
    Dealer dealer;
    if (second < most) dealer.find(sum, regions[region], regions.back(), foldedWeight_);
    do {
      budget_->tick();
      move.spots = stroke.swapped ? second : spare - second;
      if (visit(sum, move)) return true;
    } while (++second <= most && dealer.dealNext());
  }
  return false;
}

void Rules::settle(Board& board, Sum& sum) {
  board.dropDeadRegions();
  board.simplifyBareRegions();
  reduce_(board, sum);
}

}  // namespace grundy
