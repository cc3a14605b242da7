// Regions as a certificate writes them, and simplified. This folder is the native checker: it
// follows src/grundy/checker/sprouts step for step, and includes nothing of the solver.
#pragma once

#include <algorithm>
#include <compare>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace checker {

// Marks a sentence for the catalogue of translations. Python translates it, and fills its {fields}.
constexpr const char* tr(const char* english) { return english; }

using Fields = std::map<std::string, std::string>;

struct Rejected : std::runtime_error {
  explicit Rejected(const char* english, Fields values = {})
      : std::runtime_error(english), fields(std::move(values)) {}
  Fields fields;
};

inline void require(bool condition, const char* fault) {
  if (!condition) throw Rejected(fault);
}

// Letters are the even corners from 4 up, and tokens the odd ones. The first few letters are kept
// for the spots that a move makes.
using Corner = char32_t;
using Text = std::u32string;
using View = std::u32string_view;
constexpr Corner kEnd = 0;
constexpr Corner kOne = 1;
constexpr Corner kOpen = 2;
constexpr Corner kNothing = ~Corner{0};  // in place of a corner that is removed
constexpr int kMadeLetters = 3;
constexpr Corner letter(int number) { return 4 + 2 * number; }
constexpr Corner token(int number) { return 5 + 2 * number; }
constexpr Corner kTwo = token(0);
constexpr bool isLetter(Corner corner) { return corner >= letter(0) && corner % 2 == 0; }
constexpr bool isToken(Corner corner) { return corner >= kTwo && corner % 2 == 1; }
constexpr int classOf(Corner corner) { return static_cast<int>(corner - kTwo) / 2; }
inline bool holds(View text, Corner corner) { return text.find(corner) != View::npos; }

// Letters, or other small numbers. A string holds the first few with no allocation.
using Port = char16_t;
using Ports = std::u16string;
inline bool holds(const Ports& ports, Port port) { return ports.find(port) != Ports::npos; }

// Numbers letters as they are met: the place of this one among them, where a new one is added.
inline int numberOf(Corner corner, Ports& met) {
  const std::size_t place = std::min(met.find(static_cast<Port>(corner)), met.size());
  if (place == met.size()) met += static_cast<Port>(corner);
  return static_cast<int>(place);
}

// Adds a number to a key, seven bits to a byte.
inline void addNumber(std::size_t number, std::string& key) {
  for (; number >= 0x80; number >>= 7) key += static_cast<char>(number | 0x80);
  key += static_cast<char>(number);
}

struct Region {
  int spots;
  Text walks;  // each closed by kEnd
};
using Position = std::vector<Region>;

std::vector<View> walksOf(View walks);

// The position may hold tokens for the first `classes` classes.
Position parse(std::string_view text, std::size_t classes);

// A boundary with ports: its place among the region's codes, and its ports in the order of each
// reading that gives that code. A port is given by its index among those of the shape.
struct Walk {
  Port rank;
  std::vector<Ports> orders;
  bool operator==(const Walk&) const = default;
};

struct Shape;

struct Placed {
  int spots;
  const Shape* shape;
  Ports ports;  // the letters that the shape's ports have in the land

  [[nodiscard]] int lives() const;
  // The class, if the region is a token and nothing else; otherwise 0.
  [[nodiscard]] int loneClass() const;
  [[nodiscard]] bool isDead() const { return lives() < 2 && loneClass() == 0; }
  auto operator<=>(const Placed&) const = default;
};
using Land = std::vector<Placed>;

// A simplified region, less its untouched spots. Its letters are its own.
struct Shape {
  // What it has become when a port was replaced. A port is given by its index here.
  struct Edit {
    Port port;
    Corner by;
    Placed result;  // with one untouched spot, or with none
  };

  int lives = 0;
  std::size_t serial = 0;  // no other shape of its thread ever has this one
  mutable std::vector<Edit> edits;
  Text walks;
  Ports ports;
  std::string code;                      // without the names of the ports
  std::vector<std::vector<Walk>> views;  // for each direction that gives that code
};

inline int Placed::lives() const { return 3 * spots + shape->lives; }

inline int Placed::loneClass() const {
  const Text& walks = shape->walks;
  return spots == 0 && walks.size() == 2 && isToken(walks[0]) ? classOf(walks[0]) : 0;
}

// Shapes lately worked out, by one thread.
class Shapes {
 public:
  Placed of(const Region& region);
  // Changes a region if it has that port.
  void replace(Placed& region, Port port, Corner by);
  // Bounds the memory, and says whether it has forgotten the shapes. None may be in use.
  bool prune();

 private:
  Placed workOut(const Region& region);

  std::unordered_map<std::string, Shape> byCode_;
  // By whether it has untouched spots, and its text. Its letters are numbered as they are met.
  std::unordered_map<std::string, Placed> bySpelling_;
  std::size_t serials_ = 0;
  std::size_t edits_ = 0;
  std::string spelling_;
};

}  // namespace checker
