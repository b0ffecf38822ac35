package io.puzzleq.e2e.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests the launcher's class-data archives, with a stand-in for Java that prints the archive that it is given. */
class LauncherIT {
    /** Its run of the examples doesn't end until the test lets it. */
    private static final String JAVA = """
            #!/bin/sh
            for argument; do
              case $argument in
                -version) echo 'openjdk version "17"' >&2 ;;
                -XX:SharedArchiveFile=*.jsa) echo "${argument##*/}" ;;
                -XX:SharedArchiveFile=*) echo classes >"${argument#*=}" ;;
                run) while [ -e hold ]; do sleep 0.1; done ;;
              esac
            done
            """;

    private final Sandbox sandbox = new Sandbox();

    @BeforeEach
    void install() throws IOException {
        Files.createDirectories(sandbox.path("bin"));
        Files.createDirectories(sandbox.path("lib"));
        Files.copy(Path.of(Sandbox.launcher()), sandbox.path("bin/puzzleq"));
        assertThat(Path.of(sandbox.write("bin/java", JAVA)).toFile().setExecutable(true))
                .isTrue();
        sandbox.env("JAVA_HOME", sandbox.path("").toString())
                .env("XDG_CACHE_HOME", sandbox.path("cache").toString());
        for (String jar : ourJars()) {
            writeJar(jar, "old");
        }
    }

    @AfterEach
    void closeSandbox() throws IOException {
        sandbox.close();
    }

    private static List<String> ourJars() throws IOException {
        String ending = "-" + System.getProperty("puzzleq.version") + ".jar";
        try (Stream<Path> jars = Files.list(Sandbox.DISTRIBUTION.resolve("lib"))) {
            return jars.map(jar -> jar.getFileName().toString())
                    .filter(name -> name.endsWith(ending) || name.equals("puzzleq.jar"))
                    .toList();
        }
    }

    private void writeJar(String name, String content) throws IOException {
        Files.setLastModifiedTime(Path.of(sandbox.write("lib/" + name, content)), FileTime.fromMillis(0));
    }

    /** The pipe ends only when no process holds it open. */
    private String archiveOf(String command) throws Exception {
        return sandbox.start(List.of("sh", "-c", "sh bin/puzzleq " + command + " | cat"))
                .expect(0)
                .out();
    }

    @Test
    void aJarThatChangesButKeepsItsSizeAndTimeGetsANewArchive() throws Exception {
        Set<String> archives = new HashSet<>(Set.of(archiveOf("solve")));
        assertThat(archives).containsExactly(archiveOf("solve"));
        for (String jar : ourJars()) {
            writeJar(jar, "new");
            archives.add(archiveOf("solve"));
        }
        assertThat(archives).hasSize(8);
    }

    @Test
    void noCommandWaitsForTheArchiveOfKafkasClasses() throws Exception {
        sandbox.write("hold", "");
        String small = archiveOf("solve");
        assertThat(List.of(archiveOf("status"), archiveOf("status"), archiveOf("status")))
                .containsOnly(small);

        Files.delete(sandbox.path("hold"));
        PlainKafka.until(() -> archiveOf("status").endsWith("-kafka.jsa\n"));
        assertThat(archiveOf("solve")).isEqualTo(small);
    }
}
