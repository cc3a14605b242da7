#include "sprouts/reduce/convention.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "sprouts/position/layout.h"

namespace grundy {
namespace {

// Writes out a land, and then the model of each token that it meets on the way.
class Unfolding {
 public:
  Unfolding(const Convention& convention, const Shapes& shapes)
      : convention_(convention), shapes_(shapes) {}

  PlainPosition of(Key land) {
    pending_.push_back({land, kDead});
    for (std::size_t next = 0; next < pending_.size(); ++next) {  // NOLINT(modernize-loop-convert)
      const Part part = pending_[next];                           // a copy, as the list grows
      std::array<Token, kOpenPort + 1> ports{};
      ports[kOpenPort] = part.port;
      for (const Region& region : part.key.regions(shapes_)) add(region, ports);
    }
    return std::move(position_);
  }

 private:
  struct Part {
    Key key;
    Token port;  // the letter on which it hangs, if it is a pendant
  };

  void add(const Region& region, std::span<Token> ports) {
    const Token firstTwice = kLetter + region.shape->ports;
    const Token firstFresh = unused_;
    unused_ += std::ranges::count_if(region.shape->text, isLetter) / 2;
    PlainRegion plain{region.spots, {}};
    plain.tokens.reserve(region.shape->text.size());
    for (const Token token : region.shape->draft()) {
      if (token > kTwo) {
        const Id model = convention_.classes()[static_cast<int>(token - kTwo)].model;
        const Key key(convention_.parts().key(model));
        pending_.push_back({key, unused_});
        if (!key.isPendant()) return;  // a tree hangs on nothing, and its region was only its token
        plain.tokens.push_back(unused_++);
      } else if (!isLetter(token)) {
        plain.tokens.push_back(token);
      } else if (token >= firstTwice) {
        plain.tokens.push_back(firstFresh + (token - firstTwice));
      } else {
        Token& port = ports[region.letters[token - kLetter]];
        if (port == kEnd) port = unused_++;
        plain.tokens.push_back(port);
      }
    }
    position_.push_back(std::move(plain));
  }

  const Convention& convention_;
  const Shapes& shapes_;
  std::vector<Part> pending_;
  PlainPosition position_;
  Token unused_ = kLetter;
};

}  // namespace

Convention::Convention(Budget& budget, int foldedWeight, Shapes::Rate rate)
    : foldedWeight_(foldedWeight),
      classes_(budget),
      shapes_(budget, classes_, std::move(rate)),
      parts_(budget) {}

PlainPosition Convention::unfold(Key land) const { return Unfolding(*this, shapes_).of(land); }

void Convention::forEachResult(Rules& rules, Key part,
                               const std::function<void(const Sum&)>& visit) const {
  rules.anyMove(part, [&](const Sum& sum, const Move&) {
    visit(sum);
    return false;
  });
}

// Most parts are one region, and for those the shape keeps the id, which saves making a key.
Id Convention::partOf(Reducer& reducer, const Regions& regions, RegionSet part) {
  const Region& first = regions[std::countr_zero(part)];
  const bool isCached = isSingle(part) && first.spots < std::ssize(first.shape->folded);
  if (isCached) {
    if (const Id known = first.shape->folded[first.spots]) return known;
  }
  std::array<Word, Key::kMaxWords> memory;
  const Key key = Key::write(regions, part, memory.data());
  Id id = parts_.find(key.words());
  if (id == kNoId) id = addPart(reducer, key);
  if (isCached) first.shape->folded[first.spots] = id;
  return id;
}

Option Convention::optionOf(Reducer& reducer, Key part) {
  const Regions regions = part.regions(shapes_);
  return parts_[partOf(reducer, regions, bit(regions.size()) - 1)];
}

Id Convention::record(Key part, const std::function<Option(Id)>& classify) {
  return parts_.intern(part.words(), hashOf(part.words()),
                       [&](Id added) { parts_[added] = classify(added); });
}

Reducer::Reducer(Budget& budget, Convention& convention, Oracle oracle, std::size_t killerSlots)
    : rules(
          budget, convention.shapes(),
          [this, &convention](Board& board, Sum& sum) { convention.reduce(*this, board, sum); },
          convention.foldedWeight(), killerSlots),
      nimberOf(std::move(oracle)) {}

}  // namespace grundy
