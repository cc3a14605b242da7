#include "sprouts/proof/trimmer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <limits>
#include <ranges>
#include <stdexcept>

#include "sprouts/position/notation.h"
#include "sprouts/search/facts.h"

namespace grundy {
namespace {

// A claim about a land rests only on lighter lands, and on replies in the land itself. So going
// from the heaviest to the lightest meets every need before the claim that meets it, and the
// reverse is an order in which to write them.
class Trimmer {
 public:
  explicit Trimmer(ThreadPool& pool)
      : pool_(pool),
        search_(pool.mainSearch()),
        table_(search_.table()),
        convention_(search_.convention()),
        rules_(search_.rules()),
        needs_(search_.budget()),
        partNeeds_(search_.budget()),
        levels_(&search_.budget()),
        claims_(&search_.budget()) {}

  void require(const Theorem& theorem) {
    LandsAndHeap position;
    for (const PlainPosition& summand : convention_.summands(theorem.position)) {
      Sum sum;
      rules_.read(summand, sum);
      needFolded(sum);
      position.heap ^= sum.heap;
      for (const Key key : sum.lands) position.lands.push_back(search_.intern(key));
    }
    if (theorem.statesNimber) {
      for (const Id land : position.lands) needNimber(land);
    } else if (!needWin(position.lands, position.heap)) {
      throw std::logic_error("a theorem is false");
    }
  }

  void trim() {
    for (int weight = static_cast<int>(levels_.size()) - 1; weight >= 0; --weight) {
      const Level& level = levels_[weight];
      for (const Id part : level.parts) provePart(part);
      for (const Id land : level.lands) {
        if (!needOf(land).nimber && !findReplies(land, needOf(land).ruledOut)) needNimber(land);
        if (needOf(land).nimber) proveNimber(land);
        keepRoom();
      }
    }
  }

  void write(Lines& lines) {
    const std::vector<int> numbers = writeClasses(lines);
    std::string& out = lines.text();
    for (const Claim& claim : std::views::reverse(claims_)) {
      search_.budget().tick();
      if (claim.kind == Claim::Kind::Part) {
        const auto [classId, heap] = convention_.parts()[claim.id];
        out += keyOfPart(claim.id).isPendant() ? "pendant " : "tree ";
        writeFolded(convention_.shapes(), keyOfPart(claim.id), numbers, out);
        out += ' ' + std::to_string(numbers[classId]) + ' ' + std::to_string(heap);
      } else {
        out += claim.kind == Claim::Kind::Nimber ? "nimber " : "reply ";
        writeFolded(convention_.shapes(), keyOf(claim.id), numbers, out);
        out += ' ' + std::to_string(claim.nimber);
      }
      if (claim.kind == Claim::Kind::Reply) {
        out += ' ';
        writeMove(convention_.shapes(), keyOf(claim.id), claim.move, out);
      }
      lines.endLine();
    }
  }

 private:
  struct Need {
    bool nimber = false;
    std::uint16_t ruledOut = 0;  // nimbers that the proof must show the land not to have
  };
  struct Level {
    std::pmr::vector<Id> lands;
    std::pmr::vector<Id> parts;
  };
  struct Claim {
    enum class Kind : std::uint8_t { Part, Nimber, Reply };
    Kind kind;
    std::uint8_t nimber;
    Id id;
    Move move;
  };
  struct Reply {
    float cost = std::numeric_limits<float>::infinity();
    Move move;
    std::vector<Id> lands;
    std::vector<Id> folded;
  };

  [[nodiscard]] Key keyOf(Id land) const { return table_.key(land); }
  [[nodiscard]] Key keyOfPart(Id part) const { return Key(convention_.parts().key(part)); }
  [[nodiscard]] Facts factsOf(Id land) const { return table_[land].facts(); }

  Level& levelOf(Key key) {
    while (static_cast<int>(levels_.size()) <= key.weight()) {
      levels_.push_back(
          {std::pmr::vector<Id>(&search_.budget()), std::pmr::vector<Id>(&search_.budget())});
    }
    return levels_[key.weight()];
  }

  Need& needOf(Id land) {
    const std::array key{land};
    const auto list = [&](Id) { levelOf(keyOf(land)).lands.push_back(land); };
    return needs_[needs_.intern(key, hashOf(key), list)];
  }

  [[nodiscard]] bool hasNimberClaim(Id land) const {
    const Id need = needs_.find(std::array{land});
    return need != kNoId && needs_[need].nimber;
  }

  int needNimber(Id land) {
    needOf(land).nimber = true;
    return search_.nimberOf(land);
  }

  // Trimming cannot be resumed, so it makes room before memory runs out: whenever half of what was
  // free is gone.
  void keepRoom() {
    const Budget& budget = search_.budget();
    if (budget.used() < crowdedAt_) return;
    if (crowdedAt_ != 0) pool_.freeStrokes();
    crowdedAt_ = (budget.used() + budget.limit()) / 2 + 2 * Arena::kBlockBytes;
  }

  void needPart(Id part) {
    bool& isNeeded = partNeeds_[partNeeds_.intern(std::array{part})];
    if (isNeeded) return;
    isNeeded = true;
    levelOf(keyOfPart(part)).parts.push_back(part);
  }

  void needFolded(const Sum& sum) {
    for (const Id part : sum.folded) needPart(part);
  }

  // That these lands and this heap do not add to 0; false if they do. One land can do without its
  // nimber.
  bool needWin(std::span<Id> lands, int heap) {
    if (!search_.wins(lands, heap)) return false;
    const auto spared = std::ranges::max_element(lands, {}, [&](Id land) {
      return std::tuple(!factsOf(land).hasNimber(), !hasNimberClaim(land), keyOf(land).weight());
    });
    if (spared == lands.end()) return true;
    for (auto land = lands.begin(); land != lands.end(); ++land) {
      if (land != spared) heap ^= needNimber(*land);
    }
    needOf(*spared).ruledOut |= 1U << heap;
    return true;
  }

  void provePart(Id part) {
    claims_.push_back({Claim::Kind::Part, 0, part, {}});
    Convention::forEachResult(rules_, keyOfPart(part), [&](const Sum& sum) {
      needFolded(sum);
      for (const Key left : sum.lands) {
        const Convention::Premise premise = convention_.premiseOf(left);
        if (premise == Convention::Premise::Class) needPart(convention_.parts().find(left.words()));
        if (premise == Convention::Premise::Nimber) needNimber(search_.intern(left));
      }
    });
  }

  void proveNimber(Id land) {
    const int nimber = factsOf(land).nimber();
    claims_.push_back({Claim::Kind::Nimber, static_cast<std::uint8_t>(nimber), land, {}});
    rules_.anyMove(keyOf(land), [&](const Sum& sum, const Move&) {
      SmallVector<Id, kMaxRegions> lands;
      for (const Key key : sum.lands) lands.push(search_.intern(key));
      needFolded(sum);
      if (needWin(lands, sum.heap ^ nimber)) return false;
      throw conflictOf(land, lands);
    });
    const unsigned smaller = (1U << nimber) - 1;
    if (findReplies(land, smaller)) return;
    const std::string stated = factText(search_, land);
    table_.retract(land);
    if (search_.nimberOf(land) != nimber) throw Conflict::between(stated, factText(search_, land));
    if (!findReplies(land, smaller)) throw std::logic_error("a proved move is missing");
  }

  // A land has a move to some others, and their nimbers add to its own.
  [[nodiscard]] Conflict conflictOf(Id land, std::span<const Id> left) const {
    const std::string fact = factText(search_, land);
    if (left.empty()) return Conflict::withMove(fact);
    std::string others;
    for (const Id other : left) others += '"' + factText(search_, other) + "\", ";
    others.resize(others.size() - 2);
    return Conflict(tr("\"{fact}\" and {others}, a move from there to the same nimber"),
                    {{"fact", fact}, {"others", others}});
  }

  // Claims a move to each nimber of a set; or none, and returns false, if one has no known move.
  bool findReplies(Id land, unsigned nimbers) {
    std::array<Reply, kNimbers> replies;
    unsigned found = 0;
    unsigned free = 0;  // those whose reply needs no new claim
    const auto consider = [&](const Sum& sum, const Move& move) {
      SmallVector<Id, kMaxRegions> lands;
      int nimber = sum.heap;
      float cost = 0;
      for (const Key key : sum.lands) {
        const Id child = table_.entries().find(key.words());
        if (child == kNoId || !factsOf(child).hasNimber()) return false;
        lands.push(child);
        nimber ^= factsOf(child).nimber();
        if (!hasNimberClaim(child)) cost += table_.estimator().of(key).cost;
      }
      if ((nimbers >> nimber & 1) == 0 || cost >= replies[nimber].cost) return false;
      replies[nimber] = {
          cost, move, {lands.begin(), lands.end()}, {sum.folded.begin(), sum.folded.end()}};
      found |= 1U << nimber;
      if (cost == 0) free |= 1U << nimber;
      if (free == nimbers) rules_.makeKiller(keyOf(land), move);
      return free == nimbers;
    };
    if (nimbers != 0) rules_.anyMove(keyOf(land), consider);
    if (found != nimbers) return false;
    for (; found != 0; found &= found - 1) {
      const auto nimber = static_cast<std::uint8_t>(std::countr_zero(found));
      claims_.push_back({Claim::Kind::Reply, nimber, land, replies[nimber].move});
      for (const Id child : replies[nimber].lands) needNimber(child);
      for (const Id part : replies[nimber].folded) needPart(part);
    }
    return true;
  }

  // Defines the classes that the parts lead to, and returns their numbers in the certificate.
  std::vector<int> writeClasses(Lines& lines) const {
    const Classes& classes = convention_.classes();
    std::vector<bool> isNeeded(classes.size());
    for (const Level& level : levels_) {
      for (const Id part : level.parts) isNeeded[convention_.parts()[part].classId] = true;
    }
    for (int c = classes.size() - 1; c > 0; --c) {
      for (const Option option : classes[c].options) {
        if (isNeeded[c] && option.classId > 0) isNeeded[option.classId] = true;
      }
    }
    std::vector<int> numbers(classes.size());
    int count = 0;
    for (int c = 1; c < classes.size(); ++c) {
      if (!isNeeded[c]) continue;
      numbers[c] = ++count;
      lines.text() += "class " + std::to_string(count) + ' ' + std::to_string(classes[c].rest);
      for (const auto [next, heap] : classes[c].options) {
        lines.text() += next == Option::kPortUsed ? " -" : ' ' + std::to_string(numbers[next]);
        lines.text() += ':' + std::to_string(heap);
      }
      lines.endLine();
    }
    return numbers;
  }

  ThreadPool& pool_;
  Search& search_;
  TranspositionTable& table_;
  Convention& convention_;
  Rules& rules_;
  HashMap<Need> needs_;
  HashMap<bool> partNeeds_;
  std::pmr::vector<Level> levels_;  // by weight
  std::pmr::deque<Claim> claims_;
  std::size_t crowdedAt_ = 0;
};

}  // namespace

// The trimmer cannot be resumed, but it writes nothing until it has all that it needs. So after a
// renewal it can start again.
void writeProof(Solver& solver, std::span<const Theorem> theorems, const Write& write) {
  solver.run([&](ThreadPool& pool) {
    if (solver.budget().used() > solver.budget().limit() / 2) pool.freeStrokes();
    Trimmer trimmer(pool);
    for (const Theorem& theorem : theorems) trimmer.require(theorem);
    trimmer.trim();
    Lines lines(write);
    trimmer.write(lines);
    lines.flush();
  });
}

}  // namespace grundy
