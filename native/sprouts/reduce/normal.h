// Normal play: who cannot move loses. The nimbers of lands add, so every light pendant has a class.
#pragma once

#include <optional>
#include <vector>

#include "sprouts/reduce/convention.h"

namespace grundy {

class NormalPlay final : public Convention {
 public:
  NormalPlay(Budget& budget, Folding folding, Shapes::Rate rate);

  [[nodiscard]] std::vector<PlainPosition> summands(const PlainPosition& position) const override {
    return landsOf(position);
  }
  void reduce(Reducer& reducer, Board& board, Sum& sum) override;

  [[nodiscard]] Premise premiseOf(Key left) const override {
    return left.isPendant() ? Premise::Class : Premise::Nimber;
  }

 private:
  Option valueOf(Reducer& reducer, const Sum& sum) override;
  std::optional<int> heapOfPair(int a, int b) override { return nimberOfPair(a, b); }
  int nimberOfPair(int a, int b);

  HashMap<int> pairs_;
};

}  // namespace grundy
