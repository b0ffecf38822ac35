package io.puzzleq.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each example of the manual that ends in a comment with its output, such as {@code # 2 1} for two lines. */
class ManualIT {
    private static final Pattern EXAMPLE = Pattern.compile("```sh\n([^`]*?) {3}# ([^`\n]+)\n```");

    static Stream<Arguments> examples() throws IOException {
        List<Arguments> examples = new ArrayList<>();
        for (Path page : Manual.pages()) {
            EXAMPLE.matcher(Files.readString(page))
                    .results()
                    .forEach(example -> examples.add(Arguments.of(example.group(1), example.group(2))));
        }
        assertThat(examples).as("the examples found in the manual").isNotEmpty();
        return examples.stream();
    }

    @ParameterizedTest
    @MethodSource("examples")
    void anExamplePrintsWhatItSays(String script, String output) throws Exception {
        assertThat(script)
                .as("a command that reaches beyond the test")
                .doesNotContainPattern("\\b(docker|helm|kubectl)\\b");
        try (Sandbox sandbox = new Sandbox()) {
            Files.createSymbolicLink(sandbox.path("puzzleq"), Path.of(Sandbox.launcher()));
            Files.createSymbolicLink(sandbox.path("examples"), Sandbox.DISTRIBUTION.resolve("examples"));
            assertThat(String.join(
                            " ",
                            sandbox.start(List.of("sh", "-c", script))
                                    .expect(0)
                                    .out()
                                    .lines()
                                    .toList()))
                    .isEqualTo(output);
        }
    }
}
