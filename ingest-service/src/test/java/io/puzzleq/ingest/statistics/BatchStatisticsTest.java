package io.puzzleq.ingest.statistics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.jobs.json.ParsedResult;
import java.io.IOException;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BatchStatisticsTest {
    private final BatchStatistics statistics = new BatchStatistics();

    private void add(long index, String fields, Long millis) throws IOException {
        statistics.add(
                index,
                ParsedResult.parse(("{'v':1," + fields + "}").replace('\'', '"').getBytes(UTF_8)),
                millis);
    }

    @Test
    void theBinsHoldEveryAnswerHoweverTheyHaveWidened() throws IOException {
        long[] answers = new Random(1).longs(5000, 700, 90_000).toArray();
        for (int index = 0; index < answers.length; index++) {
            add(index, "'kind':'donut','status':'ok','answer':" + answers[index], answers[index]);
        }
        JsonNode json = statistics.toJson(answers.length, true);
        JsonNode histogram = json.at("/answers/donut");
        long[] expected = new long[histogram.get("counts").size()];
        LongStream.of(answers)
                .forEach(answer -> expected[
                        (int) ((answer - histogram.get("binStart").asLong())
                                / histogram.get("binWidth").asLong())]++);
        assertThat(histogram
                        .get("counts")
                        .valueStream()
                        .mapToLong(JsonNode::asLong)
                        .toArray())
                .isEqualTo(expected)
                .hasSizeBetween(24, 48);
        assertThat(json.get("slowest").findValues("timeUsedMs"))
                .extracting(JsonNode::asLong)
                .isEqualTo(LongStream.of(answers)
                        .boxed()
                        .sorted(Comparator.reverseOrder())
                        .limit(10)
                        .toList());
    }

    @Test
    void eachResultCountsOnceInEachOfItsSorts() throws IOException {
        add(0, "'kind':'lights-out','status':'ok','answer':-1", null);
        add(0, "'kind':'lights-out','status':'ok','answer':-1", null);
        add(2, "'kind':'lights-out','status':'ok','answer':7,'optimal':false", null);
        add(3, "'kind':'donut','status':'ok','answer':500,'random':{}", null);
        add(5, "'status':'invalid'", null);
        assertThat(statistics.toJson(7, true).toString().replace('"', '\''))
                .isEqualTo(
                        "{'results':4,'caughtUp':true,'counts':{'ok':3,'invalid':1,'failed':0,'cancelled':0,'unproven':1,'unsolvable':1,'solvable':1},"
                                + "'answers':{'lights-out':{'min':7,'max':7,'mean':7.0,'binStart':7,'binWidth':1,'counts':[1]}},'slowest':[],'unanswered':[1,4,6]}");
    }

    @Test
    void unansweredJobsAreFoundAmongManyAnswered() throws IOException {
        for (int index = 0; index < 50_000; index++) {
            if (index != 16_383 && index != 49_152) {
                add(index, "'status':'cancelled'", null);
            }
        }
        assertThat(statistics.toJson(50_001, true).get("unanswered")).hasToString("[16383,49152,50000]");
    }
}
