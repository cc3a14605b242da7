// Shapes: regions without their untouched spots and without the names of their ports.
//
// A search meets far fewer shapes than lands. So each shape is put in canonical form once, and what
// can happen to it is worked out once and kept. A *port* is a spot that lies in two regions; a
// shape numbers its ports in the order of its text.
//
// Two threads that work out the same thing get equal results, so either may overwrite the other's.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "support/budget.h"
#include "support/hash_map.h"
#include "support/pool.h"
#include "support/shared.h"
#include "support/small_vector.h"
#include "values/classes.h"

namespace grundy {

constexpr int kNimbers = 16;  // a land's nimber must be below this

constexpr int kMaxLives = 600;  // of a land
constexpr int kMaxPorts = 63;   // of a land, so that a set of them is one machine word
constexpr int kMaxTokens = 2 * kMaxLives + 8;

// A region is written as its boundaries, each a walk round its corners that closes with kEnd.
using Token = Word;
constexpr Token kEnd = 0;
constexpr Token kOne = 1;     // a spot with two lives
constexpr Token kPort = 2;    // in a shape: a spot that is also in another region
constexpr Token kTwice = 3;   // in a shape, + n: a spot that this walk meets again n corners on
constexpr Token kLetter = 3;  // in a draft, + n: the spot named n, be it a port or met twice
constexpr Token kTwo = 2048;  // + c: a spot with one life, and a pendant of class c behind it
constexpr Token kDead = ~Token{0};

constexpr bool isLetter(Token token) { return token >= kLetter && token < kTwo; }

// A region with named spots, in any order and not simplified. It holds no dead spots.
using Draft = SmallVector<Token, kMaxTokens>;

using Port = std::uint8_t;
struct Shape;
struct Stroke;

// A shape after one port is replaced, and which of the old ports each of its own is.
struct Edit {
  Shared<Shape*> shape;  // set last
  Shared<const Port*> sources;
};

using StrokeList = std::span<const Stroke>;

// Two numbers that the owner of the shapes keeps with each. The rules never read them.
using Rating = std::array<float, 2>;

struct Shape {
  // The number of orders kept for the ports. Past it, two spellings of a land may get two keys,
  // which costs time and nothing else.
  static constexpr int kMaxSymmetries = 48;

  Word number = 0;
  std::uint16_t weight = 0;  // lives, plus the depth of each pendant: no play is longer
  std::uint8_t ports = 0;
  std::uint8_t symmetries = 0;
  bool isTree = false;           // it is one token, of a class that has no move with its port
  const Port* orbits = nullptr;  // per port, the first port that a symmetry takes it to
  Shared<Edit*> edits;           // per port, once needed: the port dead, and the port a "2"
  Shape* bare = nullptr;         // its simplest form where no untouched spot is in the region

  // What the number of its moves depends on, as floats, since estimates are made from them.
  struct Counts {
    float corners = 0;
    float joins = 0;   // moves that leave one region
    float splits = 0;  // pairs of corners on one boundary, and loops
    float deals = 1;   // ways to share the boundaries between two sides
  } counts;
  Rating rating{};

  std::array<Shared<const StrokeList*>, 2> strokes;  // without untouched spots, and with some
  std::array<Shared<Id>, 4> folded;  // by untouched spots: the region alone, once it has a class
  Words text;

  // `symmetries` permutations of the ports, the identity first. They follow the orbits.
  [[nodiscard]] const Port* orders() const { return orbits + ports; }
  [[nodiscard]] Draft draft() const;  // port i is the letter i

  // The symmetry that puts a value per port in the least order.
  template <class Value>
  const Port* leastOrder(const Value* values) const {
    const Port* least = orders();
    const Port* order = least;
    for (int n = 1; n < symmetries; ++n) {
      order += ports;
      int i = 0;
      while (i + 1 < ports && values[order[i]] == values[least[i]]) ++i;
      if (values[order[i]] < values[least[i]]) least = order;
    }
    return least;
  }
};

// A shape, and the letter that each of its ports had in the draft.
struct Outline {
  Shape* shape = nullptr;
  SmallVector<std::uint16_t, kMaxPorts> letters;
};

class Shapes {
 public:
  using Rate = std::function<Rating(const Shape&)>;

  // If there is a `rate`, it is called for each new shape.
  Shapes(Budget& budget, const Classes& classes, Rate rate = nullptr)
      : classes_(&classes),
        rate_(std::move(rate)),
        byText_(budget),
        edits_(budget),
        pool_(budget) {}

  [[nodiscard]] const Classes& classes() const { return *classes_; }
  Shape& operator[](Word number) const { return numbered_[number]; }

  Outline outline(const Draft& draft);

  // Replaces a port by kDead or by a pendant's token.
  const Edit& edit(Shape& shape, int port, Token token) {
    Edit* edits = shape.edits;
    const bool isListed = edits != nullptr && (token == kDead || token == kTwo);
    Edit& known = isListed ? edits[indexOfEdit(port, token)] : placeOfEdit(shape, port, token);
    if (known.shape == nullptr) workOut(known, shape, port, token);
    return known;
  }

  // Only while one thread runs.
  void forgetStrokes();

 private:
  static int indexOfEdit(int port, Token token) { return 2 * port + (token == kTwo ? 1 : 0); }

  template <class T>
  std::span<T> make(std::size_t count);
  Shape& add(Words text, std::uint32_t hash, std::span<const Port> mirror);
  Edit& placeOfEdit(Shape& shape, int port, Token token);
  void workOut(Edit& edit, const Shape& shape, int port, Token token);
  int measure(Shape& shape) const;
  Shape* merged(const Shape& shape);

  const Classes* classes_;
  Rate rate_;
  HashMap<Shape> byText_;
  HashMap<Edit> edits_;
  Pool pool_;
  Series<Shape> numbered_;  // a land's key gives a shape's number 24 bits, and this holds no more
};

// The boundaries of a shape's text or of a draft, each without its kEnd.
template <class Visit>
void forEachBoundary(Words text, Visit visit) {
  for (auto first = text.begin(); first != text.end();) {
    auto last = first;
    while (*last != kEnd) ++last;
    visit(Words(first, last));
    first = last + 1;
  }
}

}  // namespace grundy
