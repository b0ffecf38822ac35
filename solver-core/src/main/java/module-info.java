/** Counts the regions of a grid or volume whose edges may join, and solves Lights Out in the fewest presses. */
module io.puzzleq.solver {
    requires static org.jspecify;

    exports io.puzzleq.solver;
}
