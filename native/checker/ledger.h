// The claims read so far, by key. It is a hash table in a mapped file, which the system pages in
// and out, so that a proof larger than memory can be checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <system_error>

namespace checker {

// It has a type of its own because nanobind shares the translators of errors between all modules.
struct DiskFailure : std::system_error {
  using std::system_error::system_error;
};

struct Entry {
  std::uint64_t line;
  int number;  // a nimber, or a class
  int heap;
};

class Ledger {
 public:
  // `file` is the descriptor of an empty file, which the caller keeps open.
  explicit Ledger(int file);
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  ~Ledger();

  // The first claim of a kind about a key is the one that counts. No other thread may be reading.
  void add(int kind, std::string_view key, Entry entry);
  // Null if there is no claim above that line.
  [[nodiscard]] const Entry* above(std::uint64_t line, int kind, std::string_view key) const;

 private:
  struct Slot {
    std::uint64_t hash;
    std::uint64_t record;  // where it is in the file; 0 for none
  };
  struct Record {  // its key follows it
    Entry entry;
    int kind;
    std::uint32_t length;
  };

  template <class T>
  [[nodiscard]] T* at(std::uint64_t offset) const {
    return reinterpret_cast<T*>(mapped_ + offset);
  }
  [[nodiscard]] Slot& slotOf(int kind, std::string_view key, std::uint64_t hash) const;
  std::uint64_t take(std::size_t bytes);
  void doubleSlots();

  int file_;
  char* mapped_ = nullptr;
  std::size_t size_ = 0;
  std::size_t used_ = 0;
  std::uint64_t slots_ = 0;  // where they are in the file
  std::size_t capacity_ = 1024;
  std::size_t count_ = 0;
};

}  // namespace checker
