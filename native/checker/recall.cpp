#include "recall.h"

#include <algorithm>
#include <functional>
#include <string_view>

namespace checker {
namespace {

constexpr std::size_t kSlots = std::size_t{1} << 18;
constexpr std::size_t kByte = 256;

}  // namespace

// The number of regions, and then each one's shape, untouched spots and ports. A port is told by
// the place where it was first met. Each number must fit in its bytes.
bool Recall::spell(const Land& part) {
  regions_.clear();
  for (const Placed& region : part) regions_.push_back(&region);
  std::ranges::sort(regions_, {}, [](const Placed* region) { return region->shape->serial; });
  spelling_ = {};
  std::array<Port, sizeof(Spelling)> met;
  std::size_t ports = 0;
  std::size_t at = 0;
  const auto add = [&](std::size_t number, std::size_t bytes) {
    for (; bytes > 0 && at < spelling_.size(); --bytes, number /= kByte) {
      spelling_[at++] = number % kByte;
    }
    return bytes == 0 && number == 0;
  };
  if (!add(part.size(), 1)) return false;
  for (const Placed* region : regions_) {
    if (!add(region->shape->serial, 4) || !add(region->spots, 1)) return false;
    for (const Port port : region->ports) {
      met[ports] = port;
      const std::size_t name = std::ranges::find(met, port) - met.begin();
      if (!add(name, 1)) return false;
      if (name == ports) ++ports;
    }
  }
  return true;
}

const Entry* Recall::find(const Land& part) {
  slot_ = nullptr;
  if (!spell(part)) return nullptr;
  slots_.resize(kSlots);
  const std::string_view text(reinterpret_cast<const char*>(spelling_.data()), spelling_.size());
  slot_ = &slots_[std::hash<std::string_view>{}(text) % kSlots];
  return slot_->spelling == spelling_ ? &slot_->entry : nullptr;
}

void Recall::keep(const Entry& entry) {
  if (slot_ != nullptr) *slot_ = {spelling_, entry};
}

}  // namespace checker
