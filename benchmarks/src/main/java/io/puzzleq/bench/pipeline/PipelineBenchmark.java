package io.puzzleq.bench.pipeline;

import io.puzzleq.kafka.topic.TopicLayout;
import java.util.Map;

/** Run: {@code benchmarks/run pipeline SCENARIO...}. Each scenario gets a new broker. */
public final class PipelineBenchmark {
    private static final Map<String, Integer> PARTITIONS = Map.of("uneven", 4, "few-partitions", 4, "one-partition", 1);

    private PipelineBenchmark() {}

    public static void main(String[] scenarios) throws Exception {
        for (String scenario : scenarios) {
            System.out.println("== " + scenario);
            try (Rig rig = new Rig(PARTITIONS.getOrDefault(scenario, TopicLayout.DEFAULT.partitions()))) {
                switch (scenario) {
                    case "throughput" -> Throughput.smallJobs(rig);
                    case "cores" -> Throughput.cores(rig);
                    case "slow" -> Throughput.slowJobs(rig);
                    case "uneven" -> Scheduling.uneven(rig);
                    case "few-partitions" -> Scheduling.fewPartitions(rig);
                    case "one-partition" -> Scheduling.onePartition(rig);
                    case "beside-a-search" -> Scheduling.besideASearch(rig);
                    case "slow-batches" -> Scheduling.slowBatches(rig);
                    case "fast-batches" -> Scheduling.fastBatches(rig);
                    case "submit" -> Bulk.submit(rig);
                    case "results" -> Bulk.results(rig);
                    case "run" -> Commands.runAgainstSolve(rig);
                    case "latency" -> Latency.besideASlowJob(rig);
                    case "recovery" -> Latency.afterAKill(rig);
                    case "large-batch" -> Memory.largeBatch(rig);
                    case "large-jobs" -> Memory.largeJobs(rig);
                    case "http" -> Http.roundTrip(rig);
                    case "one-call" -> Service.oneCall(rig);
                    case "pages" -> Service.pages(rig);
                    case "many-batches" -> Service.manyBatches(rig);
                    case "commands" -> Commands.everyday(rig);
                    case "packed-maps" -> PackedMaps.againstOpenCv(rig);
                    case "volumes" -> Volumes.againstSciPy(rig);
                    case "volume-scaling" -> Volumes.scaling();
                    case "sweep" -> Sweeps.donuts(rig);
                    case "sweep-lights-out" -> Sweeps.lightsOut(rig);
                    case "one-search" -> Sweeps.oneSearch(rig);
                    case "rules" -> Commands.rules(rig);
                    case "input" -> Commands.input(rig);
                    default ->
                        throw new IllegalArgumentException(
                                "docs/benchmarks.md lists the scenarios; there is no " + scenario);
                }
            }
        }
    }
}
