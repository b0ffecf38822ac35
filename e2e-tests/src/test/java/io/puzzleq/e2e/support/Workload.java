package io.puzzleq.e2e.support;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * A seeded mix of donut and Lights Out jobs, with invalid ones and bursts of slow ones. Any job can be made again from
 * its index.
 *
 * @param endlessIndex the index of a job that runs for an hour, or -1
 */
public record Workload(long seed, int slowEvery, long endlessIndex) {
    private static final int INVALID_EVERY = 997;
    private static final int SLOW_JOBS_PER_BURST = 4;
    private static final int[] SLOW_MILLIS = {60, 60, 150, 300, 700, 2000};

    public Workload(long seed, int slowEvery) {
        this(seed, slowEvery, -1);
    }

    private boolean isSlow(long index) {
        return index == endlessIndex || Math.floorMod(index - slowEvery / 2, slowEvery) < SLOW_JOBS_PER_BURST;
    }

    boolean isInvalid(long index) {
        return index % INVALID_EVERY == 7 && !isSlow(index);
    }

    String job(long index) {
        SplittableRandom random = new SplittableRandom(seed << 32 ^ index);
        if (isSlow(index)) {
            int millis = index == endlessIndex ? 3_600_000 : SLOW_MILLIS[random.nextInt(SLOW_MILLIS.length)];
            return "{\"id\":" + index + "," + PlainKafka.slowJob(millis).substring(1);
        }
        StringJoiner rows = new StringJoiner("|");
        for (int row = 0; row < 10; row++) {
            rows.add(Integer.toBinaryString(1024 | random.nextInt(1024))
                    .substring(row == 9 && isInvalid(index) ? 2 : 1));
        }
        return "{\"id\":" + index + ",\"kind\":\"" + (index % 3 == 0 ? "donut" : "lights-out") + "\",\"grid\":\"" + rows
                + "\"}\n";
    }

    public String jobs(long count) {
        return LongStream.range(0, count).mapToObj(this::job).collect(Collectors.joining());
    }

    /** A 10x10 board has one solution, so presses that put all lights out are the fewest. */
    boolean isCorrect(long index, JsonNode result) {
        String status = result.path("status").asText();
        if (result.path("id").asLong(-1) != index || !status.equals(isInvalid(index) ? "invalid" : "ok")) {
            return false;
        }
        if (isInvalid(index)) {
            return true;
        }
        JsonNode job = PlainKafka.json(job(index));
        String[] grid = job.get("grid").asText().split("\\|");
        int answer = job.get("kind").asText().equals("donut")
                ? ReferenceSolvers.regionsOnATorus(grid)
                : ReferenceSolvers.pressesIfAllGoOut(
                        grid,
                        result.path("presses")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toArray(String[]::new));
        return answer >= 0 && result.path("answer").asInt(-1) == answer;
    }
}
