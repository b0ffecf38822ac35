// Reads standard input in large blocks, for the rivals that take the judges' text formats.
#pragma once

#include <cstdio>

class Input {
 public:
  // Returns the next byte that is not white space, or EOF.
  int symbol() {
    int c = next();
    while (c != EOF && c <= ' ') c = next();
    return c;
  }

  // Returns the next number, or -1 at the end of the input.
  int number() {
    int c = symbol();
    if (c == EOF) return -1;
    int value = 0;
    for (; c >= '0' && c <= '9'; c = next()) value = 10 * value + c - '0';
    return value;
  }

 private:
  int next() {
    if (position == limit) {
      position = block;
      limit = block + std::fread(block, 1, sizeof block, stdin);
      if (position == limit) return EOF;
    }
    return *position++;
  }

  static inline unsigned char block[1 << 18];
  const unsigned char* position = block;
  const unsigned char* limit = block;
};
