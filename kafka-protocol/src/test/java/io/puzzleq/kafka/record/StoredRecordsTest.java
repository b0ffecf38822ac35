package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.kafka.topic.Compression;
import io.puzzleq.kafka.topic.TopicNames;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JSON in these tests is what the releases wrote, so it never changes. */
class StoredRecordsTest {
    private static final String START =
            "{'v':1,'batch':'b','jobs':4,'hash':'h','complete':true,'cancelled':false,'submittedAt':'2026-01-02T03:04:05.678Z','resultsFrom':[7,8],";

    private static byte[] json(String text) {
        return text.replace('\'', '"').getBytes(UTF_8);
    }

    private static BatchRecord rewritten(BatchRecord record) {
        return BatchRecord.parse(record.toRecord(TopicNames.DEFAULT).value());
    }

    @Test
    void aBatchOutsideTheFirstQueueHasItsOwnOffsets() {
        BatchRecord record = BatchRecord.parse(
                json(
                        START
                                + "'jobsFrom':[1,2],'inputs':['-'],'jobsUntil':[9223372036854775807],'queueUntil':[3,4],'queue':2,'jobTopicId':'j','slowTopicId':'s'}"));

        assertThat(record)
                .isEqualTo(new BatchRecord(
                        "b",
                        4,
                        "h",
                        true,
                        false,
                        false,
                        false,
                        new BatchRecord.Start(
                                Instant.parse("2026-01-02T03:04:05.678Z"),
                                List.of("-"),
                                List.of(1L, 2L),
                                List.of(7L, 8L),
                                Urgency.DEFAULT,
                                BatchOrigin.NONE),
                        new BatchLocation(1, true, "j", "s"),
                        List.of(3L, 4L)));

        byte[] version2 = json("{'v':2,'batch':'b','jobs':4,'hash':'h','complete':true,'cancelled':false,"
                + "'submittedAt':'2026-01-02T03:04:05.678Z','inputs':['-'],'resultsFrom':[7,8],'jobsFrom':[1,2],'jobsUntil':[3,4],"
                + "'queue':2,'jobTopicId':'j','slowTopicId':'s'}");
        assertThat(record.toRecord(TopicNames.DEFAULT).value()).isEqualTo(version2);
        assertThat(BatchRecord.parse(version2)).isEqualTo(record);
    }

    @Test
    void aBatchThatNamesNoQueueMayBeInAnyAndStaysSoWhenItIsRewritten() {
        BatchRecord record = BatchRecord.parse(json(START + "'jobsUntil':[9223372036854775807,5]}"));

        assertThat(record.location()).isEqualTo(BatchLocation.ANY_QUEUE);
        assertThat(record.jobsUntil()).containsExactly(0L, 5L);
        assertThat(record.start().inputs()).isEmpty();
        for (BatchRecord changed : List.of(record.asCancelled(), record.asExpired(), record.asDeleted())) {
            assertThat(rewritten(changed)).isEqualTo(changed);
        }
    }

    @Test
    void settingsKeepTheirCompressionAndFallBackIfTheyCantBeRead() {
        String stored = "{\"v\":1,\"compression\":\"zstd\"}";
        assertThat(new DeploymentSettings(Compression.ZSTD)
                        .toRecord(TopicNames.DEFAULT)
                        .value())
                .asString()
                .isEqualTo(stored);
        assertThat(Stream.of(stored, stored.replace("1", "2"), stored.replace("zstd", "other"), "{}", "[")
                        .map(json -> new ConsumerRecord<>("", 0, 0, new byte[0], json.getBytes(UTF_8)))
                        .map(record ->
                                DeploymentSettings.parse(record).compression().toString()))
                .containsExactly("zstd", "none", "none", "none", "none");
    }

    @Test
    void aKeyHasItsIndexInDecimalAtEveryLength() {
        for (long power = 1; power < BatchJobKey.MAX_JOBS; power *= 10) {
            for (long index : new long[] {power - 1, power, 2 * power - 1}) {
                assertThat(new BatchJobKey("a.b", index).toBytes()).asString().isEqualTo("a.b/" + index);
            }
        }
    }

    @Test
    void aTallyKeepsItsCountsAndItsFirstResults() {
        String stored =
                "{'v':1,'batch':'b','writer':'w','ok':5,'invalid':4,'failed':3,'cancelled':2,'unproven':1,'firstResults':{'0':9,'3':7}}";
        Tally tally = Tally.parse(json(stored));

        assertThat(tally.finished()).isEqualTo(14);
        assertThat(tally.firstResults()).containsExactly(PackedPosition.of(0, 9), PackedPosition.of(3, 7));
        assertThat(tally.toRecord(TopicNames.DEFAULT).value()).isEqualTo(json(stored));
        assertThat(Tally.parse(json("{'v':1,'batch':'b','writer':'w','ok':5}")).firstResults())
                .isEmpty();
    }

    @Test
    void anAnnouncementShowsUsersAllButItsInboxes() {
        WorkerAnnouncement announcement = new WorkerAnnouncement(
                new WorkerAnnouncement.Profile("w", "h", "1", 4, 100),
                1,
                50,
                0.5,
                8,
                2,
                List.of(
                        new WorkerAnnouncement.RunningJob("b", 0L, 10, false, false, null),
                        new WorkerAnnouncement.RunningJob(null, null, 20, true, false, null)),
                List.of(new WorkerAnnouncement.Inbox(1, 2, 3, 4, true)),
                List.of(),
                true);

        assertThat(WorkerAnnouncement.parse(
                        announcement.toRecord(TopicNames.DEFAULT).value()))
                .isEqualTo(announcement);
        assertThat(announcement.toJson().toString().replace('"', '\''))
                .isEqualTo("{'id':'w','host':'h','version':'1','threads':4,'heapMaxBytes':100,'busy':1,'free':3,"
                        + "'heapUsedBytes':50,'jobsPerSecond':0.5,'partitions':8,'waiting':2,'running':[{'batch':'b','index':0,'ageMs':10,"
                        + "'waitingForMemory':false},{'ageMs':20,'waitingForMemory':true}]}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "x",
                "null",
                "[]",
                "7",
                "{}",
                "{'batch':null,'writer':null}",
                "{'batch':'b','jobs':1,'hash':'h','submittedAt':'today'}",
                START + "'queue':99}",
                START + "'jobsUntil':[null]}",
                "{'batch':'b','writer':'w','firstResults':{'x':1}}"
            })
    void aStrayRecordIsSkipped(String stray) {
        assertThat(BatchRecord.parse(json(stray))).isNull();
        assertThat(Tally.parse(json(stray))).isNull();
        assertThat(WorkerAnnouncement.parse(json(stray))).isNull();
        assertThat(SubscriptionData.parse(ByteBuffer.wrap(json(stray)))).isNull();
    }

    @Test
    void aNewerFormatIsRefusedByItsVersion() {
        assertThatThrownBy(() -> BatchRecord.parse(json("{'v':3}")))
                .isInstanceOf(NewerFormatException.class)
                .hasMessageContaining("v3");
        assertThatThrownBy(() -> Tally.parse(json("{'v':2}"))).isInstanceOf(NewerFormatException.class);
    }
}
