package io.puzzleq.solver;

/**
 * The result of searching one part of a board's solutions.
 *
 * @param result the shortest solution that the search found, inside or outside its part, with a lower bound of 0; or the
 *     proof that the board has none
 * @param bound no solution in this part has fewer presses. The smallest bound of all parts holds for the whole board
 */
public record LightsOutPart(LightsOutResult result, int bound) {}
