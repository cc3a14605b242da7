// Misère play: who cannot move wins. Light lands are folded into reduced game trees.
//
// Nimbers do not add here, so all the lands of a position stay together under one key. Its number
// is the misère nimber: 1 if there is no move, and otherwise the mex of its options' numbers. A
// heap of 1 flips the last bit of that, and two such heaps cancel. So the search works as in normal
// play, on one "land" beside a heap of 0 or 1.
#pragma once

#include <vector>

#include "sprouts/reduce/convention.h"
#include "values/misere/trees.h"

namespace grundy {

class MiserePlay final : public Convention {
 public:
  MiserePlay(Budget& budget, int foldedWeight, Shapes::Rate rate);

  [[nodiscard]] std::vector<PlainPosition> summands(const PlainPosition& position) const override {
    return {relettered(position)};
  }
  void reduce(Reducer& reducer, Board& board, Sum& sum) override;

  [[nodiscard]] const char* partName() const override { return "tree"; }
  [[nodiscard]] std::optional<int> statedRest(int /*classId*/) const override { return {}; }
  // A move in a light land leaves only tokens, and one token is its own class.
  [[nodiscard]] Premise premiseOf(Key left) const override {
    return left.size() > 1 ? Premise::Class : Premise::None;
  }

 private:
  Id addPart(Reducer& reducer, Key part) override;

  misere::Trees trees_;  // used only under `record`, so by one thread at a time
  Shape* lonePort_;      // with a token for its port, it stands for a tree
};

}  // namespace grundy
