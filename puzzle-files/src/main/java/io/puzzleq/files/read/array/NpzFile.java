package io.puzzleq.files.read.array;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.Magic;
import io.puzzleq.jobs.options.InputWarnings;
import io.puzzleq.jobs.text.UserText;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the arrays of NumPy's .npz format, which is a zip of .npy files. Those that are no boards are left out with a note. */
public final class NpzFile implements ArrayFile {
    public static final String MAGIC = "PK\3\4";

    /** A zip starts with its first entry's name. */
    private static final int FIRST_NAME_BYTES = 1024;

    private final ArrayInput input;
    private final Entries zip;
    private @Nullable NpyFile entry;
    private @Nullable InputException firstLeftOut;
    private boolean hasBoards;
    private long maxCells = Long.MAX_VALUE;

    private static final class Entries extends ZipInputStream {
        Entries(InputStream bytes) {
            super(bytes);
        }

        /** Java takes a zip that breaks off between two entries for a whole one. A whole one goes on with its directory. */
        boolean isCutShort() throws IOException {
            return in.read() < 0;
        }
    }

    public NpzFile(ArrayInput input) throws IOException {
        this.input = input;
        if (!Magic.head(input.bytes(), FIRST_NAME_BYTES).contains(".npy")) {
            throw notNpz();
        }
        zip = new Entries(input.bytes());
    }

    @Override
    public void limitCells(long limit) {
        maxCells = limit;
    }

    @Override
    public boolean isScan() {
        return false;
    }

    @Override
    public @Nullable StoredArray next() throws IOException {
        StoredArray array = entry == null ? null : entry.next();
        while (array == null && openNextEntry()) {
            array = entry == null ? null : entry.next();
        }
        hasBoards |= array != null;
        if (array == null && zip.isCutShort()) {
            throw new EOFException();
        }
        if (firstLeftOut != null && array == null) {
            if (!hasBoards) {
                throw firstLeftOut;
            }
            input.options()
                    .notes()
                    .add(
                            InputWarnings.Ambiguity.LEFT_OUT,
                            "arrays that are no boards are left out, such as " + firstLeftOut.getMessage(),
                            null);
        }
        return array;
    }

    private boolean openNextEntry() throws IOException {
        ZipEntry next;
        try {
            next = zip.getNextEntry();
        } catch (IllegalArgumentException nameIsNotUtf8) {
            throw notNpz();
        }
        entry = null;
        if (next == null) {
            return false;
        }
        if (!next.getName().endsWith(".npy")) {
            throw notNpz();
        }
        String key = UserText.truncate(next.getName().replaceFirst("\\.npy$", ""), 100);
        try {
            entry = new NpyFile(input.name() + "/" + UserText.escape(key), new BufferedInputStream(zip), input);
            entry.limitCells(maxCells);
        } catch (InputException noBoard) {
            firstLeftOut = firstLeftOut == null ? noBoard : firstLeftOut;
        }
        return true;
    }

    private InputException notNpz() {
        return new InputException(
                input.name() + ": this is a zip file, and not NumPy's .npz. Unzip it, or save a spreadsheet as CSV");
    }
}
