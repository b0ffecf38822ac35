package io.puzzleq.ingest.submit;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.jobs.error.ParameterSyntax;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.time.ManualTimeSource;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.kafka.topic.TopicLayout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * hashes.tsv has the hashes that format v1 stored for these inputs. A stored batch can be resumed only while they stay
 * the same.
 */
class InputHashTest {
    @Test
    void jobsOfEverySizeAreHashedAsIfOneByOne() throws Exception {
        Random random = new Random(1);
        InputHash hash = new InputHash();
        MessageDigest plain = MessageDigest.getInstance("SHA-256");
        for (int job = 0; job < 3000; job++) {
            byte[] bytes = new byte[random.nextInt(10) == 0 ? 16_370 + random.nextInt(30) : random.nextInt(200)];
            random.nextBytes(bytes);
            hash.add(new PreparedJob(bytes, List.of(), bytes, null, 0));
            plain.update(ByteBuffer.allocate(4).putInt(bytes.length).array());
            plain.update(bytes);
            if (job % 100 == 99) {
                assertThat(hash.current())
                        .isEqualTo(HexFormat.of().formatHex(((MessageDigest) plain.clone()).digest()));
            }
        }
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/hashes.tsv", delimiter = '\t', numLinesToSkip = 1)
    void anInputHasTheHashThatWasStoredForIt(String file, String query, String stored) throws IOException {
        Map<String, String> flags = Stream.of(query.split("&"))
                .map(flag -> flag.split("="))
                .collect(Collectors.toMap(flag -> flag[0], flag -> flag[1]));
        ReadOptions options = ReadOptions.of(flags, ParameterSyntax.NONE, note -> {});
        PreparedJob.Preparer preparer = new PreparedJob.Preparer(
                new TopicInfo("jobs", 1, TopicLayout.RECORD_LIMIT),
                options,
                List.of(),
                new WorkEstimator(new ManualTimeSource()));
        InputHash hash = new InputHash();
        try (InputFiles jobs = new InputFiles(
                List.of("../puzzle-files/src/test/resources/" + file), InputStream.nullInputStream(), options)) {
            for (PendingJob job = jobs.next(); job != null; job = jobs.next()) {
                hash.add(preparer.map(job, hash.jobs()));
            }
        }
        assertThat(hash.current()).isEqualTo(stored);
    }
}
