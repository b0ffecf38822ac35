package io.puzzleq.files.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Looks at the bytes by which a file shows its format. Each character stands for one byte, and a stream must support marks. */
public final class Magic {
    private Magic() {}

    /** A ? matches any byte. Reading stops at the first mismatch, so that it doesn't wait on a pipe. */
    public static boolean starts(InputStream in, String magic) throws IOException {
        in.mark(magic.length());
        int matched = 0;
        while (matched < magic.length() && (in.read() == magic.charAt(matched) || magic.charAt(matched) == '?')) {
            matched++;
        }
        in.reset();
        return matched == magic.length();
    }

    public static boolean startsWithAny(InputStream in, List<String> magics) throws IOException {
        for (String magic : magics) {
            if (starts(in, magic)) {
                return true;
            }
        }
        return false;
    }

    public static String head(InputStream in, int bytes) throws IOException {
        in.mark(bytes);
        String head = new String(in.readNBytes(bytes), StandardCharsets.ISO_8859_1);
        in.reset();
        return head;
    }
}
