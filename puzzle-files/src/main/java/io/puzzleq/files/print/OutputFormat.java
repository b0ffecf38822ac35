package io.puzzleq.files.print;

/** The forms in which results are printed. */
public enum OutputFormat {
    JSONL,
    /** One line for each job, as an online judge expects. */
    ANSWERS,
    CSV,
    TABLE,
    /** CSV, with a row for each listed region. */
    REGIONS
}
