// Facts and search paths as text, so that they can pass to a store, a nimber file or a worker.
//
// A fact is a line "position nimber", in plain notation.
#pragma once

#include <string>
#include <string_view>

#include "sprouts/proof/lines.h"
#include "sprouts/search/solver.h"

namespace grundy {

// Takes these lines on trust, and returns those that were new.
std::string learnLines(Solver& solver, std::string_view lines);

// Writes a line for every land whose nimber is known.
void writeNimbers(Solver& solver, const Write& write);

// A line "position heap position heap ..." for each path that was sampled since the last call.
std::string takePaths(Solver& solver);

}  // namespace grundy
