package io.puzzleq.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.files.input.Magic;
import io.puzzleq.files.read.array.ArrayFile;
import io.puzzleq.files.read.array.ArrayInput;
import io.puzzleq.files.read.array.MetaImage;
import io.puzzleq.files.read.array.NpyFile;
import io.puzzleq.files.read.array.NpyHeader;
import io.puzzleq.files.read.array.NpzFile;
import io.puzzleq.files.read.array.Nrrd;
import io.puzzleq.files.read.array.RawFile;
import io.puzzleq.files.read.image.PictureFile;
import io.puzzleq.files.read.image.TiffFile;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Recognises the files that hold arrays or images, by their content. */
final class ArrayFormats {
    private static final int SNIFFED_BYTES = 4096;

    private ArrayFormats() {}

    interface Opener {
        ArrayFile open(ArrayInput input) throws IOException;
    }

    /** Returns null for text and JSON. Throws for a format that is known, and that puzzleq doesn't read. */
    static @Nullable Opener openerOf(ArrayInput input) throws IOException {
        InputStream in = input.bytes();
        return switch (input.options().get(ReadOptions.FORMAT)) {
            case JSON, TEXT, UVA -> null;
            case RAW -> RawFile::of;
            case NPY -> Magic.starts(in, NpzFile.MAGIC) ? NpzFile::new : NpyFile::new;
            case IMAGE -> Magic.startsWithAny(in, TiffFile.MAGICS) ? TiffFile::new : PictureFile::new;
            case AUTO -> byContent(input);
        };
    }

    private static @Nullable Opener byContent(ArrayInput input) throws IOException {
        InputStream in = input.bytes();
        if (Magic.starts(in, NpyHeader.MAGIC)) {
            return NpyFile::new;
        }
        if (Magic.startsWithAny(in, TiffFile.MAGICS)) {
            return TiffFile::new;
        }
        if (Magic.startsWithAny(in, PictureFile.MAGICS)) {
            return PictureFile::new;
        }
        boolean hasType = input.options().find(ReadOptions.DTYPE) != null;
        boolean mayBeRaw = hasType || input.options().find(ReadOptions.SIZE) != null;
        // JSON from a slow pipe must not wait for more bytes.
        if (!hasType && Magic.starts(in, "{\"")
                || !mayBeRaw && Magic.head(in, 1).matches("[{\\s]?")) {
            return null;
        }
        String head = Magic.head(in, SNIFFED_BYTES);
        ForeignFormats.refuseIfKnown(input.name(), head);
        if (head.startsWith(NpzFile.MAGIC)) {
            return NpzFile::new;
        }
        return Nrrd.starts(head)
                ? Nrrd::open
                : MetaImage.starts(head) ? MetaImage::open : hasType || isBinary(head) ? RawFile::of : null;
    }

    /** Text may have a few bytes that are not UTF-8, as in a name, but no zeros unless it is UTF-16. */
    private static boolean isBinary(String head) {
        String text = new String(head.getBytes(StandardCharsets.ISO_8859_1), UTF_8);
        long strange = text.chars()
                .filter(c -> c == '\uFFFD' || c < ' ' && !Character.isWhitespace(c))
                .count();
        boolean isUtf16 = head.startsWith("\u00FF\u00FE") || head.startsWith("\u00FE\u00FF");
        return !isUtf16 && (head.contains("\0") || 3 * strange > text.length() && !head.contains("\n"));
    }
}
