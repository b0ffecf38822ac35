package io.puzzleq.files.read;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.read.array.ArrayFile;
import io.puzzleq.files.read.array.ArrayInput;
import io.puzzleq.files.read.array.RawFile;
import io.puzzleq.files.read.array.StoredArray;
import io.puzzleq.files.read.array.ValueSink;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.options.InputWarnings;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Reads files of one slice each as the layers of a volume. */
final class SliceStack implements ArrayFile {
    private final String name;
    private final List<String> files;
    private final SliceSource source;
    private final ReadOptions options;
    private boolean ended;

    private interface SliceUse<T> {
        T apply(ArrayFile file, @Nullable StoredArray first) throws IOException;
    }

    /** @param files in any order */
    SliceStack(String name, List<String> files, SliceSource source, ReadOptions options) {
        this.source = source;
        this.name = name;
        this.files = files.stream().sorted(NaturalOrder::compare).toList();
        this.options = options;
    }

    /**
     * Returns the files that are slices, or none unless the first array among them is one. A file with the same extension as an
     * array counts too, so that a damaged slice is reported and not left out.
     */
    static List<String> slicesAmong(List<String> folder, ReadOptions options) throws IOException {
        Set<String> extensions = new HashSet<>();
        for (String file : folder.stream().sorted(NaturalOrder::compare).toList()) {
            if (!extensions.contains(extension(file)) && isArray(file, options)) {
                if (extensions.isEmpty() && !isSlice(file, options)) {
                    return List.of();
                }
                extensions.add(extension(file));
            }
        }
        return folder.stream()
                .filter(file -> extensions.contains(extension(file)))
                .toList();
    }

    private static String extension(String file) {
        return FilenameUtils.getExtension(file.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", ""))
                .replaceAll("\\d", "");
    }

    /** A file with no known header, such as a scanner's log, is a slice only if it has the size that the flags give to raw slices. */
    private static boolean isArray(String file, ReadOptions options) throws IOException {
        try (InputStream bytes = new FileInputStream(file)) {
            ArrayInput input = ArrayInput.of(file, bytes, Path.of(file), ArrayInput.Role.SLICE, options);
            ArrayFormats.Opener opener = ArrayFormats.openerOf(input);
            if (opener == null) {
                return false;
            }
            try (ArrayFile arrays = opener.open(input)) {
                return !(arrays instanceof RawFile raw) || raw.mayHaveRightLength();
            }
        } catch (IOException noArray) {
            return false;
        }
    }

    private static boolean isSlice(String file, ReadOptions options) {
        try {
            return read(
                    file,
                    SliceSource.FILES,
                    options,
                    (arrays, first) -> first != null && fitsLimits(first) && arrays.next() == null);
        } catch (IOException | InvalidJobException e) {
            return true; // The stack then reports the fault, and no slice is solved alone.
        }
    }

    private static boolean fitsLimits(StoredArray array) {
        return Size.ofScan(array.sides()).fitsInAJob();
    }

    private static <T> T read(String file, SliceSource source, ReadOptions options, SliceUse<T> use)
            throws IOException {
        try (InputStream bytes = source.open(file)) {
            ArrayInput input = ArrayInput.of(file, bytes, source.pathOf(file), ArrayInput.Role.SLICE, options);
            ArrayFormats.Opener opener = ArrayFormats.openerOf(input);
            if (opener == null) {
                throw new InputException(
                        file
                                + ": a slice must be an image, an array or raw bytes. Slices of text go in one file, with blank lines between them");
            }
            try (ArrayFile arrays = opener.open(input)) {
                return use.apply(arrays, arrays.next());
            }
        } catch (InvalidJobException e) {
            throw e.in(file);
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    @Override
    public @Nullable StoredArray next() throws IOException {
        if (ended) {
            return null;
        }
        ended = true;
        String outOfStep = SliceNames.firstOutOfStep(files);
        if (outOfStep != null) {
            options.notes()
                    .add(
                            InputWarnings.Ambiguity.SLICE_NUMBERS,
                            "the slices' numbers go out of step at " + outOfStep
                                    + ", so one may be missing, or two series may be mixed",
                            null);
        }
        List<Long> sides =
                read(files.get(0), source, options, (arrays, first) -> first == null ? List.of(0L, 0L) : first.sides());
        return new StoredArray(
                name,
                name,
                List.of((long) files.size(), sides.get(0), sides.get(1)),
                false,
                (layer, sink) -> read(files.get(layer), source, options, (arrays, slice) -> {
                    if (slice == null || !slice.sides().equals(sides)) {
                        throw new InvalidJobException(
                                ErrorCode.BAD_GRID,
                                "this slice is " + (slice == null ? "empty" : format(slice.sides())) + ", and "
                                        + files.get(0) + " is " + format(sides));
                    }
                    ValueSink.Layout layout = slice.loader().load(0, sink);
                    if (arrays.next() != null) {
                        throw new InvalidJobException(ErrorCode.BAD_GRID, "this file has more than one slice");
                    }
                    return layout;
                }));
    }

    private static String format(List<Long> sides) {
        return sides.get(0) + "x" + sides.get(1);
    }
}
