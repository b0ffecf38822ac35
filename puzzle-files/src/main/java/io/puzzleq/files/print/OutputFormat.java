package io.puzzleq.files.print;

/** The forms in which results are printed. */
public enum OutputFormat {
    JSONL,
    /** One line a job, as a judge expects. */
    ANSWERS,
    CSV,
    TABLE,
    /** CSV, with a row for each listed region. */
    REGIONS
}
