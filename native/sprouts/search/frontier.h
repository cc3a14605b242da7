// The top of a search whose leaves are handed out as jobs, as in Čížek, Balko and Schmid, arXiv
// 2511.10339.
//
// The coordinator runs df-pn in the lands that are *open*. Any other land that it comes to is a
// leaf. It tries a leaf briefly itself, and if that does not do, the leaf becomes a job. A job
// counts as a visitor in each land on its path, so the next tends to lie elsewhere. If the search
// comes to a leaf that is out all the same, it opens it. So the top grows just as far as the
// workers need.
//
// A job's report only steers. What it has proved comes as facts.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "sprouts/position/plain.h"
#include "sprouts/search/search.h"
#include "support/hash_map.h"

namespace grundy {

// A node to be searched until it is solved, or its numbers reach the thresholds.
struct Job {
  PlainPosition land;
  int heap;
  Thresholds thresholds;
};

// A worker's part: the search, and then the numbers to report, which are zeros if it has none.
void work(Search& search, const Job& job);
ProofNumbers reportOn(Search& search, const Job& job);

class Frontier {
 public:
  using Ticket = std::uint64_t;  // the caller's name for a job

  explicit Frontier(Budget& budget) : lands_(budget) {}

  // The next job towards a question; none if the search has answered it.
  std::optional<Job> nextJob(Search& search, const std::function<void()>& question, Ticket ticket);
  // Ends a job. A ticket from before the table was renewed is ignored.
  void end(TranspositionTable& table, Ticket ticket, ProofNumbers report);

  // For Search: false if the land is open.
  bool searchIfLeaf(Search& search, Node node, Thresholds thresholds);

 private:
  struct Land {
    bool isOpen = false;
    bool isOut = false;
    bool wasOut = false;
    std::uint8_t returns = 0;
  };
  // It is thrown to end the search for a job.
  struct Leaf : std::exception {
    Path path;  // down to the leaf itself
    Thresholds thresholds;
  };

  Land& stateOf(Id land) { return lands_[lands_.intern(std::array{land})]; }
  bool tryOut(Search& search, Node node, Thresholds thresholds);

  HashMap<Land> lands_;
  std::map<Ticket, Leaf> out_;
  bool isTrying_ = false;
};

}  // namespace grundy
