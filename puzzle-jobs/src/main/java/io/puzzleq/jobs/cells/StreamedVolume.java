package io.puzzleq.jobs.cells;

import io.puzzleq.solver.LayerSource;

/** A volume that is still in its file. Reading it throws {@link InvalidJobException} if the file turns out to be bad. */
public interface StreamedVolume extends LayerSource {
    /** Call this first if there will be more than one pass over the layers. */
    void keepForLaterPasses();

    default Size size() {
        return new Size(layers(), rows(), cols());
    }
}
