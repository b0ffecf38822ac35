package io.puzzleq.jobs.options;

/** Which reader to use. */
public enum InputFormat {
    /** By content. */
    AUTO,
    JSON,
    TEXT,
    /** By position: a name, then ten rows. */
    UVA,
    NPY,
    /** PNG, TIFF, BMP or GIF. */
    IMAGE
}
