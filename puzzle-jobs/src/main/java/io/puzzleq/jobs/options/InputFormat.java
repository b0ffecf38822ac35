package io.puzzleq.jobs.options;

/** Which reader to use. */
public enum InputFormat {
    /** The content decides. */
    AUTO,
    JSON,
    TEXT,
    /** UVa 10309, read by position: a name, then ten rows. */
    UVA,
    NPY,
    /** PNG, TIFF, BMP or GIF. */
    IMAGE,
    /** Values with no header. */
    RAW
}
