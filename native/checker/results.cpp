#include "results.h"

#include <algorithm>
#include <set>

namespace checker {
namespace {

constexpr std::size_t kMostKept = std::size_t{1} << 18;

}  // namespace

const Land& Results::begin(const Position& land) {
  if (shapes_.prune() || kept_ > kMostKept) {
    byRegion_.clear();
    kept_ = 0;
  }
  land_ = &land;
  before_.clear();
  for (const Region& region : land) before_.push_back(shapes_.of(region));
  return before_;
}

void Results::ofMove(const Move& move, const Visit& visit) {
  require(move.region >= 1 && move.region <= std::ssize(*land_),
          tr("the move is illegal: there is no such region"));
  rename(move.region);
  apply(move, resultOf(move), visit);
}

// A new list is visited as it is made, so that a false claim fails however many moves it has.
void Results::ofEachMove(const Visit& visit) {
  for (int number = 1; number <= std::ssize(*land_); ++number) {
    rename(number);
    Text key = region_.walks + static_cast<Corner>(region_.spots);
    if (const auto known = byRegion_.find(key); known != byRegion_.end()) {
      for (auto& [move, result] : known->second) {
        move.region = number;
        apply(move, result, visit);
      }
      continue;
    }
    List list;
    std::set<Result> met;
    forEachMove(region_, number, classes_, [&](const Move& move) {
      const auto [result, isNew] = met.insert(resultOf(move));
      if (!isNew) return;
      apply(move, *result, visit);
      list.emplace_back(move, *result);
    });
    kept_ += 1 + list.size();
    byRegion_.emplace(std::move(key), std::move(list));
  }
}

void Results::rename(int number) {
  region_ = (*land_)[number - 1];
  letters_.clear();
  for (Corner& corner : region_.walks) {
    if (isLetter(corner)) corner = letter(kMadeLetters + numberOf(corner, letters_));
  }
}

Results::Result Results::resultOf(const Move& move) {
  play(region_, move, classes_, played_);
  Result result{{shapes_.of(played_.sides[0])}, played_.used, played_.heap};
  if (move.kind == Move::Kind::Split) result.sides[1] = shapes_.of(played_.sides[1]);
  std::ranges::sort(result.sides);
  return result;
}

void Results::apply(const Move& move, const Result& result, const Visit& visit) {
  const auto inLand = [&](Port port) {
    const int number = (port - static_cast<int>(letter(kMadeLetters))) / 2;
    return number < 0 ? port : letters_[number];
  };
  after_.clear();
  for (int other = 0; other < std::ssize(before_); ++other) {
    if (other == move.region - 1) continue;
    Placed& region = after_.emplace_back(before_[other]);
    for (const Port port : result.used) shapes_.replace(region, inLand(port), kNothing);
  }
  for (const Placed& side : result.sides) {
    if (side.shape == nullptr) continue;
    for (Port& port : after_.emplace_back(side).ports) port = inLand(port);
  }
  visit(move, after_, result.heap);
}

}  // namespace checker
