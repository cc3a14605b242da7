#include "key.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace checker {
namespace {

constexpr int kNoRegion = -1;
constexpr std::size_t kFewTours = 16;

void addHead(const Placed& region, std::string& key) {
  addNumber(region.spots + 1, key);
  key += region.shape->code;
  addNumber(kEnd, key);
}

}  // namespace

void KeyWriter::write(const Land& land, std::string& key) {
  key.clear();
  if (std::ranges::any_of(land, [](const Placed& region) { return region.ports.empty(); })) {
    require(land.size() == 1, tr("the regions are not one land"));
    return addHead(land[0], key);
  }
  land_ = &land;
  sides_.find(land);
  rankRegions();
  count_ = 1;
  if (tours_.empty()) tours_.emplace_back();
  tours_[0].named.clear();
  tours_[0].leadsTo.clear();
  tours_[0].unread.clear();
  tours_[0].isAhead.assign(land.size(), 1);
  for (std::size_t ahead = land.size();;) {
    best_.clear();
    for (std::size_t tour = 0; tour < count_; ++tour) offer(tour);
    if (best_.at(0).view != nullptr) {
      addHead(land[best_[0].region], key);
      --ahead;
    } else {
      addNumber(kEnd, key);
    }
    addNumber(leastHead_.second, key);
    for (const Port sign : least_) addNumber(sign, key);
    const std::size_t entered = best_[0].view != nullptr ? best_[0].view->size() : 0;
    if (ahead == 0 && tours_[0].unread.size() + entered == 1) return;  // that was the last
    takeBestSteps();
    if (count_ > kFewTours) dropAlike();
  }
}

void KeyWriter::writeToken(int number, std::string& key) {
  key.clear();
  for (const Corner each : {Corner{1}, token(number), kEnd, kEnd}) addNumber(each, key);
}

void KeyWriter::rankRegions() {
  const Land& land = *land_;
  const auto code = [](const Placed& region) {
    return std::tie(region.shape->lives, region.spots, region.shape->code);
  };
  ranks_.assign(land.size(), 0);
  for (int i = 0; i < std::ssize(land); ++i) {
    for (int other = 0; other < i; ++other) {
      const auto order = code(land[other]) <=> code(land[i]);
      if (order != 0) ++ranks_[order < 0 ? i : other];
    }
  }
}

// A tour crosses the latest port that leads to a new region. If there is none, it goes on in the
// latest region that has a boundary left; and it begins in a region with the greatest code.
void KeyWriter::offer(std::size_t tour) {
  const auto& [named, leadsTo, isAhead, unread] = tours_[tour];
  for (std::size_t i = named.size(); i-- > 0;) {
    if (isAhead[leadsTo[i]] != 0) return enter(tour, leadsTo[i], named[i]);
  }
  for (auto left = unread.rbegin(); left != unread.rend(); ++left) {
    const auto [region, walk] = *left;
    if (region != unread.back().first || walk->rank != unread.back().second->rank) break;
    weigh({tour, region, nullptr, walk, nullptr});
  }
  if (!unread.empty()) return;
  Port greatest = 0;
  for (std::size_t i = 0; i < ranks_.size(); ++i) {
    if (isAhead[i] != 0) greatest = std::max(greatest, ranks_[i]);
  }
  for (int i = 0; i < std::ssize(ranks_); ++i) {
    if (isAhead[i] != 0 && ranks_[i] == greatest) enter(tour, i, kEnd);
  }
}

void KeyWriter::enter(std::size_t tour, int region, Port port) {
  const Placed& entered = (*land_)[region];
  const auto index = static_cast<Port>(entered.ports.find(port));
  for (const auto& view : entered.shape->views) {
    for (const Walk& walk : view) {
      if (port != kEnd ? holds(walk.orders[0], index) : walk.rank == view.back().rank) {
        weigh({tour, region, &view, &walk, nullptr});
      }
    }
  }
}

// Keeps the step, in each order of its ports, if no other has a lesser text.
void KeyWriter::weigh(Step step) {
  const std::size_t size = step.walk->orders[0].size();
  const std::pair<int, Port> head(step.view != nullptr ? ranks_[step.region] : kNoRegion,
                                  step.walk->rank);
  if (!best_.empty() && head > leastHead_) return;
  if (head < leastHead_) best_.clear();
  leastHead_ = head;
  least_.resize(size);

  // A port that has been met is told by its name. A new one is told by the region beyond it, which
  // leaves few tours that tie.
  const Ports& ports = (*land_)[step.region].ports;
  if (signs_.size() < ports.size()) signs_.resize(ports.size());
  for (const Port index : step.walk->orders[0]) {
    const int beyond = sides_.beyond(ports[index], step.region);
    const std::size_t name = tours_[step.tour].named.find(ports[index]);
    signs_[index] = static_cast<Port>(name != Ports::npos ? 2 * name : 2 * ranks_[beyond] + 1);
  }
  for (const Ports& order : step.walk->orders) {
    std::size_t at = 0;
    if (!best_.empty()) {
      while (at < size && signs_[order[at]] == least_[at]) ++at;
      if (at < size && signs_[order[at]] > least_[at]) continue;
      if (at < size) best_.clear();
    }
    for (; at < size; ++at) least_[at] = signs_[order[at]];
    step.order = &order;
    best_.push_back(step);
  }
}

void KeyWriter::takeBestSteps() {
  count_ = best_.size();
  if (count_ == 1 && best_[0].tour == 0) return take(best_[0], tours_[0]);
  if (next_.size() < count_) next_.resize(count_);
  for (std::size_t i = 0; i < count_; ++i) take(best_[i], next_[i] = tours_[best_[i].tour]);
  tours_.swap(next_);
}

void KeyWriter::take(const Step& step, Tour& tour) const {
  for (const Port index : *step.order) {
    const Port port = (*land_)[step.region].ports[index];
    if (holds(tour.named, port)) continue;
    tour.named += port;
    tour.leadsTo += static_cast<Port>(sides_.beyond(port, step.region));
  }
  if (step.view == nullptr) {
    tour.unread.erase(std::ranges::find(tour.unread, std::pair(step.region, step.walk)));
    return;
  }
  tour.isAhead[step.region] = 0;
  for (const Walk& walk : *step.view) {
    if (&walk != step.walk) tour.unread.emplace_back(step.region, &walk);
  }
}

// Of tours that agree on all that the rest of their texts depends on, one is enough.
void KeyWriter::dropAlike() {
  std::set<std::tuple<Ports, std::string, decltype(Tour::unread)>> futures;
  tours_.resize(count_);
  std::erase_if(tours_, [&](const Tour& tour) {
    Ports waiting = tour.named;
    for (std::size_t i = 0; i < waiting.size(); ++i) {
      if (tour.isAhead[tour.leadsTo[i]] == 0) waiting[i] = kEnd;
    }
    return !futures.emplace(std::move(waiting), tour.isAhead, tour.unread).second;
  });
  count_ = tours_.size();
}

}  // namespace checker
