package io.puzzleq.jobs.model;

import java.util.function.Function;

/** Puts the ok results of one job's parts together. They come in any order, and some may come twice. */
public interface PartMerger {
    /** @param result gives each field as text, or as JSON if it is nested; "" if it is absent */
    void add(int k, Function<ResultField, String> result);

    /** After at least one part. */
    Answer merged(boolean complete);
}
