package io.puzzleq.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.harness.Proc;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.ingest.BatchStatus;
import io.puzzleq.ingest.Batches;
import io.puzzleq.kafka.BatchRecord;
import io.puzzleq.kafka.Cluster;
import io.puzzleq.kafka.Topics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The two promises, and the steps of docs/operating.md, against a build of the first release. */
@Tag("faults")
class UpgradeIT {
    private static Release first;

    private final Sandbox sandbox =
            new Sandbox().env("PUZZLEQ_PARTITIONS", "4").env("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    private final Feeder throughout = new Feeder("throughout", new Workload(1, 2000), 40_000);
    private final Feeder resumed = new Feeder("resumed", new Workload(2, 2000), 4000);
    private final Feeder cancelled = new Feeder("cancelled", new Workload(3, 2000, 5), 2000);
    private final Feeder afterwards = new Feeder("afterwards", new Workload(4, 100), 100);

    @BeforeAll
    static void buildFirstRelease() throws Exception {
        first = Release.build(Release.FIRST);
    }

    @AfterEach
    void closeSandbox() throws IOException {
        sandbox.close();
    }

    private Proc old(String... arguments) throws IOException {
        return first.puzzleq(sandbox, arguments);
    }

    private Proc oldWorker() throws Exception {
        Proc worker = old("worker", "--threads", "1");
        worker.awaitErr("working on");
        return worker;
    }

    /** Releases another fifth, and returns while its slow jobs are still running. */
    private void goOn(Batches batches) {
        long target = throughout.released + throughout.total / 10;
        throughout.released += throughout.total / 5;
        Plain.until(() -> !batches.statuses().isEmpty()
                && batches.status(throughout.batch).finished() >= target);
    }

    @Test
    void aRollingUpgradeAndTheWayBackLoseAndRepeatNothing() throws Exception {
        int port = Sandbox.freePort();
        Proc broker = old("broker", "--port", Integer.toString(port), "--data-dir", "broker");
        sandbox.env(
                "PUZZLEQ_BOOTSTRAP_SERVER", broker.awaitErr("ready at (\\S+),").group(1));
        sandbox.env("PUZZLEQ_COMMAND_CONFIG", sandbox.write("short.properties", Fleet.SHORT_TIMEOUTS));
        List<Proc> oldWorkers = List.of(oldWorker(), oldWorker());
        Proc submit = throughout.feed(old("submit", "--batch", throughout.batch));
        try (Cluster cluster = Cluster.connect(sandbox.settings());
                Batches batches = new Batches(cluster)) {
            List<Proc> workers = replace(oldWorkers, batches);
            useOldCommandsOnOtherQueues(batches);
            throughout.released = throughout.total;
            submit.expect(1);
            for (Feeder feeder : List.of(throughout, resumed, cancelled)) {
                assertThat(old("results", feeder.batch).expect(1).out()).hasLineCount((int) feeder.total);
            }
            assertThat(sandbox.puzzleq("jobs", resumed.batch).expect(0).out()).hasLineCount((int) resumed.total);
            for (Proc worker : workers) {
                worker.signal("TERM").expect(0);
            }
        }
        broker.signal("TERM").expect(0);
        sandbox.broker(port);
        goBack();
        try (Cluster cluster = Cluster.connect(sandbox.settings());
                Batches batches = new Batches(cluster)) {
            Checker checker = new Checker(Map.of());
            for (Feeder feeder : List.of(throughout, resumed, cancelled, afterwards)) {
                assertThat(batches.status(feeder.batch).total()).isEqualTo(feeder.total);
                checker.expect(feeder.workload, batches.status(feeder.batch));
            }
            checker.checkTopics(sandbox);

            batches.removal().delete(afterwards.batch);
            assertThat(afterwards
                            .feed(old("submit", "--batch", afterwards.batch))
                            .expect(2)
                            .err())
                    .contains("other jobs");
            assertThat(old("status").expect(0).out()).contains(throughout.batch);
        }
    }

    private List<Proc> replace(List<Proc> oldWorkers, Batches batches) throws Exception {
        goOn(batches);
        Proc doomed = sandbox.worker("--threads", "3");
        assertThat(doomed.err()).contains("scheduling is off");
        oldWorkers.get(0).signal("TERM").expect(0);
        assertThat(sandbox.puzzleq("setup").expect(2).err()).contains("a worker of the first release");
        goOn(batches);
        doomed.close(); // so that an old worker takes over from a new one, in the middle of slow jobs
        goOn(batches);
        List<Proc> workers = List.of(sandbox.worker("--threads", "3"), sandbox.worker("--threads", "1"));
        oldWorkers.get(1).signal("TERM").expect(0);
        goOn(batches);
        assertThat(sandbox.puzzleq("setup").expect(0).out()).contains("4 queues", "puzzleq.jobs.4.slow");
        Plain.until(() -> batches.workers().size() == 2);
        return workers;
    }

    private void useOldCommandsOnOtherQueues(Batches batches) throws Exception {
        resumed.released = resumed.total / 2;
        try (Proc broken = resumed.feed(sandbox.puzzleq("submit", "--batch", resumed.batch))) {
            Plain.until(() ->
                    !broken.out().isEmpty() && batches.status(resumed.batch).total() == resumed.released);
        }
        cancelled.released = cancelled.total;
        cancelled.feed(sandbox.puzzleq("submit", "--batch", cancelled.batch)).expect(1);
        assertThat(Plain.records(sandbox, Topics.DEFAULT.batches()))
                .map(record -> BatchRecord.parse(record.value()))
                .filteredOn(record -> !record.batch().equals(throughout.batch))
                .allMatch(record -> record.queueNumber() > 0);
        resumed.released = resumed.total;
        resumed.feed(old("submit", "--batch", resumed.batch)).expect(1);
        assertThat(old("status", cancelled.batch).expect(0).out()).contains("\"running\"");
        old("cancel", cancelled.batch).expect(0);
        Plain.until(() -> batches.status(cancelled.batch).state() == BatchStatus.State.CANCELLED);
    }

    private void goBack() throws Exception {
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            admin.deleteTopics(List.of(Topics.DEFAULT.announcements())).all().get();
        }
        oldWorker();
        afterwards.released = afterwards.total;
        afterwards
                .feed(sandbox.puzzleq("submit", "--wait", "--batch", afterwards.batch))
                .expect(1);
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
                .containsAll(publicMembers(first.distribution()))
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
