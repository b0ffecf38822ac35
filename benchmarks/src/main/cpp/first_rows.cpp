// The textbook solution of 10x10 Lights Out: try all 1,024 first rows, and chase the lights down with bit masks.
// It prints one answer for each board of # and O.
#include <cstdio>

#include "input.h"

constexpr int kSide = 10;
constexpr unsigned kFullRow = (1u << kSide) - 1;

// Returns the lights that stay on in the last row. With kCount, it also adds the presses to the count.
template <bool kCount>
unsigned chase(const unsigned* lights, unsigned presses, int& count) {
  unsigned above = 0;
  for (int row = 0; row < kSide; row++) {
    if (kCount) count += __builtin_popcount(presses);
    const unsigned below = (lights[row] ^ above ^ presses ^ presses << 1 ^ presses >> 1) & kFullRow;
    above = presses;
    presses = below;
  }
  return presses;
}

int main() {
  Input input;
  while (true) {
    unsigned lights[kSide];
    for (unsigned& row : lights) {
      row = 0;
      for (int col = 0; col < kSide; col++) {
        const int symbol = input.symbol();
        if (symbol == EOF) return 0;
        row = row << 1 | (symbol == 'O');
      }
    }
    int best = -1;
    for (unsigned first = 0; first <= kFullRow; first++) {
      int count = 0;
      if (chase<false>(lights, first, count) == 0) {
        chase<true>(lights, first, count);
        if (best < 0 || count < best) best = count;
      }
    }
    std::printf("%d\n", best);
  }
}
