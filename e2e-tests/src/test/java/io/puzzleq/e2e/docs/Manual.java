package io.puzzleq.e2e.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds the pages of the manual. */
final class Manual {
    static final Path INDEX = Path.of("../docs/README.md");

    private Manual() {}

    /** Returns the pages in docs/ and all its sub-folders. */
    static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.walk(INDEX.getParent())) {
            return files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }
}
