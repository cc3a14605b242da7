#include "claims.h"

#include <algorithm>
#include <set>

namespace checker {
namespace {

constexpr int kDeepestClass = 100;

// The kinds of claim in the ledger. A reply to nimber n is of the kind kReply + n.
constexpr int kFolded = -2;
constexpr int kNimber = -1;
constexpr int kReply = 0;

int livesOf(const Land& land) {
  int lives = 0;
  for (const Placed& region : land) lives += region.lives();
  return lives;
}

int mex(const std::set<int>& values) {
  int least = 0;
  while (values.contains(least)) ++least;
  return least;
}

}  // namespace

void Claims::defineClass(const Claim& claim) {
  const char* const fault =
      tr("classes must count up from 1, and their options lead to earlier ones");
  require(claim.number(1) == std::ssize(classes), fault);
  const bool hasRest = claim.words.at(2).find(':') == std::string::npos;
  Class defined{hasRest ? claim.number(2) : 0, {}};
  std::set<int> values;
  for (std::size_t i = hasRest ? 3 : 2; i < claim.words.size(); ++i) {
    const std::string& word = claim.words[i];
    const int next = word[0] == '-' ? kPortUsed : std::stoi(word);
    const int heap = std::stoi(word.substr(word.find(':') + 1));
    require(next < std::ssize(classes), fault);
    defined.options.emplace_back(next, heap);
    defined.depth = std::max(defined.depth, classes[std::max(next, 0)].depth + 1);
    values.insert(classes[std::max(next, 0)].value ^ heap);
  }
  require(defined.depth <= kDeepestClass, tr("the class is nested too deeply"));
  defined.value = mex(values);
  classes.push_back(std::move(defined));
}

void Claims::add(const Claim& claim) {
  const std::string& kind = claim.words[0];
  if (kind == "nimber") ledger.add(kNimber, claim.key, {claim.line, claim.number(2), 0});
  if (kind == "reply") ledger.add(kReply + claim.number(2), claim.key, {claim.line, 0, 0});
  if (kind != "pendant" && kind != "tree") return;
  ledger.add(kFolded, claim.key, {claim.line, claim.number(2), claim.number(3)});
  int& largest = kind == "tree" ? largestTree : largestPendant;
  largest = std::max(largest, claim.lives);
}

void Verifier::read(Claim& claim) {
  const std::string& kind = claim.words.at(0);
  const std::string& text = claim.words.at(1);
  require(kind != "class", tr("the classes must come before all other claims"));
  require(std::ranges::count(text, '@') == (kind == "pendant" ? 1 : 0),
          tr("a pendant has one @, and no other land has any"));
  require(kind != "theorem" || text.find('<') == std::string::npos,
          tr("a theorem is about a plain position, with no class in it"));
  claim.land = parse(text, claims_.classes.size());
  if (kind == "theorem") return;
  regions_ = results_.begin(claim.land);
  claim.lives = livesOf(regions_);
  if (!claims_.isMisere) return writer_.write(regions_, claim.key);
  require(std::ranges::none_of(regions_, &Placed::isDead), tr("it has a dead region"));
  layout_.findLands(regions_);
  keyCount_ = 0;
  for (int land = 0; land < layout_.lands; ++land) addKey(land);
  claim.key = wholeKey();
}

const Entry* Verifier::above(int kind, const std::string& key) const {
  return claims_.ledger.above(line_, kind, key);
}

// The claim above that folds `part_`; null if there is none.
const Entry* Verifier::classOfPart() {
  if (const Entry* entry = recall_.find(part_)) return entry->line < line_ ? entry : nullptr;
  writer_.write(part_, key_);
  const Entry* entry = above(kFolded, key_);
  if (entry != nullptr) recall_.keep(*entry);
  return entry;
}

void Verifier::verify(const Claim& claim) {
  line_ = claim.line;
  const auto& words = claim.words;
  const Land& land = results_.begin(claim.land);
  if (words[0] == "pendant" || words[0] == "tree") {
    verifyFolded(claim, claim.number(2), claim.number(3));
  } else if (words[0] == "nimber") {
    verifyNimber(claim, claim.number(2));
  } else if (words[0] == "reply") {
    using enum Move::Kind;
    const Move::Kind kind = words.at(3) == "join" ? Join : words[3] == "split" ? Split : Inside;
    Move move{kind, claim.number(4), claim.number(5), claim.number(6)};
    if (kind == Split) move.spots = claim.number(7);
    for (std::size_t i = 8; i < words.size(); ++i) move.boundaries.push_back(claim.number(i));
    results_.ofMove(move, [&](const Move&, Land& after, int heap) {
      requireNimber(settle(after, heap), claim.number(2));
    });
  } else if (Land whole = land; words.at(2) == "win") {
    require(differs(settle(whole, 0), 0), tr("no claim above shows a winning move"));
  } else {
    requireNimber(settle(whole, 0), words[2] == "loss" ? 0 : claim.number(3));
  }
}

void Verifier::verifyNimber(const Claim& claim, int nimber) {
  for (int smaller = 0; smaller < nimber; ++smaller) {
    if (differs({{&claim.key, 1}, 0}, smaller)) continue;
    throw Rejected(tr("no claim above shows a move to nimber {nimber}"),
                   {{"nimber", std::to_string(smaller)}});
  }
  results_.ofEachMove([&](const Move& move, Land& after, int heap) {
    if (differs(settle(after, heap), nimber)) return;
    throw Rejected(tr("no claim above answers the move '{move}'"), {{"move", move.text()}});
  });
}

void Verifier::verifyFolded(const Claim& claim, int number, int heap) {
  const Classes& classes = claims_.classes;
  require(number < std::ssize(classes), tr("its class is not defined"));
  const bool isTree = claim.words[0] == "tree";
  if (!isTree) {
    Land cut;
    for (Region region : claim.land) {
      std::erase(region.walks, kOpen);
      cut.push_back(shapes_.of(region));
    }
    require(optionOfPendant(cut, 0).second == (classes[number].rest ^ heap),
            tr("the nimber left when its port is used is not that of the class"));
  }
  std::set<Option> options;
  results_.ofEachMove([&](const Move&, Land& after, int beside) {
    options.insert(isTree ? optionOfTree(after, beside) : optionOfPendant(after, beside));
  });
  const char* const lack = tr("it lacks an option of the class, or of the heap");
  std::set<Option> needed;
  for (const auto& [next, beside] : classes[number].options) needed.emplace(next, beside ^ heap);
  require(std::ranges::includes(options, needed), lack);
  for (int smaller = 0; smaller < heap; ++smaller)
    require(options.contains({number, smaller}), lack);
  for (const auto& [next, beside] : options) {
    const bool isReversible =
        next != kPortUsed &&
        std::ranges::count(classes[next].options, Option{number, beside ^ heap}) > 0;
    require(needed.contains({next, beside}) || isReversible || (next == number && beside != heap),
            tr("it has an option that the class cannot answer"));
  }
  const auto isLost = [&](Option option) { return classes[option.first].value == option.second; };
  require(!isTree || number != 0 || heap != 0 || std::ranges::any_of(options, isLost),
          tr("it is lost in misere play, and a game with no move is won"));
}

const Entry& Verifier::foldOf(const std::string& key) const {
  const Entry* entry = above(kFolded, key);
  require(entry != nullptr, tr("no claim above gives the class of a part that it leads to"));
  return *entry;
}

// What is left of a pendant: a class, or kPortUsed; and the heap that all else plays like.
Option Verifier::optionOfPendant(Land& after, int heap) {
  const auto isOpen = [](const Placed& region) { return holds(region.shape->walks, kOpen); };
  int number = std::ranges::any_of(after, isOpen) ? 0 : kPortUsed;
  heap = foldPendants(after, heap);
  for (int land = 0; land < layout_.lands; ++land) {
    const std::string& key = addKey(land);
    if (std::ranges::any_of(part_, isOpen)) {
      const Entry& entry = foldOf(key);
      number = entry.number;
      heap ^= entry.heap;
    } else if (claims_.isMisere) {
      const Entry& entry = foldOf(key);
      require(entry.number == 0, tr("it splits off a land that is not a heap of 0 or 1"));
      heap ^= entry.heap;
    } else {
      heap ^= nimberOf(key);
    }
  }
  return {number, heap};
}

Option Verifier::optionOfTree(Land& after, int heap) {
  heap = foldPendants(after, heap);
  const int lone = foldTrees(heap);
  if (keyCount_ == 0 || lone != 0) return {lone, heap};
  const Entry& entry = foldOf(wholeKey());
  return {entry.number, heap ^ entry.heap};
}

int Verifier::nimberOf(const std::string& key) const {
  const Entry* entry = above(kNimber, key);
  require(entry != nullptr, tr("no claim above gives the nimber of a land that it leads to"));
  return entry->number;
}

void Verifier::requireNimber(const Sum& sum, int nimber) const {
  int total = sum.heap;
  for (const std::string& key : sum.keys) total ^= nimberOf(key);
  if (total == nimber) return;
  throw Rejected(tr("the claims above give the nimber {found}, not {claimed}"),
                 {{"found", std::to_string(total)}, {"claimed", std::to_string(nimber)}});
}

// Whether the claims above show that a sum does not have a nimber.
bool Verifier::differs(const Sum& sum, int nimber) const {
  int heap = sum.heap;
  const std::string* unknown = nullptr;
  for (const std::string& key : sum.keys) {
    if (const Entry* entry = above(kNimber, key)) {
      heap ^= entry->number;
    } else if (std::exchange(unknown, &key) != nullptr) {
      return false;
    }
  }
  if (unknown == nullptr) return heap != nimber;
  return above(kReply + (heap ^ nimber), *unknown) != nullptr;
}

Verifier::Sum Verifier::settle(Land& after, int heap) {
  heap = foldPendants(after, heap);
  if (claims_.isMisere) {
    foldTrees(heap);
    return keyCount_ == 0 ? Sum{{}, heap ^ 1} : Sum{{&wholeKey(), 1}, heap};
  }
  for (int land = 0; land < layout_.lands; ++land) addKey(land);
  return {std::span(keys_).first(keyCount_), heap};
}

// Takes over the regions of a position, and drops the dead ones.
void Verifier::keepAlive(Land& regions) {
  regions_.swap(regions);
  keyCount_ = 0;
  Ports lost;
  std::erase_if(regions_, [&](const Placed& region) {
    if (region.isDead()) lost += region.ports;
    return region.isDead();
  });
  for (const Port port : lost) {
    for (Placed& region : regions_) shapes_.replace(region, port, kTwo);
  }
  layout_.findLands(regions_);
}

// Takes a position as far as its lands, which are then in `layout_`, and returns its heap.
int Verifier::foldPendants(Land& after, int heap) {
  keepAlive(after);
  while (claims_.largestPendant > 0 && foldLeaves(heap)) layout_.findLands(regions_);
  return heap;
}

// Folds, all at once, the leaves that are claimed above; and says if there was any.
bool Verifier::foldLeaves(int& heap) {
  folds_.clear();
  layout_.findLeaves();
  for (const auto [bridge, block] : layout_.leaves) {
    choose(regions_, layout_.blockOf, block, part_);
    if (livesOf(part_) > claims_.largestPendant) continue;
    for (Placed& region : part_) shapes_.replace(region, bridge, kOpen);
    const Entry* entry = classOfPart();
    if (entry == nullptr) continue;
    require(entry->number < std::ssize(claims_.classes), tr("a pendant's class is not defined"));
    const auto other = std::ranges::find(folds_, bridge, &Fold::bridge);
    if (other != folds_.end() && claims_.isMisere) {
      folds_.erase(other);
      continue;
    }
    if (other != folds_.end()) heap ^= nimberOfPair(entry->number, other->number);
    folds_.push_back({bridge, block, entry->number, entry->heap});
  }
  for (int i = static_cast<int>(regions_.size()) - 1; i >= 0; --i) {
    const bool isFolded = std::ranges::count(folds_, layout_.blockOf[i], &Fold::block) > 0;
    if (isFolded) regions_.erase(regions_.begin() + i);
  }
  for (const Fold& fold : folds_) {
    heap ^= fold.heap;
    for (Placed& region : regions_) shapes_.replace(region, fold.bridge, token(fold.number));
  }
  return !folds_.empty();
}

// Adds the keys of the lands, where each that has a tree above is replaced by its token. If just
// one token is left, it returns its class; and otherwise 0.
int Verifier::foldTrees(int& heap) {
  int lone = 0;
  for (int land = 0; land < layout_.lands; ++land) {
    choose(regions_, layout_.landOf, land, part_);
    const Entry* entry = livesOf(part_) <= claims_.largestTree ? classOfPart() : nullptr;
    if (entry == nullptr) {
      writer_.write(part_, nextKey());
      lone = part_.size() == 1 ? part_[0].loneClass() : 0;
      continue;
    }
    require(entry->number < std::ssize(claims_.classes), tr("a tree's class is not defined"));
    heap ^= entry->heap;
    if (entry->number == 0) continue;
    lone = entry->number;
    KeyWriter::writeToken(lone, nextKey());
  }
  return keyCount_ == 1 ? lone : 0;
}

// Adds the key of one of the layout's lands, whose regions are then in `part_`.
std::string& Verifier::addKey(int land) {
  choose(regions_, layout_.landOf, land, part_);
  std::string& key = nextKey();
  writer_.write(part_, key);
  return key;
}

std::string& Verifier::nextKey() {
  if (keyCount_ == keys_.size()) keys_.emplace_back();
  return keys_[keyCount_++];
}

// The key of all the lands that have been added. No one land's key begins with kEnd.
const std::string& Verifier::wholeKey() {
  const std::span keys = std::span(keys_).first(keyCount_);
  if (keys.size() == 1) return keys[0];
  std::ranges::sort(keys);
  key_.assign(1, kEnd);
  for (const std::string& key : keys) {
    addNumber(key.size(), key_);
    key_ += key;
  }
  return key_;
}

// The nimber of two classes that share their port, from their definitions alone.
int Verifier::nimberOfPair(int a, int b) {
  if (const auto known = pairs_.find({a, b}); known != pairs_.end()) return known->second;
  std::set<int> reached;
  for (const auto& [mover, other] : {std::pair(a, b), std::pair(b, a)}) {
    for (const auto& [next, heap] : claims_.classes[mover].options) {
      reached.insert(heap ^
                     (next == kPortUsed ? claims_.classes[other].rest : nimberOfPair(next, other)));
    }
  }
  return pairs_[{a, b}] = mex(reached);
}

}  // namespace checker
