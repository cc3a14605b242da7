// What a solver is made with. Here, and nowhere else, normal or misère play is chosen.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "sprouts/guide/guide.h"
#include "sprouts/guide/tuning.h"
#include "sprouts/reduce/misere.h"
#include "sprouts/reduce/normal.h"

namespace grundy {

// A convention, and how the search is tuned for it.
struct Variant {
  std::unique_ptr<Convention> (*makeConvention)(Budget&, Folding, Shapes::Rate);
  std::vector<tuning::FoldingStage> stages;
  bool usesFamilies;

  static Variant normal() {
    const auto& all = tuning::kNormalStages;
    return {make<NormalPlay>, {all.begin(), all.end()}, tuning::kNormalUsesFamilies};
  }
  static Variant misere() {
    const auto& all = tuning::kMisereStages;
    return {make<MiserePlay>, {all.begin(), all.end()}, tuning::kMisereUsesFamilies};
  }

 private:
  template <class Play>
  static std::unique_ptr<Convention> make(Budget& budget, Folding folding, Shapes::Rate rate) {
    return std::make_unique<Play>(budget, folding, std::move(rate));
  }
};

struct Settings {
  std::size_t memory;  // in bytes
  std::size_t threads;
  Word seed;
  Variant variant;
  Guide guide;
};

}  // namespace grundy
