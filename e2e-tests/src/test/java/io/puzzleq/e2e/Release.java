package io.puzzleq.e2e;

import io.puzzleq.harness.Proc;
import io.puzzleq.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An earlier release, built from its commit. It needs git, Maven and the project's history. */
record Release(Path distribution) {
    static final String FIRST = "c00693b";

    static Release build(String commit) throws Exception {
        Path tree = Path.of("target", "releases", commit).toAbsolutePath();
        String script = "[ -d \"$1\" ] || { mkdir -p \"$1.new\" && git -C \"$0\" archive -o \"$1.tar\" $2"
                + " && tar -xf \"$1.tar\" -C \"$1.new\" && mv \"$1.new\" \"$1\"; } && \"$1/puzzleq\" --version";
        try (Sandbox sandbox = new Sandbox()) {
            sandbox.start(List.of(
                            "sh", "-c", script, Path.of("..").toAbsolutePath().toString(), tree.toString(), commit))
                    .expect(0);
        }
        return new Release(tree.resolve("cli/target/puzzleq"));
    }

    Proc puzzleq(Sandbox sandbox, String... arguments) throws IOException {
        return sandbox.start(
                Stream.concat(Stream.of(distribution.resolve("bin/puzzleq").toString()), Stream.of(arguments))
                        .toList());
    }
}
