// The claims of a certificate, and why each one holds given those above it.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "key.h"
#include "land.h"
#include "ledger.h"
#include "moves.h"
#include "recall.h"
#include "region.h"
#include "results.h"

namespace checker {

// A line whose form Python has checked.
struct Claim {
  std::uint64_t line = 0;
  std::vector<std::string> words;
  Position land;
  std::string key;
  int lives = 0;

  [[nodiscard]] int number(std::size_t word) const { return std::stoi(words.at(word)); }
};

// All that has been claimed, whether or not it has been verified yet.
struct Claims {
  Claims(int file, bool misere) : isMisere(misere), ledger(file) {}
  void defineClass(const Claim& claim);
  void add(const Claim& claim);

  const bool isMisere;
  Classes classes{1};
  Ledger ledger;
  int largestPendant = 0;  // in lives: a larger one is not looked up
  int largestTree = 0;
};

// One for each thread.
class Verifier {
 public:
  explicit Verifier(const Claims& claims) : claims_(claims), results_(claims.classes, shapes_) {}
  Verifier(const Verifier&) = delete;
  Verifier& operator=(const Verifier&) = delete;
  ~Verifier() = default;

  // Fills in the claim's land, key and lives.
  void read(Claim& claim);
  void verify(const Claim& claim);

 private:
  struct Sum {
    std::span<const std::string> keys;  // valid until the next sum is settled
    int heap;
  };
  struct Fold {  // of a leaf, into a class beside a heap
    Port bridge;
    int block;
    int number;
    int heap;
  };

  [[nodiscard]] const Entry* above(int kind, const std::string& key) const;
  const Entry* classOfPart();
  void verifyNimber(const Claim& claim, int nimber);
  void verifyFolded(const Claim& claim, int number, int heap);
  [[nodiscard]] const Entry& foldOf(const std::string& key) const;
  Option optionOfPendant(Land& after, int heap);
  Option optionOfTree(Land& after, int heap);
  [[nodiscard]] int nimberOf(const std::string& key) const;
  void requireNimber(const Sum& sum, int nimber) const;
  [[nodiscard]] bool differs(const Sum& sum, int nimber) const;
  Sum settle(Land& after, int heap);
  void keepAlive(Land& regions);
  int foldPendants(Land& after, int heap);
  bool foldLeaves(int& heap);
  int foldTrees(int& heap);
  std::string& addKey(int land);
  std::string& nextKey();
  const std::string& wholeKey();
  int nimberOfPair(int a, int b);

  const Claims& claims_;
  Shapes shapes_;
  Results results_;
  std::map<std::pair<int, int>, int> pairs_;
  std::uint64_t line_ = 0;

  // The position that is being settled. Its room is used again for the next.
  Land regions_;
  Layout layout_;
  std::vector<Fold> folds_;
  Land part_;                      // some of those regions
  std::vector<std::string> keys_;  // of its lands: the first `keyCount_`
  std::size_t keyCount_ = 0;
  std::string key_;
  KeyWriter writer_;
  Recall recall_;
};

}  // namespace checker
