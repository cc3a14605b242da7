// Misère play: who cannot move wins. Light lands are folded into reduced game trees.
//
// Nimbers do not add here, so all the lands of a position stay together under one key. Its number
// is the misère nimber: 1 if there is no move, and otherwise the mex of its options' numbers. A
// heap of 1 flips the last bit of that, and two such heaps cancel. So the search works as in normal
// play, on one "land" beside a heap of 0 or 1.
//
// A pendant is folded only if all that it can ever split off plays like a heap of 0 or 1.
#pragma once

#include <optional>
#include <vector>

#include "sprouts/reduce/convention.h"
#include "values/misere/trees.h"

namespace grundy {

class MiserePlay final : public Convention {
 public:
  MiserePlay(Budget& budget, Folding folding, Shapes::Rate rate);

  [[nodiscard]] std::vector<PlainPosition> summands(const PlainPosition& position) const override {
    return {relettered(position)};
  }
  void reduce(Reducer& reducer, Board& board, Sum& sum) override;

  // A move in a light land leaves only tokens, and one token is its own class.
  [[nodiscard]] Premise premiseOf(Key left) const override {
    return left.isPendant() || left.size() > 1 ? Premise::Class : Premise::None;
  }

 private:
  Option valueOf(Reducer& reducer, const Sum& sum) override;
  // The two make up a whole land, which may be folded as a tree.
  std::optional<int> heapOfPair(int /*a*/, int /*b*/) override { return {}; }
  Id addPart(Reducer& reducer, Key part) override;

  misere::Trees trees_;  // used only under `record`, so by one thread at a time
  Shape* lonePort_;      // with a token for its port, it stands for a tree
};

}  // namespace grundy
