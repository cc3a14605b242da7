// Normal play: who cannot move loses. The nimbers of lands add, and light pendants are folded.
//
// A pendant is all that hangs on one spot, its port. The rest of its land can tell only two things
// about it: the nimber left when the port is used, and its options. Pendants that play alike in any
// surroundings, up to a nim heap, share a class. docs/certificates.md proves the test for that.
#pragma once

#include <vector>

#include "sprouts/reduce/convention.h"

namespace grundy {

class NormalPlay final : public Convention {
 public:
  NormalPlay(Budget& budget, int foldedWeight, Shapes::Rate rate);

  [[nodiscard]] std::vector<PlainPosition> summands(const PlainPosition& position) const override {
    return landsOf(position);
  }
  void reduce(Reducer& reducer, Board& board, Sum& sum) override;

  [[nodiscard]] const char* partName() const override { return "pendant"; }
  [[nodiscard]] std::optional<int> statedRest(int classId) const override {
    return classes()[classId].rest;
  }
  void forEachResult(Rules& rules, Key part,
                     const std::function<void(const Sum&)>& visit) const override;
  [[nodiscard]] Premise premiseOf(Key left) const override {
    return left.isPendant() ? Premise::Class : Premise::Nimber;
  }

 private:
  struct Pendant {
    int rest = 0;  // the nimber left when the port is used from outside
    std::vector<Option> options;
  };

  RegionSet foldLeaves(Reducer& reducer, Board& board, Letters& bridges, Sum& sum);
  int nimberOfPair(int a, int b);
  Id addPart(Reducer& reducer, Key part) override;
  Option valueOf(Reducer& reducer, const Sum& sum);
  Option classify(const Pendant& pendant, Id part);

  HashMap<int> pairs_;
};

}  // namespace grundy
