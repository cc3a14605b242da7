#include "sprouts/reduce/convention.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <utility>

#include "sprouts/position/layout.h"
#include "support/small_vector.h"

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

Convention::Convention(Budget& budget, Folding folding, Shapes::Rate rate)
    : folding_(folding),
      classes_(budget),
      pendantClasses_(1, 0, &budget),
      shapes_(budget, classes_, std::move(rate)),
      parts_(budget) {
  assert(folding.pendant <= kHeaviestPendant);
}

PlainPosition Convention::unfold(Key land) const { return Unfolding(*this, shapes_).of(land); }

void Convention::forEachResult(Rules& rules, Key part,
                               const std::function<void(const Sum&)>& visit) {
  if (part.isPendant()) {
    Sum rest;
    rules.cut(part, rest);
    visit(rest);
  }
  rules.anyMove(part, [&](const Sum& sum, const Move&) {
    visit(sum);
    return false;
  });
}

RegionSet Convention::foldPendants(Reducer& reducer, Board& board, Letters bridges, Sum& sum) {
  RegionSet gone = 0;
  while (bridges != 0) {
    const RegionSet folded = foldLeaves(reducer, board, bridges, sum);
    if (folded == 0) break;
    gone |= folded;
    board.simplifyBareRegions();
  }
  return gone;
}

// Folds, all at once, every light block that hangs on one bridge, and returns their regions. Those
// bridges are taken from the set, and the others stay bridges.
RegionSet Convention::foldLeaves(Reducer& reducer, Board& board, Letters& bridges, Sum& sum) {
  Regions& regions = board.regions();
  struct Leaf {
    RegionSet regions;
    Letter port;
    Option like;
  };
  SmallVector<Leaf, kMaxRegions> leaves;
  for (int i = 0; i < regions.size(); ++i) {
    if (!isSingle(regions[i].mask & bridges) || regions[i].weight() > folding_.pendant) continue;
    const Block block = blockAround(regions, i, bridges);
    if (!isSingle(block.leaving) || block.weight > folding_.pendant) continue;
    const Id part = partOf(reducer, regions, block.regions);
    Leaf leaf{block.regions, static_cast<Letter>(std::countr_zero(block.leaving)), parts_[part]};
    if (leaf.like.classId == kNoClass) continue;
    sum.folded.push(part);
    if (Leaf* other = std::ranges::find(leaves, leaf.port, &Leaf::port); other != leaves.end()) {
      const std::optional<int> heap = heapOfPair(other->like.classId, leaf.like.classId);
      if (!heap) {
        *other = leaves.back();
        leaves.shrink(leaves.size() - 1);
        continue;
      }
      leaf.like.heap ^= *heap;
    }
    leaves.push(leaf);
  }
  RegionSet folded = 0;
  for (const Leaf& leaf : leaves) folded |= leaf.regions;
  for (RegionSet left = folded; left != 0; left &= left - 1) regions[std::countr_zero(left)] = {};
  for (const Leaf& leaf : leaves) {
    sum.heap ^= leaf.like.heap;
    board.replace(leaf.port, kTwo + leaf.like.classId);
    bridges &= ~bit(leaf.port);
  }
  return folded;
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

Id Convention::addPart(Reducer& reducer, Key part) {
  Sum cut;
  reducer.rules.cut(part, cut);
  const Option rest = valueOf(reducer, cut);
  std::vector<Option> options;
  const auto hasNoValue = [&](const Sum& sum, const Move& move) {
    const auto [classId, heap] = valueOf(reducer, sum);
    options.push_back({move.usesOpenPort ? Option::kPortUsed : classId, heap});
    return classId == kNoClass;
  };
  if (rest.classId == kNoClass || reducer.rules.anyMove(part, hasNoValue)) {
    return record(part, [](Id) { return Option{kNoClass, 0}; });
  }
  sortUnique(options);
  return record(part, [&](Id added) { return classify(rest.heap, options, added); });
}

// The first class that it plays like, beside the heap that their rests differ by; or a new one.
Option Convention::classify(int rest, std::span<const Option> options, Id pendant) {
  for (const int classId : pendantClasses_) {
    const Option like{classId, rest ^ classes_[classId].rest};
    if (classes_.playsLike(options, like)) return like;
  }
  pendantClasses_.push_back(classes_.add(rest, options, pendant));
  return {pendantClasses_.back(), 0};
}

Id Convention::record(Key part, const std::function<Option(Id)>& classify) {
  return parts_.intern(part.words(), hashOf(part.words()),
                       [&](Id added) { parts_[added] = classify(added); });
}

Reducer::Reducer(Budget& budget, Convention& convention, Oracle oracle, std::size_t killerSlots)
    : rules(
          budget, convention.shapes(),
          [this, &convention](Board& board, Sum& sum) { convention.reduce(*this, board, sum); },
          convention.folding().heaviest(), killerSlots),
      nimberOf(std::move(oracle)) {}

}  // namespace grundy
