#include "sprouts/position/board.h"

#include <algorithm>
#include <utility>

namespace grundy {
namespace {

// A region's place in a key: the least symmetric first, since that one names its ports most surely.
// Two or three ports that may come in any order would be named by chance, so those go last.
std::uint64_t looseness(const Shape& shape) {
  const bool isFree =
      (shape.ports == 2 && shape.symmetries == 2) || (shape.ports == 3 && shape.symmetries == 6);
  return isFree ? 0xFF - shape.ports : shape.symmetries;
}

struct Ranked {
  std::uint64_t rank;
  const Region* region;
};
using Ranking = SmallVector<Ranked, kMaxRegions>;

constexpr int kTieBits = 24;

void sort(Ranking& ranking) {
  for (int i = 1; i < ranking.size(); ++i) {
    const Ranked item = ranking[i];
    int place = i;
    for (; place > 0 && item.rank < ranking[place - 1].rank; --place) {
      ranking[place] = ranking[place - 1];
    }
    ranking[place] = item;
  }
}

// Tells equal regions apart by a hash of their neighbours, and of where they touch them.
void breakTies(Ranking& ranking) {
  const auto endOf = [](const Region& region, int port) {
    return (region.word() + 0x632BE5ABU * region.shape->orbits[port]) * 0x9E3779B1U;
  };
  std::array<Word, kMaxPorts + 1> ends{};
  for (const auto [rank, region] : ranking) {
    for (int i = 0; i < region->shape->ports; ++i) ends[region->letters[i]] += endOf(*region, i);
  }
  for (auto& [rank, region] : ranking) {
    Word hash = 0;
    for (int i = 0; i < region->shape->ports; ++i) {
      const Word both = ends[region->letters[i]];
      hash += (both ^ both >> 15) * 0x85EBCA6BU;
    }
    rank |= hash >> (32 - kTieBits);
  }
  sort(ranking);
}

// Names the letters in the order in which they are met, turning each region to its least reading.
Letter* writeLetters(const Ranking& ranking, Letters open, Letter* out) {
  // Until a letter has a name it is told by its two ends, which sorts it after all names.
  constexpr std::uint16_t kUnnamed = kOpenPort + 1;
  std::array<std::uint16_t, kMaxPorts + 1> codes;
  for (int place = 0; place < ranking.size(); ++place) {
    const Region& region = *ranking[place].region;
    for (int i = 0; i < region.shape->ports; ++i) {
      codes[region.letters[i]] = kUnnamed * (place + 1) + region.shape->orbits[i];
    }
  }
  if (open != 0) codes[std::countr_zero(open)] = kOpenPort;
  std::uint16_t next = 0;
  for (const auto [rank, region] : ranking) {
    const Shape& shape = *region->shape;
    std::array<std::uint16_t, kMaxPorts> values;
    for (int i = 0; i < shape.ports; ++i) values[i] = codes[region->letters[i]];
    for (const Port port : std::span(shape.leastOrder(values.data()), shape.ports)) {
      const bool isNew = values[port] >= kUnnamed;
      const std::uint16_t name = isNew ? next : values[port];
      codes[region->letters[port]] = name;
      *out++ = name;
      next += isNew ? 1 : 0;
    }
  }
  return out;
}

}  // namespace

Regions Key::regions(const Shapes& shapes) const {
  Regions regions;
  const auto* letters = reinterpret_cast<const Letter*>(words_ + 1 + size());
  for (int i = 0; i < size(); ++i) {
    Region region{&shapes[shape(i)], letters, 0, spots(i)};
    for (int port = 0; port < region.shape->ports; ++port) region.mask |= bit(*letters++);
    regions.push(region);
  }
  return regions;
}

Key Key::write(const Regions& regions, RegionSet land, Word* out) {
  Ranking ranking;
  Letters open = 0;
  int weight = 0;
  int ports = 0;
  for (; land != 0; land &= land - 1) {
    const Region& region = regions[std::countr_zero(land)];
    const std::uint64_t rank = looseness(*region.shape) << 32 | region.word();
    ranking.push({rank << kTieBits, &region});
    open ^= region.mask;
    weight += region.weight();
    ports += region.shape->ports;
  }
  sort(ranking);
  const auto isTie = [](Ranked a, Ranked b) { return a.rank == b.rank && a.region->mask != 0; };
  if (ranking.size() > 2 && std::ranges::adjacent_find(ranking, isTie) != ranking.end()) {
    breakTies(ranking);
  }

  const int length = 1 + ranking.size() + (ports + 3) / 4;
  out[length - 1] = 0;
  Word* word = out;
  *word++ = (weight - ports / 2) << 16 | length * kLengthUnit | (open != 0 ? kPendantFlag : 0) |
            ranking.size();
  for (const Ranked item : ranking) *word++ = item.region->word();
  if (ports != 0) writeLetters(ranking, open, reinterpret_cast<Letter*>(word));
  return Key(Words(out, length));
}

bool Key::addSpots(Word* words, int region, int spots) {
  const std::span regions(words + 1, words[0] & 0xFF);
  const auto isTied = [&] { return std::ranges::adjacent_find(regions) != regions.end(); };
  if (isTied()) return false;
  words[0] += 3 * spots * (1 << 16);
  regions[region] += spots;
  return !isTied();
}

void Board::replace(Letter letter, Token token) {
  for (Region& region : regions_) {
    if ((region.mask & bit(letter)) == 0) continue;
    int port = 0;
    while (region.letters[port] != letter) ++port;
    const Edit& edit = shapes_->edit(*region.shape, port, token);
    const int spots = region.spots;
    region = named(edit.shape, edit.sources, region.letters);
    region.spots = spots;
    return;
  }
}

void Board::dropDeadRegions() {
  for (Region& region : regions_) {
    if (region.weight() >= 2) continue;
    const Letters port = region.mask;
    region = {};
    if (port != 0) replace(std::countr_zero(port), kTwo);
  }
}

void Board::simplifyBareRegions() {
  for (Region& region : regions_) {
    if (region.shape != nullptr && region.spots == 0) region.shape = region.shape->bare;
  }
}

}  // namespace grundy
