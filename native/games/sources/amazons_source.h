// The moves of Amazons. A node is one room, up to symmetry: cells that touch by a side or a corner,
// with an amazon and a free cell among them.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "games/sources/keyed_source.h"

namespace grundy::games {

class AmazonsSource final : public KeyedSource {
 public:
  AmazonsSource() { hasSums = true; }

  Verdict expand(Node node, Side side, std::vector<Node>& options, std::size_t most) override;
  int weight(Node node) override;

  // The cells of a room, row after row: "x" is Left's, "o" is Right's, "." is free, "#" is blocked.
  Node nodeOf(std::string_view cells, int columns);

 private:
  // A key is the rows, the columns, and then the cells, two bits to each.
  static constexpr int kCellsPerWord = 16;

  void clearBoard(int rows, int columns);
  [[nodiscard]] int placeOf(int cell, int columns) const;
  [[nodiscard]] std::array<int, 8> steps() const;
  void addShots(int from, std::vector<Node>& options);
  void addRooms(std::vector<Node>& options);
  Node nodeOfRoom();

  int stride_ = 0;
  std::string board_;         // with blocked cells all round it
  std::string unvisited_;     // a copy, in which rooms are blocked as they are found
  std::vector<int> room_;     // places on the board
  std::vector<Word> inRoom_;  // by place: the bits of the cell, or 0 outside the room
  std::vector<Word> image_;
  std::vector<Word> least_;
};

}  // namespace grundy::games
