package io.puzzleq.e2e.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.harness.ChildProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests volumes through Kafka. */
@Tag("faults")
class VolumeIT extends SharedKafkaFixture {
    @Test
    void aVolumeOf512CubedIsCountedInSmallHeapsAndLabelsComeBackAsFiles() throws Exception {
        sandbox.env("JAVA_OPTS", "-Xmx256m");
        sandbox.worker("--threads", "2");
        String jobs = sandbox.write(
                "jobs",
                sandbox.puzzleq("generate --kind volume --size 512 --density 0.31 --open 1".split(" "))
                                .expect(0)
                                .out() + """
    {"kind":"volume","grid":["01|11","01|10"],"wrap":["depth"],"regions":2,"labels":true}
    """);
        ChildProcess solved = sandbox.puzzleq("solve", jobs, "--columns", "answer,regions,labels")
                .expect(0);
        sandbox.puzzleq("submit", jobs, "--batch", "b").expect(0);
        ChildProcess results = sandbox.puzzleq(
                        "results", "b", "--columns", "answer,regions,labels", "--labels-npy", "labels")
                .expect(0);
        assertThat(results.out()).isEqualTo(solved.out()).contains("\n7127466,,\n2,");
        assertThat(sandbox.path("labels").toFile().list()).containsExactly("000001.npy");
        assertThat(sandbox.path("labels/000001.npy")).hasSize(128 + 4 * 8);
    }
}
