// The one hash map: from a string of words to a record that never moves. Threads may share it.
//
// An entry is the record, the length of its key and the whole key, side by side in a pool. Keys are
// compared in full, so a collision can never mix up two facts.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <new>
#include <span>

#include "support/budget.h"
#include "support/hash_index.h"
#include "support/pool.h"
#include "support/shared.h"

namespace grundy {

using Word = std::uint32_t;
using Words = std::span<const Word>;

inline std::uint32_t hashOf(Words key) {
  std::uint64_t hash = 0;
  for (const Word word : key) hash = (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15U;
  return static_cast<std::uint32_t>(((hash ^ hash >> 32) * 0xD6E8FEB86659FD93U) >> 32);
}

// Keys are a few words long, and for those this beats a call to memcmp.
inline bool same(Words a, Words b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

// If a key's first word tells its length, the record's type can say how, and the entries are
// shorter.
template <class Record>
concept MeasuresKeys = requires(Word first) { Record::lengthOfKey(first); };

template <class Record>
class HashMap {
 public:
  explicit HashMap(Budget& budget) : index_(budget), entries_(budget) {}

  [[nodiscard]] std::size_t size() const { return index_.size(); }
  Record& operator[](Id id) const { return *reinterpret_cast<Record*>(entries_.at(id)); }
  [[nodiscard]] Words key(Id id) const {
    const Word* words = wordsOf(id);
    if constexpr (MeasuresKeys<Record>) {
      return {words, Record::lengthOfKey(words[0])};
    } else {
      return {words + 1, words[0]};
    }
  }

  void prefetch(std::uint32_t hash) const { index_.prefetch(hash); }

  [[nodiscard]] Id find(Words key) const { return find(key, hashOf(key)); }
  [[nodiscard]] Id find(Words key, std::uint32_t hash) const {
    return index_.find(hash, [&](Id id) { return same(key, this->key(id)); });
  }

  // The id of a key. If it is new, it gets a blank record, and `fill` is called with its id before
  // any other thread can see it.
  Id intern(Words key) {
    return intern(key, hashOf(key), [](Id) {});
  }
  template <class Fill>
  Id intern(Words key, std::uint32_t hash, Fill fill) {
    if (const Id known = find(key, hash)) return known;
    const auto isKey = [&](Id id) { return same(key, this->key(id)); };
    return index_.update(hash, isKey, [&](Id known) {
      if (known != kNoId) return known;
      const Id id = add(key);
      fill(id);
      return id;
    });
  }

  // Visits every id. `visit` must not add to the map.
  template <class Visit>
  void forEach(Visit visit) const {
    std::size_t slot = 0;
    forEachFrom(slot, visit);
  }
  // The same from some slot on. If it is stopped, `slot` is where to go on from.
  template <class Visit>
  void forEachFrom(std::size_t& slot, Visit visit) const {
    index_.forEachFrom(slot, visit);
  }

 private:
  // The words that follow a record.
  [[nodiscard]] Word* wordsOf(Id id) const {
    return reinterpret_cast<Word*>(entries_.at(id)) + recordWords();
  }
  static constexpr std::size_t recordWords() {
    return (sizeof(Record) + sizeof(Word) - 1) / sizeof(Word);
  }

  Id add(Words key) {
    const std::size_t lengthWords = MeasuresKeys<Record> ? 0 : 1;
    const Id id = entries_.allocate((recordWords() + lengthWords + key.size()) * sizeof(Word));
    new (entries_.at(id)) Record{};
    Word* words = wordsOf(id);
    if constexpr (!MeasuresKeys<Record>) *words++ = static_cast<Word>(key.size());
    std::ranges::copy(key, words);
    return id;
  }

  HashIndex index_;
  Pool entries_;
};

}  // namespace grundy
