// A key that two lands share exactly when they are the same.
//
// A tour reads a land boundary by boundary, and the key is the least text of any tour. Every tour's
// text describes the land in full, so equal keys mean equal lands whichever tours are tried.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "land.h"
#include "region.h"

namespace checker {

// One for each thread. It keeps its room from one land to the next.
class KeyWriter {
 public:
  void write(const Land& land, std::string& key);
  // The same, for a region that is the token of a class and nothing else.
  static void writeToken(int number, std::string& key);

 private:
  // One way of reading the land, as far as it has got.
  struct Tour {
    Ports named;                                      // the ports met, in order
    Ports leadsTo;                                    // for each, the region beyond it
    std::string isAhead;                              // by region: whether it has not been entered
    std::vector<std::pair<int, const Walk*>> unread;  // a stack: those left, each with its region
  };

  // The reading of one more boundary. It enters the region if it has a view.
  struct Step {
    std::size_t tour;
    int region;
    const std::vector<Walk>* view;
    const Walk* walk;
    const Ports* order;
  };

  void rankRegions();
  void offer(std::size_t tour);
  void enter(std::size_t tour, int region, Port port);
  void weigh(Step step);
  void take(const Step& step, Tour& tour) const;
  void takeBestSteps();
  void dropAlike();

  const Land* land_ = nullptr;
  std::vector<Port> ranks_;  // by region: how many have a lesser code
  Sides sides_;
  std::vector<Tour> tours_;  // of which the first `count_` are in use
  std::vector<Tour> next_;
  std::size_t count_ = 0;
  std::pair<int, Port> leastHead_;  // the text of the best steps: their region and boundary,
  std::vector<Port> least_;         // and their ports
  std::vector<Port> signs_;         // of the ports of the step that is being weighed
  std::vector<Step> best_;
};

}  // namespace checker
