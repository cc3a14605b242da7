// The play convention, normal or misère: the one place where the two differ.
//
// A convention says which parts of a position are independent, and replaces each light part by a
// token of its class, so that many lands get one key. Above this folder, a position is just some
// lands beside a nim heap, and the player to move loses if their numbers add to 0.
//
// Both conventions fold pendants. A pendant is all that hangs on one spot, its port. The rest of
// its land can tell only two things about it: the heap left when the port is used, and its options.
// Pendants that play alike in any surroundings, up to a nim heap, share a class.
// docs/certificates.md proves the test for that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "sprouts/position/folding.h"
#include "sprouts/position/plain.h"
#include "sprouts/position/rules.h"
#include "sprouts/position/shape.h"
#include "support/budget.h"
#include "support/hash_map.h"
#include "values/classes.h"

namespace grundy {

struct Reducer;

// All threads share one, and with it all that is worked out about shapes and light parts.
class Convention {
 public:
  // What the claim that a part has its class needs to know of a land that a move leaves.
  enum class Premise : std::uint8_t { None, Class, Nimber };

  Convention(Budget& budget, Folding folding, Shapes::Rate rate);
  Convention(const Convention&) = delete;
  Convention& operator=(const Convention&) = delete;
  virtual ~Convention() = default;

  // The parts of a position whose numbers add, each relettered.
  [[nodiscard]] virtual std::vector<PlainPosition> summands(
      const PlainPosition& position) const = 0;
  // Folds what is light on a board, and adds all that is left to a sum.
  virtual void reduce(Reducer& reducer, Board& board, Sum& sum) = 0;
  // The reverse: a plain position of the same value, in which each token is its class's model.
  [[nodiscard]] PlainPosition unfold(Key land) const;

  // For certificates: visits the sums by which a part's class was found.
  static void forEachResult(Rules& rules, Key part, const std::function<void(const Sum&)>& visit);
  [[nodiscard]] virtual Premise premiseOf(Key left) const = 0;

  Shapes& shapes() { return shapes_; }
  [[nodiscard]] const Classes& classes() const { return classes_; }
  // By the key of each part that has been folded: the class and heap that it plays like.
  [[nodiscard]] const HashMap<Option>& parts() const { return parts_; }

  [[nodiscard]] Folding folding() const { return folding_; }

 protected:
  // In place of the class of a pendant that cannot be folded.
  static constexpr int kNoClass = -2;

  // Folds the light pendants that hang on these bridges, and returns their regions.
  RegionSet foldPendants(Reducer& reducer, Board& board, Letters bridges, Sum& sum);
  // The id in `parts` of some regions. They are classified if they are new.
  Id partOf(Reducer& reducer, const Regions& regions, RegionSet part);
  // What a whole key plays like.
  Option optionOf(Reducer& reducer, Key part);

  // What a move in a pendant has left: the class on the port, and the heap that all else plays
  // like.
  virtual Option valueOf(Reducer& reducer, const Sum& sum) = 0;
  // The heap that two classes play like when they share their port. With none, neither is folded.
  virtual std::optional<int> heapOfPair(int a, int b) = 0;

  // Works out a new part's options, and then calls `record`. This one does it for a pendant.
  virtual Id addPart(Reducer& reducer, Key part);
  // Adds a part to `parts`. One thread at a time runs `classify`, which is given the part's id and
  // may add a class.
  Id record(Key part, const std::function<Option(Id)>& classify);
  Classes& classesToAddTo() { return classes_; }

 private:
  RegionSet foldLeaves(Reducer& reducer, Board& board, Letters& bridges, Sum& sum);
  Option classify(int rest, std::span<const Option> options, Id pendant);

  Folding folding_;
  Classes classes_;
  std::pmr::vector<int> pendantClasses_;  // used only under `record`
  Shapes shapes_;
  HashMap<Option> parts_;
};

// One thread's rules, under a convention.
struct Reducer {
  using Oracle = std::function<int(Key)>;

  // Classifying a part may take the nimbers of small lands, which the oracle supplies.
  Reducer(Budget& budget, Convention& convention, Oracle oracle, std::size_t killerSlots);
  Reducer(const Reducer&) = delete;
  Reducer& operator=(const Reducer&) = delete;
  ~Reducer() = default;

  Rules rules;
  Oracle nimberOf;
};

}  // namespace grundy
