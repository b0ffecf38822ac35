package io.puzzleq.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.KafkaNodes;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.topic.TopicNames;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Brokers and topics that someone else has configured. */
@Tag("faults")
class RealClusterIT {
    private static final String SECRET = "correct-horse-battery";

    private final Sandbox sandbox = new Sandbox().env("PUZZLEQ_PARTITIONS", "2");

    @AfterEach
    void closeSandbox() throws IOException {
        sandbox.close();
    }

    private String login(String password) throws IOException {
        return sandbox.write(password.length() + ".properties", """
                security.protocol=SASL_SSL
                sasl.mechanism=PLAIN
                sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username="app" password="%s";
                ssl.truststore.location=keys.p12
                ssl.truststore.password=%s
                """.formatted(password, SECRET));
    }

    private static Stream<AclBinding> allow(ResourceType type, AclOperation... operations) {
        return Stream.of(operations)
                .map(operation -> new AclBinding(
                        new ResourcePattern(type, "puzzleq.", PatternType.PREFIXED),
                        new AccessControlEntry("User:app", "*", operation, AclPermissionType.ALLOW)));
    }

    /** The rights are those that docs/guides/own-kafka.md lists for topics that exist. */
    @Test
    void saslOverTlsWithTheDocumentedRightsAndNoSecretInAnyLog() throws Exception {
        sandbox.start(List.of(
                        Sandbox.jdkTool("keytool"),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-keystore",
                        "keys.p12",
                        "-storepass",
                        SECRET,
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "SAN=ip:127.0.0.1"))
                .expect(0);
        String secure = "127.0.0.1:" + Sandbox.freePort();
        KafkaNodes.start(sandbox, 1, """
                listeners=$listeners,SASL_SSL://%1$s
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_app="%2$s";
                ssl.keystore.location=keys.p12
                ssl.keystore.password=%2$s
                authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
                super.users=User:ANONYMOUS
                """.formatted(secure, SECRET));
        KafkaSettings plaintext = sandbox.settings();
        ClusterConnection.connect(plaintext).close();
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            sandbox.env("PUZZLEQ_BOOTSTRAP_SERVER", secure).env("PUZZLEQ_COMMAND_CONFIG", login(SECRET));
            assertThat(sandbox.puzzleq("worker").expect(3).err()).contains("refuses us");
            admin.createAcls(Stream.of(
                                    allow(
                                            ResourceType.TOPIC,
                                            AclOperation.READ,
                                            AclOperation.WRITE,
                                            AclOperation.DESCRIBE_CONFIGS),
                                    allow(ResourceType.GROUP, AclOperation.READ),
                                    allow(ResourceType.TRANSACTIONAL_ID, AclOperation.WRITE))
                            .flatMap(rights -> rights)
                            .toList())
                    .all()
                    .get();
        }

        sandbox.env("PUZZLEQ_LOG", "DEBUG").env("PUZZLEQ_LOG_KAFKA", "DEBUG");
        ChildProcess worker = sandbox.worker("--threads", "1");
        checkWithoutTheAnnouncementsTopic(plaintext, worker);
        ChildProcess submit = sandbox.puzzleq(
                "submit",
                "--wait",
                "--batch",
                "b",
                "--output",
                "answers",
                sandbox.write("jobs", PlainKafka.QUICK_JOB + "{\n" + PlainKafka.slowJob(3000)));
        assertThat(submit.expect(1).out()).startsWith("2\ninvalid\n<=");
        assertThat(sandbox.puzzleq("status", "b").expect(0).out()).contains("\"done\"");
        checkAReplyTopicThatWorkersMayNotWrite(plaintext);
        ChildProcess stranger = sandbox.puzzleq("status", "--command-config", login(SECRET + "-not"))
                .expect(3);
        assertThat(stranger.err()).contains("refuses us: Authentication failed");
        assertThat(worker.err()).contains("workers have no right to write to it");
        assertThat(List.of(worker, submit, stranger))
                .allSatisfy(proc -> assertThat(proc.err()).contains("DEBUG").doesNotContain(SECRET));
    }

    private void checkAReplyTopicThatWorkersMayNotWrite(KafkaSettings superUser) throws Exception {
        String topic = "puzzleq.replies.closed";
        try (Admin admin = superUser.admin()) {
            admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
            admin.createAcls(List.of(new AclBinding(
                            new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
                            new AccessControlEntry("User:app", "*", AclOperation.WRITE, AclPermissionType.DENY))))
                    .all()
                    .get();
        }
        assertThat(sandbox.puzzleq(
                                "submit",
                                "--wait",
                                "--reply-to",
                                topic,
                                "--output",
                                "answers",
                                sandbox.write("one", PlainKafka.QUICK_JOB))
                        .expect(0)
                        .out())
                .isEqualTo("2\n");
    }

    /** Only the commands that need the announcements fail without them, and a running worker waits for them. */
    private void checkWithoutTheAnnouncementsTopic(KafkaSettings superUser, ChildProcess runningWorker)
            throws Exception {
        String topic = TopicNames.DEFAULT.announcements();
        try (Admin admin = superUser.admin();
                ClusterConnection cluster = ClusterConnection.connect(superUser)) {
            admin.deleteTopics(List.of(topic)).all().get();
            PlainKafka.until(() -> !cluster.deployment().has(topic));
            sandbox.puzzleq("status").expect(0);
            assertThat(sandbox.puzzleq("worker", "--wait-for-kafka").expect(3).err())
                    .contains("won't create " + topic + " (partitions=1,", "retention.ms=600000");
            runningWorker.awaitErr("waiting for a topic");
            cluster.prepareForWorkers();
        }
    }

    @Test
    void aWorkerOutlivesItsProducerId() throws Exception {
        KafkaNodes.start(
                sandbox,
                1,
                "transactional.id.expiration.ms=2000\ntransaction.remove.expired.transaction.cleanup.interval.ms=200");
        ChildProcess worker = sandbox.worker("--threads", "1");
        String jobs = sandbox.write("jobs", PlainKafka.QUICK_JOB);
        sandbox.puzzleq("submit", "--wait", jobs).expect(0);
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            PlainKafka.until(() -> admin.listTransactions().all().get().isEmpty());
        }
        sandbox.puzzleq("submit", "--wait", jobs).expect(0);
        assertThat(PlainKafka.records(sandbox, TopicNames.DEFAULT.results())).hasSize(2);
        assertThat(worker.err()).contains("going back to the committed offsets");
    }
}
