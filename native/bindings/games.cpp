// The solvers of other games. They keep the GIL, since they call the rules; octal games do not.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "bindings/bindings.h"
#include "games/cutoff.h"
#include "games/evaluator.h"
#include "games/first_win.h"
#include "games/nim_valuation.h"
#include "games/octal.h"
#include "games/retrograde.h"
#include "games/score_valuation.h"
#include "games/sources/amazons_source.h"
#include "games/sources/colouring_source.h"
#include "games/sources/cram_source.h"
#include "games/sources/python_source.h"
#include "games/sources/python_valuation.h"
#include "games/sources/sum_source.h"

using namespace nanobind::literals;

namespace grundy {
namespace games {
namespace {

void requireNode(const Source& source, Node node) {
  if (node >= source.size()) throw nb::index_error("there is no such node");
}

void startClocks(Source& source, double seconds, const nb::callable& poll) {
  start(source.budget, seconds, poll);
  if (Source* inner = source.inner()) startClocks(*inner, seconds, poll);
}

void bindSources(nb::module_& module) {
  nb::enum_<Verdict>(module, "Verdict")
      .value("UNKNOWN", Verdict::Unknown)
      .value("WIN", Verdict::Win)
      .value("LOSS", Verdict::Loss)
      .value("DRAW", Verdict::Draw);
  nb::class_<Source>(module, "Source")
      .def("__len__", [](const Source& self) { return self.size() - 1; })
      .def_rw("limit", &Source::limit)
      .def_ro("has_sums", &Source::hasSums);
  static const std::array<PyType_Slot, 3> slots{{
      {Py_tp_traverse, reinterpret_cast<void*>(&PythonSource::traverse)},
      {Py_tp_clear, reinterpret_cast<void*>(&PythonSource::clear)},
      {0, nullptr},
  }};
  nb::class_<PythonSource, Source>(module, "PythonSource", nb::type_slots(slots.data()))
      .def(nb::init<PythonSource::Moves, nb::object, bool, bool>(), "moves"_a, "sum"_a, "whole"_a,
           "misere"_a)
      .def("node", &PythonSource::nodeOf, "position"_a.none())
      .def("position",
           [](const PythonSource& self, Node node) {
             requireNode(self, node);
             return self.positionOf(node);
           })
      .def_prop_ro("current", &PythonSource::current)
      .def_prop_ro("is_on_right", &PythonSource::isOnRight);
  nb::class_<SumSource, Source>(module, "SumSource")
      .def(nb::init<Source&, bool, bool>(), "parts"_a, "partisan"_a, "misere"_a)
      .def("node", [](SumSource& self, const std::vector<Node>& parts, bool isRight, double seconds,
                      const nb::callable& poll) {
        for (const Node part : parts) requireNode(*self.inner(), part);
        startClocks(self, seconds, poll);
        return self.nodeOf(parts, isRight ? Side::Right : Side::Left);
      });
  nb::class_<CramSource, Source>(module, "CramSource")
      .def(nb::init<int, int, bool>())
      .def("node",
           [](CramSource& self, const std::vector<int>& cells) { return self.nodeOf(cells); });
  nb::class_<AmazonsSource, Source>(module, "AmazonsSource")
      .def(nb::init<>())
      .def("node", &AmazonsSource::nodeOf);
  nb::class_<ColouringSource, Source>(module, "ColouringSource")
      .def(nb::init<bool>())
      .def("node", &ColouringSource::nodeOf);
}

template <class Points>
void bindScores(nb::module_& module, const char* name) {
  using Scores = Evaluator<ScoreValuation<Points>>;
  nb::class_<Scores>(module, name)
      .def("__init__",
           [](Scores* self, Points::From& source) {
             new (self) Scores(source, ScoreValuation<Points>(source));
           })
      .def("evaluate",
           [](Scores& self, Source& source, Node node, double seconds, const nb::callable& poll) {
             startAt(source, node, seconds, poll);
             return self.evaluate(node, Source::kAll);
           });
}

void bindEvaluators(nb::module_& module) {
  using NimEvaluator = Evaluator<NimValuation>;
  nb::class_<NimEvaluator>(module, "NimEvaluator")
      .def("__init__",
           [](NimEvaluator* self, Source& source) { new (self) NimEvaluator(source, {}); })
      .def("evaluate", [](NimEvaluator& self, Source& source, Node node, std::size_t withSums,
                          double seconds, const nb::callable& poll) {
        startAt(source, node, seconds, poll);
        const NimValuation::Value value = self.evaluate(node, withSums);
        return std::tuple(value.verdict, value.nimber, value.remoteness);
      });
  bindScores<SmallPoints>(module, "SmallScores");
  bindScores<PythonPoints>(module, "ExactScores");
  // It lives for one call, so the collector need not see the values that it holds.
  module.def("evaluate", [](PythonSource& source, Node node, const nb::object& valuation,
                            double seconds, const nb::callable& poll) {
    startAt(source, node, seconds, poll);
    return Evaluator(source, PythonValuation(source, valuation)).evaluate(node, Source::kAll);
  });
}

void bindSearches(nb::module_& module) {
  nb::class_<FirstWin>(module, "FirstWin")
      .def(nb::init<Source&>())
      .def("known", &FirstWin::known)
      .def("reply", &FirstWin::reply)
      .def("solve", [](FirstWin& self, Source& source, Node node, double patience, double seconds,
                       const nb::callable& poll) {
        startAt(source, node, seconds, poll);
        return self.solve(node, patience);
      });
  nb::class_<Cutoff>(module, "Cutoff")
      .def(nb::init<Source&>())
      .def_prop_ro("expansions", &Cutoff::expansions)
      .def("known", &Cutoff::known)
      .def("proved_at", &Cutoff::provedAt)
      .def("has",
           [](Cutoff& self, Source& source, Node node, unsigned char nimber, double seconds,
              const nb::callable& poll) {
             startAt(source, node, seconds, poll);
             return self.has(node, nimber);
           })
      .def("nimber",
           [](Cutoff& self, Source& source, Node node, double seconds, const nb::callable& poll) {
             startAt(source, node, seconds, poll);
             return self.nimberOf(node);
           });
  nb::class_<Retrograde>(module, "Retrograde")
      .def(nb::init<Source&>())
      .def("explore",
           [](Retrograde& self, Source& source, std::size_t entries, double seconds,
              const nb::callable& poll) {
             startClocks(source, seconds, poll);
             return self.explore(entries);
           })
      .def_prop_ro("entries", &Retrograde::entries)
      .def_prop_ro("has_cycle", &Retrograde::hasCycle)
      .def("may_win", &Retrograde::mayWin)
      .def("listed", &Retrograde::listed)
      .def("spread", &Retrograde::spread)
      .def("verdict", &Retrograde::verdict)
      .def("remoteness", &Retrograde::remoteness);
}

void bindOctal(nb::module_& module) {
  using Amounts = std::vector<std::size_t>;
  const auto repetition = [](std::span<const Nimber> values) {
    const auto [preperiod, period] = repetitionIn(values);
    return std::pair(preperiod, period);
  };
  nb::class_<Octal>(module, "Octal")
      .def("__init__",
           [](Octal* self, Amounts none, Amounts one, Amounts two, bool areUnequal, bool isMisere) {
             new (self)
                 Octal({std::move(none), std::move(one), std::move(two), areUnequal, isMisere});
           })
      .def("__len__", [](const Octal& self) { return self.values().size(); })
      .def("__getitem__",
           [](const Octal& self, std::size_t heap) {
             if (heap >= self.values().size()) throw nb::index_error();
             return self.values()[heap];
           })
      .def_prop_ro("rare_heaps", &Octal::rareHeaps)
      .def("extend",
           [](Octal& self, std::size_t terms, double seconds, const nb::callable& poll) {
             Budget budget(0);
             run(budget, seconds, poll, [&] { self.extend(terms, budget); });
           })
      .def("repetition", [=](const Octal& self) { return repetition(self.values()); })
      .def("splits", &Octal::splits);
  module.def("repetition", [=](const std::vector<Nimber>& values) { return repetition(values); });
}

}  // namespace

// A solver holds no reference to its source, which would hide a cycle from the collector. Python
// keeps the two together, and hands the source to each call.
void startAt(Source& source, Node node, double seconds, const nb::callable& poll) {
  requireNode(source, node);
  startClocks(source, seconds, poll);
}

}  // namespace games

void bindGames(nb::module_& module) {
  const nb::exception<games::Cyclic> cyclic(module, "Cyclic");
  const nb::exception<games::LargeNimber> largeNimber(module, "LargeNimber");
  const nb::exception<games::ManySums> manySums(module, "ManySums");
  const nb::exception<games::MetSum> metSum(module, "MetSum");
  const nb::exception<games::LargeScore> largeScore(module, "LargeScore");
  module.attr("CRAM_BITS") = games::CramSource::kBits;
  module.attr("COLOURING_VERTICES") = games::ColouringSource::kMostVertices;
  module.attr("CUTOFF_NIMBERS") = games::Cutoff::kNimbers;
  games::bindSources(module);
  games::bindEvaluators(module);
  games::bindSearches(module);
  games::bindOctal(module);
}

}  // namespace grundy
