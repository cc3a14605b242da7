#include "games/sources/amazons_source.h"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

namespace grundy::games {
namespace {

constexpr std::string_view kMarks = "#.xo";  // by their two bits

Word bitsOf(char mark) { return mark == '.' ? 1 : mark == 'x' ? 2 : mark == 'o' ? 3 : 0; }

}  // namespace

void AmazonsSource::clearBoard(int rows, int columns) {
  stride_ = columns + 2;
  board_.assign(static_cast<std::size_t>(rows + 2) * stride_, '#');
}

int AmazonsSource::placeOf(int cell, int columns) const {
  return (cell / columns + 1) * stride_ + cell % columns + 1;
}

std::array<int, 8> AmazonsSource::steps() const {
  return {1, -1, stride_, -stride_, stride_ + 1, stride_ - 1, 1 - stride_, -1 - stride_};
}

Node AmazonsSource::nodeOf(std::string_view cells, int columns) {
  const auto count = static_cast<int>(cells.size());
  if (columns < 1 || count % columns != 0 || cells.find_first_not_of('#') == cells.npos) {
    throw std::invalid_argument("the cells are not a room");
  }
  clearBoard(count / columns, columns);
  room_.clear();
  for (int cell = 0; cell < count; ++cell) {
    board_[placeOf(cell, columns)] = cells[cell];
    if (cells[cell] != '#') room_.push_back(placeOf(cell, columns));
  }
  return nodeOfRoom();
}

Verdict AmazonsSource::expand(Node node, Side side, std::vector<Node>& options,
                              std::size_t /*most*/) {
  if (node == kNothing) return Verdict::Loss;
  const Words key = keyOf(node);
  const auto rows = static_cast<int>(key[0]);
  const auto columns = static_cast<int>(key[1]);
  clearBoard(rows, columns);
  for (int cell = 0; cell < rows * columns; ++cell) {
    const Word bits = key[2 + cell / kCellsPerWord] >> (2 * (cell % kCellsPerWord));
    board_[placeOf(cell, columns)] = kMarks[bits & 3];
  }
  const char own = side == Side::Left ? 'x' : 'o';
  const std::size_t before = options.size();
  for (int from = 0; from < std::ssize(board_); ++from) {
    if (board_[from] != own) continue;
    board_[from] = '.';
    for (const int step : steps()) {
      for (int to = from + step; board_[to] == '.'; to += step) {
        board_[to] = own;
        addShots(to, options);
        board_[to] = '.';
      }
    }
    board_[from] = own;
  }
  return options.size() == before ? Verdict::Loss : Verdict::Unknown;
}

void AmazonsSource::addShots(int from, std::vector<Node>& options) {
  for (const int step : steps()) {
    for (int arrow = from + step; board_[arrow] == '.'; arrow += step) {
      budget.tick(board_.size() / 8);
      board_[arrow] = '#';
      addRooms(options);
      board_[arrow] = '.';
    }
  }
}

// Appends the board as one option.
void AmazonsSource::addRooms(std::vector<Node>& options) {
  const std::size_t first = options.size();
  unvisited_ = board_;
  for (int amazon = 0; amazon < std::ssize(board_); ++amazon) {
    if (unvisited_[amazon] != 'x' && unvisited_[amazon] != 'o') continue;
    unvisited_[amazon] = '#';
    room_.assign(1, amazon);
    bool hasFreeCell = false;
    for (std::size_t next = 0; next < room_.size(); ++next) {
      for (const int step : steps()) {
        const int place = room_[next] + step;
        if (unvisited_[place] == '#') continue;
        hasFreeCell |= std::exchange(unvisited_[place], '#') == '.';
        room_.push_back(place);
      }
    }
    if (hasFreeCell) options.push_back(nodeOfRoom() | kMore);
  }
  closeOption(options, first);
}

// The key is the least of the room's images that are no wider than they are tall.
Node AmazonsSource::nodeOfRoom() {
  const auto [first, last] = std::ranges::minmax(room_);
  int left = std::numeric_limits<int>::max();
  int right = 0;
  for (const int place : room_) {
    left = std::min(left, place % stride_);
    right = std::max(right, place % stride_);
  }
  struct Axis {
    int length;
    int step;
  };
  const Axis down{last / stride_ - first / stride_ + 1, stride_};
  const Axis across{right - left + 1, 1};
  const int corner = first / stride_ * stride_ + left;
  inRoom_.assign(board_.size(), 0);
  for (const int place : room_) inRoom_[place] = bitsOf(board_[place]);
  least_.clear();
  for (const auto& [rows, columns] : {std::pair(down, across), std::pair(across, down)}) {
    for (int flips = 0; flips < 4 && rows.length >= columns.length; ++flips) {
      image_.assign(2 + (rows.length * columns.length + kCellsPerWord - 1) / kCellsPerWord, 0);
      image_[0] = rows.length;
      image_[1] = columns.length;
      const auto offset = [&](Axis axis, int at, int flip) {
        return axis.step * ((flips & flip) != 0 ? axis.length - 1 - at : at);
      };
      unsigned cell = 0;
      for (int row = 0; row < rows.length; ++row) {
        for (int column = 0; column < columns.length; ++column, ++cell) {
          const Word bits = inRoom_[corner + offset(rows, row, 1) + offset(columns, column, 2)];
          image_[2 + cell / kCellsPerWord] |= bits << (2 * (cell % kCellsPerWord));
        }
      }
      if (least_.empty() || image_ < least_) least_.swap(image_);
    }
  }
  return nodeWith(least_);
}

int AmazonsSource::weight(Node node) {
  return node == kNothing ? 0 : static_cast<int>(keyOf(node)[0] * keyOf(node)[1]);
}

}  // namespace grundy::games
