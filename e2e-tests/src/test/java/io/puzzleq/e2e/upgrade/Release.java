package io.puzzleq.e2e.upgrade;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The earlier releases, each built from its commit on first use. That needs git, Maven and the project's history. */
enum Release {
    V1("c00693b"),
    V1_WITH_QUEUES("515ccef");

    private final String commit;
    private boolean built;

    Release(String commit) {
        this.commit = commit;
    }

    /** .ci/run compares the library's API with the trees that this leaves in target/releases. */
    synchronized Path distribution() throws Exception {
        Path tree = Path.of("target", "releases", commit).toAbsolutePath();
        if (!built) {
            String script = "[ -d \"$1\" ] || { mkdir -p \"$1.new\" && git -C \"$0\" archive -o \"$1.tar\" $2"
                    + " && tar -xf \"$1.tar\" -C \"$1.new\" && mv \"$1.new\" \"$1\"; } && \"$1/puzzleq\" --version";
            try (Sandbox sandbox = new Sandbox()) {
                sandbox.start(List.of(
                                "sh",
                                "-c",
                                script,
                                Path.of("..").toAbsolutePath().toString(),
                                tree.toString(),
                                commit))
                        .expect(0);
            }
            built = true;
        }
        return tree.resolve("cli/target/puzzleq");
    }

    ChildProcess puzzleq(Sandbox sandbox, String... arguments) throws Exception {
        return sandbox.start(
                Stream.concat(Stream.of(distribution().resolve("bin/puzzleq").toString()), Stream.of(arguments))
                        .toList());
    }
}
