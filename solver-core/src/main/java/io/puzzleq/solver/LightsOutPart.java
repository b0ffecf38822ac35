package io.puzzleq.solver;

/**
 * What searching one share of a board's solutions gives.
 *
 * @param result the shortest solution that the search met, in its share or outside it, with a lower bound of 0; or the
 *     proof that the board has none
 * @param bound no solution in the share has fewer presses. The least of all shares' bounds holds for the board
 */
public record LightsOutPart(LightsOutResult result, int bound) {}
