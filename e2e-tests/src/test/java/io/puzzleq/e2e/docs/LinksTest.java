package io.puzzleq.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the relative links of the manual, the README, the changelog and the guide for contributors. */
class LinksTest {
    private static final Pattern CODE_BLOCK = Pattern.compile("(?s)```.*?```");
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

    /** The anchor is empty if the link has none. */
    private record Link(Path file, String anchor) {}

    static Stream<Path> pages() throws IOException {
        return Stream.concat(
                Stream.of("README.md", "CONTRIBUTING.md", "CHANGELOG.md").map(name -> Path.of("..", name)),
                Manual.pages().stream());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFileAndEveryAnchorToAHeading(Path page) throws IOException {
        for (Link link : links(page)) {
            assertThat(link.file()).as("a link in %s", page).exists();
            if (!link.anchor().isEmpty()) {
                assertThat(anchors(link.file()))
                        .as("the headings of %s, for a link in %s", link.file(), page)
                        .contains(link.anchor());
            }
        }
    }

    @Test
    void theIndexListsEveryPage() throws IOException {
        List<Path> otherPages = Manual.pages().stream()
                .filter(page -> !page.equals(Manual.INDEX))
                .toList();
        assertThat(otherPages).isNotEmpty();
        assertThat(links(Manual.INDEX)).map(Link::file).containsAll(otherPages);
    }

    private static List<Link> links(Path page) throws IOException {
        return RELATIVE_LINK
                .matcher(textWithoutCode(page))
                .results()
                .map(link -> new Link(
                        link.group(1).isEmpty()
                                ? page
                                : page.resolveSibling(link.group(1)).normalize(),
                        link.group(2)))
                .toList();
    }

    /** GitHub makes an anchor from a heading by dropping its punctuation, and joining its words with hyphens. */
    private static List<String> anchors(Path page) throws IOException {
        return HEADING.matcher(textWithoutCode(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String textWithoutCode(Path page) throws IOException {
        return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
    }
}
