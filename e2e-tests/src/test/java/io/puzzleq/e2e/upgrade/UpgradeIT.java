package io.puzzleq.e2e.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.e2e.support.ExactlyOnceChecker;
import io.puzzleq.e2e.support.JobFeeder;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.WorkerFleet;
import io.puzzleq.e2e.support.Workload;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.topic.TopicNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The two promises of docs/reference/compatibility.md, against a build of each release. */
@Tag("faults")
@ParameterizedClass
@EnumSource(Release.class)
class UpgradeIT {
    private final Release release;
    private final Sandbox sandbox =
            new Sandbox().env("PUZZLEQ_PARTITIONS", "4").env("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    private final JobFeeder finished = new JobFeeder("finished", new Workload(4, 100), 100);
    private final JobFeeder halfSolved = new JobFeeder("half-solved", new Workload(1, 2000), 20_000);
    private final JobFeeder halfSubmitted = new JobFeeder("half-submitted", new Workload(2, 2000), 4000);
    private final JobFeeder endless = new JobFeeder("endless", new Workload(3, 2000, 5), 2000);

    UpgradeIT(Release release) {
        this.release = release;
    }

    @AfterEach
    void closeSandbox() throws IOException {
        sandbox.close();
    }

    private ChildProcess old(String... arguments) throws Exception {
        return release.puzzleq(sandbox, arguments);
    }

    @Test
    void batchesInEveryStateGoOnAfterAnUpgradeWithNothingLostOrRepeated() throws Exception {
        int port = Sandbox.freePort();
        String finishedResults = workWithTheReleaseAndStopIt(port);

        sandbox.broker(port);
        sandbox.worker("--threads", "3");
        sandbox.worker("--threads", "1");
        assertThat(sandbox.puzzleq("results", finished.batch).expect(1).out()).isEqualTo(finishedResults);
        halfSubmitted.released = halfSubmitted.total;
        halfSubmitted
                .feed(sandbox.puzzleq("submit", "--batch", halfSubmitted.batch))
                .expect(1);
        assertThat(sandbox.puzzleq("status", endless.batch).expect(0).out()).contains("\"running\"");
        sandbox.puzzleq("cancel", endless.batch).expect(0);

        try (ClusterConnection cluster = ClusterConnection.connect(sandbox.settings());
                BatchService batches = new BatchService(cluster)) {
            ExactlyOnceChecker checker = new ExactlyOnceChecker(Map.of());
            for (JobFeeder feeder : List.of(finished, halfSolved, halfSubmitted, endless)) {
                int total = (int) feeder.total;
                assertThat(sandbox.puzzleq("results", feeder.batch).expect(1).out())
                        .hasLineCount(total);
                assertThat(sandbox.puzzleq("jobs", feeder.batch).expect(0).out())
                        .hasLineCount(total);
                assertThat(batches.status(feeder.batch).total()).isEqualTo(total);
                checker.expect(feeder.workload, batches.status(feeder.batch));
            }
            checker.checkTopics(sandbox);
            assertThat(batches.workers()).hasSize(2);
            assertThat(cluster.deployment().queues())
                    .as("the queues that the user's autoscaler knows")
                    .isEqualTo(release == Release.V1 ? 1 : 4);
        }
    }

    /** Leaves a batch in each state, and slow jobs running. Returns the results of the batch that has finished. */
    private String workWithTheReleaseAndStopIt(int port) throws Exception {
        ChildProcess broker = old("broker", "--port", Integer.toString(port), "--data-dir", "broker");
        sandbox.env(
                "PUZZLEQ_BOOTSTRAP_SERVER", broker.awaitErr("ready at (\\S+),").group(1));
        sandbox.env("PUZZLEQ_COMMAND_CONFIG", sandbox.write("short.properties", WorkerFleet.SHORT_TIMEOUTS));
        ChildProcess stopped = old("worker", "--threads", "2");
        stopped.awaitErr("working on");
        ChildProcess killed = old("worker", "--threads", "1");
        String finishedResults = submitWhole(finished, "--wait").out();
        assertThat(finishedResults).hasLineCount((int) finished.total);
        submitWhole(endless);
        submitUpTo(1000, release);
        // Users could resume a batch with an earlier release, which then dropped the batch's queue from its record.
        submitUpTo(2000, Release.V1);
        submitWhole(halfSolved);
        PlainKafka.until(() -> oldStatus(halfSolved).get("ok").asLong() > 0);
        stopped.signal("TERM").expect(0);
        killed.close();
        assertThat(oldStatus(halfSolved).get("state").asText()).isEqualTo("running");
        assertThat(PlainKafka.records(sandbox, TopicNames.DEFAULT.batches()).stream()
                        .anyMatch(record -> PlainKafka.text(record.value()).contains("queueUntil")))
                .as("a batch outside the first queue is stored")
                .isEqualTo(release != Release.V1);
        broker.signal("TERM").expect(0);
        return finishedResults;
    }

    private ChildProcess submitWhole(JobFeeder feeder, String... flags) throws Exception {
        feeder.released = feeder.total;
        return feeder.feed(old(Stream.concat(Stream.of("submit", "--batch", feeder.batch), Stream.of(flags))
                        .toArray(String[]::new)))
                .expect(1);
    }

    private void submitUpTo(long jobs, Release submitter) throws Exception {
        halfSubmitted.released = jobs;
        try (ChildProcess submit =
                halfSubmitted.feed(submitter.puzzleq(sandbox, "submit", "--batch", halfSubmitted.batch))) {
            PlainKafka.until(() -> !submit.out().isEmpty()
                    && oldStatus(halfSubmitted).get("total").asLong() == jobs);
        }
    }

    private JsonNode oldStatus(JobFeeder feeder) throws Exception {
        return PlainKafka.json(old("status", feeder.batch).expect(0).out());
    }

    @Test
    void everyCommandAndFlagIsStillThere() throws Exception {
        List<String> commands =
                matches("(?m)^  ([a-z][a-z-]+)  ", old("--help").expect(0).out());
        assertThat(commands).contains("run", "dead-letters");
        for (String command : commands) {
            String flag = "(--[a-z-]+)";
            assertThat(matches(
                            flag, sandbox.puzzleq(command, "--help").expect(0).out()))
                    .isNotEmpty()
                    .containsAll(matches(flag, old(command, "--help").expect(0).out()));
        }
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void everyPublicMemberOfTheLibraryIsStillThere() throws Exception {
        assertThat(publicMembers(Sandbox.DISTRIBUTION))
                .containsAll(publicMembers(release.distribution()))
                .hasSizeGreaterThan(50);
    }

    private List<String> publicMembers(Path distribution) throws Exception {
        String script = "jar=$(ls \"$0\"/lib/*solver-core*.jar) && \"$2\" -protected -cp \"$jar\""
                + " $(\"$1\" tf \"$jar\" | sed -n 's#^\\(io/puzzleq/solver/[^/]*\\)\\.class$#\\1#p')";
        String listing = sandbox.start(List.of(
                        "sh", "-c", script, distribution.toString(), Sandbox.jdkTool("jar"), Sandbox.jdkTool("javap")))
                .expect(0)
                .out();
        return Stream.of(listing.split("Compiled from .*\n"))
                .filter(type -> type.startsWith("public"))
                .flatMap(type ->
                        type.lines().map(member -> type.lines().findFirst().orElseThrow() + member))
                .toList();
    }
}
