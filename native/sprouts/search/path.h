// The search path: the nodes that a thread is inside, from the root down. Now and then it keeps a
// sample, and the samples together show where its time goes.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sprouts/search/transposition_table.h"

namespace grundy {

// A node of the search: a land beside a nim heap.
struct Node {
  Id land;
  int heap;
};

using Path = std::vector<Node>;

class PathSampler {
 public:
  // For as long as it lasts the node is on the path, and its land has one more visitor.
  class Visit {
   public:
    Visit(PathSampler& sampler, Entry& entry, Node node) : sampler_(&sampler), entry_(&entry) {
      sampler.path_.push_back(node);
      entry.enter();
    }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() {
      entry_->leave();
      sampler_->path_.pop_back();
    }

   private:
    PathSampler* sampler_;
    Entry* entry_;
  };

  // From now on, keeps a sample once in this many expansions.
  void sampleEvery(std::uint64_t expansions) {
    interval_ = expansions;
    left_ = expansions;
  }
  void countExpansion() {
    if (interval_ == 0 || --left_ > 0) return;
    left_ = interval_;
    samples_.push_back(path_);
  }
  [[nodiscard]] const Path& path() const { return path_; }
  std::vector<Path> take() { return std::exchange(samples_, {}); }

 private:
  Path path_;
  std::vector<Path> samples_;
  std::uint64_t interval_ = 0;
  std::uint64_t left_ = 0;
};

}  // namespace grundy
