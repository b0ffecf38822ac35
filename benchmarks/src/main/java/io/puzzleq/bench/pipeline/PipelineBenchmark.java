package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.topic.TopicLayout;
import java.util.Map;

/** Runs the scenarios named by {@code benchmarks/run pipeline SCENARIO...}, each on a new broker. */
public final class PipelineBenchmark {
    private static final Map<String, Integer> PARTITIONS_BY_SCENARIO =
            Map.of("uneven", 4, "few-partitions", 4, "one-partition", 1);

    private PipelineBenchmark() {}

    /** The launcher makes this archive in the background, which would disturb the first scenario. */
    private static void awaitClassDataArchive() throws Exception {
        try (Sandbox sandbox = new Sandbox().env("JAVA_OPTS", "-XX:+PrintCommandLineFlags")) {
            for (int seconds = 0; seconds < 60; seconds++) {
                if (sandbox.puzzleq("run", "--help").expect(0).out().contains("-kafka.jsa")) {
                    return;
                }
                Thread.sleep(1000);
            }
            System.out.println("There is no class-data archive of Kafka's classes, so commands start more slowly.");
        }
    }

    public static void main(String[] scenarios) throws Exception {
        awaitClassDataArchive();
        for (String scenario : scenarios) {
            System.out.println("== " + scenario);
            try (BenchmarkCluster cluster = new BenchmarkCluster(
                    PARTITIONS_BY_SCENARIO.getOrDefault(scenario, TopicLayout.DEFAULT.partitions()))) {
                if (System.getProperty("flush", "true").equals("false")) {
                    cluster.setFlushes(false);
                }
                switch (scenario) {
                    case "throughput" -> ThroughputScenarios.smallJobs(cluster);
                    case "judge-maps" -> JudgeFileScenarios.maps(cluster.sandbox);
                    case "judge-boards" -> JudgeFileScenarios.boards(cluster.sandbox);
                    case "cores" -> ThroughputScenarios.cores(cluster);
                    case "slow" -> ThroughputScenarios.slowJobs(cluster);
                    case "uneven" -> SchedulingScenarios.unevenJobs(cluster);
                    case "few-partitions" -> SchedulingScenarios.fewPartitions(cluster);
                    case "one-partition" -> SchedulingScenarios.onePartition(cluster);
                    case "beside-a-search" -> SchedulingScenarios.besideASearch(cluster);
                    case "slow-batches" -> SchedulingScenarios.slowBatches(cluster);
                    case "fast-batches" -> SchedulingScenarios.fastBatches(cluster);
                    case "replaced-workers" -> CheckpointScenarios.replacedWorkers(cluster);
                    case "checkpoints" -> CheckpointScenarios.cost();
                    case "priorities" -> PriorityScenarios.besideLongSearches(cluster);
                    case "fast-priorities" -> PriorityScenarios.fastJobs(cluster);
                    case "mixed-priorities" -> PriorityScenarios.totalTime(cluster);
                    case "submit" -> BulkTransferScenarios.submit(cluster);
                    case "results" -> BulkTransferScenarios.results(cluster);
                    case "idle" -> RunningCostScenarios.idle(cluster);
                    case "flush" -> RunningCostScenarios.flush(cluster);
                    case "disk" -> RunningCostScenarios.disk(cluster);
                    case "compressible" -> RunningCostScenarios.compressibleJobs(cluster);
                    case "run" -> CommandLineScenarios.runAgainstSolve(cluster);
                    case "latency" -> LatencyScenarios.besideASlowJob(cluster);
                    case "recovery" -> LatencyScenarios.afterAKill(cluster);
                    case "large-batch" -> SmallHeapScenarios.largeBatch(cluster);
                    case "large-jobs" -> SmallHeapScenarios.largeJobs(cluster);
                    case "http" -> HttpRoundTripScenario.roundTrip(cluster);
                    case "one-call" -> HttpRequestScenarios.solveRequests(cluster);
                    case "pages" -> HttpRequestScenarios.resultPages(cluster);
                    case "many-batches" -> HttpRequestScenarios.manyBatches(cluster);
                    case "commands" -> CommandLineScenarios.everydayCommands(cluster);
                    case "packed-maps" -> PackedMapScenario.againstOpenCv(cluster);
                    case "volumes" -> VolumeScenarios.againstSciPy(cluster);
                    case "scan" -> ScanScenarios.againstSciPy(cluster);
                    case "scan-pipe" -> ScanScenarios.fromAPipe(cluster);
                    case "many-labels" -> ScanScenarios.manyLabels();
                    case "volume-scaling" -> VolumeScenarios.scaling();
                    case "sweep" -> SweepScenarios.donuts(cluster);
                    case "sweep-lights-out" -> SweepScenarios.lightsOut(cluster);
                    case "one-search" -> SweepScenarios.oneSearch(cluster);
                    case "rules" -> CommandLineScenarios.holesAndDistinctLevels(cluster);
                    case "input" -> CommandLineScenarios.largeInputs(cluster);
                    default ->
                        throw new IllegalArgumentException(
                                "docs/reference/benchmarks.md lists the scenarios; there is no " + scenario);
                }
            }
        }
    }
}
