// The textbook solution of the donut planet: a flood fill with an explicit stack. It prints one answer for each map.
#include <cstdio>
#include <vector>

#include "input.h"

struct Cell {
  int row, col;
};

int main() {
  Input input;
  std::vector<unsigned char> blocked;
  std::vector<Cell> stack;
  for (int rows = input.number(); rows > 0; rows = input.number()) {
    const int cols = input.number();
    blocked.resize(static_cast<size_t>(rows) * cols);
    stack.resize(blocked.size());
    for (unsigned char& cell : blocked) cell = input.symbol() - '0';

    Cell* top = stack.data();
    unsigned char* const cells = blocked.data();
    auto visit = [&](int row, int col) {
      if (!cells[row * cols + col]) {
        cells[row * cols + col] = 1;
        *top++ = {row, col};
      }
    };
    int regions = 0;
    for (int row = 0; row < rows; row++) {
      for (int col = 0; col < cols; col++) {
        if (cells[row * cols + col]) continue;
        regions++;
        visit(row, col);
        while (top != stack.data()) {
          const Cell at = *--top;
          visit(at.row == 0 ? rows - 1 : at.row - 1, at.col);
          visit(at.row == rows - 1 ? 0 : at.row + 1, at.col);
          visit(at.row, at.col == 0 ? cols - 1 : at.col - 1);
          visit(at.row, at.col == cols - 1 ? 0 : at.col + 1);
        }
      }
    }
    std::printf("%d\n", regions);
  }
}
