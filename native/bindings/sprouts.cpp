// The solver of Sprouts. It releases the GIL, and takes it back only to poll or write.
#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "bindings/bindings.h"
#include "sprouts/position/census.h"
#include "sprouts/position/notation.h"
#include "sprouts/proof/exchange.h"
#include "sprouts/proof/trimmer.h"
#include "sprouts/search/facts.h"
#include "sprouts/search/solver.h"

using namespace nanobind::literals;

namespace grundy {
namespace {

// The types of grundy.sprouts.position.rules. A corner is 1, 2 or a letter: any larger number.
using PyRegions = std::vector<std::pair<int, std::vector<std::vector<int>>>>;
using PyCorner = std::optional<std::pair<int, int>>;
using PyMove = std::tuple<int, PyCorner, PyCorner, bool, int, std::vector<int>>;
using PyJob = std::tuple<std::string, int, float, float, bool>;  // as engine.py's Job
using PyNumbers = std::pair<float, float>;
using PyStages = std::vector<std::pair<int, std::size_t>>;

PlainPosition positionOf(const PyRegions& regions) {
  std::map<int, Token> tokens{{1, kOne}, {2, kTwo}};
  Token unused = kLetter;
  PlainPosition position;
  for (const auto& [spots, boundaries] : regions) {
    PlainRegion& region = position.emplace_back();
    region.spots = spots;
    for (const std::vector<int>& boundary : boundaries) {
      for (const int corner : boundary) {
        if (!tokens.contains(corner)) tokens[corner] = unused++;
        if (corner < 1 || unused > kLetter + kMaxLives) {
          throw Message(tr("not a land that the solver can read"));
        }
        region.tokens.push_back(tokens[corner]);
      }
      region.tokens.push_back(kEnd);
    }
  }
  return position;
}

PyMove tupleOf(const PlainMove& move) {
  const auto pairOf = [](std::optional<Corner> corner) -> PyCorner {
    if (!corner) return {};
    return std::pair(corner->boundary, corner->place);
  };
  return {move.region, pairOf(move.start), pairOf(move.end),
          move.cuts,   move.spots,         move.boundaries};
}

nb::bytes bytesOf(const std::string& text) { return nb::bytes(text.data(), text.size()); }

Write writer(const nb::callable& write) {
  return [&write](const std::string& text) {
    const nb::gil_scoped_acquire held;
    write(bytesOf(text));
  };
}

void construct(Solver* self, std::size_t memory, std::size_t threads, Word seed, bool isMisere,
               const Guide::Weights& weights, const PyStages& stages) {
  Variant variant = isMisere ? Variant::misere() : Variant::normal();
  const int pendant = variant.stages.front().folding.pendant;
  if (!stages.empty()) variant.stages.clear();
  for (const auto& [land, most] : stages) variant.stages.push_back({{pendant, land}, most});
  new (self) Solver({memory, threads, seed, std::move(variant), Guide(weights)});
}

// A method that takes a position, the seconds that it may spend, and a function to poll.
template <class Question>
auto asking(Question question) {
  return [=](Solver& self, const PyRegions& regions, double seconds, const nb::callable& poll) {
    return run(self.budget(), seconds, poll, [&] { return question(self, positionOf(regions)); });
  };
}

void bindQuestions(nb::class_<Solver>& solver) {
  solver.def("wins", asking(std::mem_fn(&Solver::wins)))
      .def("nimber", asking(std::mem_fn(&Solver::nimber)))
      .def("winning_move",
           asking([](Solver& self, const PlainPosition& position) -> std::optional<PyMove> {
             if (const auto move = self.winningMove(position)) return tupleOf(*move);
             return {};
           }))
      .def("known_winning_moves", asking([](Solver& self, const PlainPosition& position) {
             std::vector<PyMove> moves;
             std::ranges::transform(self.knownWinningMoves(position), std::back_inserter(moves),
                                    tupleOf);
             return moves;
           }));
}

Job jobOf(const PyJob& given) {
  const auto& [land, heap, proof, disproof, seeksNimber] = given;
  if (heap < 0 || heap >= kNimbers) tooLarge();
  Job job{{}, heap, {proof, disproof, seeksNimber}};
  readPlain(land, job.land);
  return job;
}

void bindJobs(nb::class_<Solver>& solver) {
  solver
      .def("next_job",
           [](Solver& self, const std::tuple<PyRegions, bool, Frontier::Ticket>& asked,
              double seconds, const nb::callable& poll) -> std::optional<PyJob> {
             const auto job = run(self.budget(), seconds, poll, [&] {
               const auto& [regions, wantsNimber, ticket] = asked;
               return self.nextJob(positionOf(regions), wantsNimber, ticket);
             });
             if (!job) return {};
             std::string land;
             writePlain(job->land, land);
             const auto [proof, disproof, seeksNimber] = job->thresholds;
             return PyJob(land, job->heap, proof, disproof, seeksNimber);
           })
      .def("end_job",
           [](Solver& self, const std::pair<Frontier::Ticket, PyNumbers>& ended, double seconds,
              const nb::callable& poll) {
             const ProofNumbers report{ended.second.first, ended.second.second};
             run(self.budget(), seconds, poll, [&] { self.endJob(ended.first, report); });
           })
      .def("work",
           [](Solver& self, const PyJob& job, double seconds, const nb::callable& poll) {
             run(self.budget(), seconds, poll, [&] { self.work(jobOf(job)); });
           })
      .def("report_on",
           [](Solver& self, const PyJob& job, double seconds, const nb::callable& poll) {
             const auto report =
                 run(self.budget(), seconds, poll, [&] { return self.reportOn(jobOf(job)); });
             return PyNumbers(report.proof, report.disproof);
           });
}

void bindFacts(nb::class_<Solver>& solver) {
  solver.def_rw("may_forget", &Solver::mayForget)
      .def("list_new_facts", &Solver::listNewFacts)
      .def("take_new_facts", [](Solver& self) { return bytesOf(self.takeNewFacts()); })
      .def("learn",
           [](Solver& self, const nb::bytes& lines, double seconds, const nb::callable& poll) {
             const std::string_view text(lines.c_str(), lines.size());
             return bytesOf(
                 run(self.budget(), seconds, poll, [&] { return learnLines(self, text); }));
           })
      .def("write_nimbers",
           [](Solver& self, const nb::callable& write, double seconds, const nb::callable& poll) {
             run(self.budget(), seconds, poll, [&] { writeNimbers(self, writer(write)); });
           })
      .def("write_proof", [](Solver& self, const std::vector<std::pair<PyRegions, bool>>& stated,
                             const nb::callable& write, double seconds, const nb::callable& poll) {
        std::vector<Theorem> theorems;
        theorems.reserve(stated.size());
        for (const auto& [regions, statesNimber] : stated) {
          theorems.push_back({positionOf(regions), statesNimber});
        }
        run(self.budget(), seconds, poll, [&] { writeProof(self, theorems, writer(write)); });
      });
}

void bindSolver(nb::module_& module) {
  nb::class_<Solver> solver(module, "SproutsSolver");
  solver
      .def("__init__", construct, "memory"_a, "threads"_a, "seed"_a, "misere"_a, "guide"_a,
           "stages"_a = PyStages())
      .def_prop_ro("statistics",
                   [](const Solver& self) {
                     const Statistics all = self.statistics();
                     return std::tuple(all.expansions, all.nimbers, all.helperSeconds);
                   })
      .def_prop_ro("renewals", &Solver::renewals)
      .def_prop_ro("memory", [](Solver& self) { return self.budget().used(); })
      .def("sample_paths", &Solver::samplePaths)
      .def("take_paths", takePaths);
  bindQuestions(solver);
  bindJobs(solver);
  bindFacts(solver);
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Conflict& error) {
    raise("grundy.sprouts.solving.engine", "Conflict", error);
  }
}

}  // namespace

void bindSprouts(nb::module_& module) {
  nb::register_exception_translator(translate);
  module.attr("MAX_CENSUS_SPOTS") = kMaxCensusSpots;
  bindSolver(module);
  module.def("census", [](int spots, std::size_t memory, double seconds, const nb::callable& poll) {
    Budget budget(memory);
    Census census = run(budget, seconds, poll, [&] { return takeCensus(spots, budget); });
    return std::pair(census.trees, std::move(census.lengths));
  });
}

}  // namespace grundy
