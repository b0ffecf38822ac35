package io.puzzleq.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.e2e.support.KafkaNodes;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.topic.TopicNames;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Tests against a Kafka like a managed service: it restricts topic settings, needs a login plugin, and won't describe
 * its brokers.
 */
@Tag("faults")
class ManagedKafkaIT {
    @Test
    void topicsGetTheAllowedSettingsAndARefusalIsNotTakenForAnOutage() throws Exception {
        try (Sandbox sandbox =
                new Sandbox().env("PUZZLEQ_PARTITIONS", "2").env("JAVA_OPTS", "-XX:TieredStopAtLevel=1")) {
            String saslAddress = "127.0.0.1:" + Sandbox.freePort();
            KafkaNodes.start(sandbox, 1, """
                    listeners=$listeners,SASL_PLAINTEXT://%s
                    listener.security.protocol.map=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT
                    sasl.enabled.mechanisms=PLAIN
                    listener.name.sasl_plaintext.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_app="%s";
                    create.topic.policy.class.name=%s
                    authorizer.class.name=%s
                    allow.everyone.if.no.acl.found=true
                    super.users=User:ANONYMOUS
                    """.formatted(
                            saslAddress,
                            PluginLogin.PASSWORD,
                            ManagedPolicy.class.getName(),
                            NoDescribeAuthorizer.class.getName()));
            Map<String, Object> plainClient = sandbox.plainClient();
            sandbox.env("PUZZLEQ_BOOTSTRAP_SERVER", saslAddress)
                    .env("PUZZLEQ_COMMAND_CONFIG", sandbox.write("login", """
                    security.protocol=SASL_PLAINTEXT
                    sasl.mechanism=PLAIN
                    sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required;
                    sasl.client.callback.handler.class=%s
                    """.formatted(PluginLogin.class.getName())));
            assertThat(sandbox.puzzleq("status").expect(2).err()).contains("PluginLogin", "PUZZLEQ_CLASSPATH");
            Files.createDirectory(sandbox.path("plugins"));
            sandbox.start(List.of(
                            Sandbox.jdkTool("jar"),
                            "cf",
                            "plugins/login.jar",
                            "-C",
                            KafkaNodes.TEST_CLASSES,
                            "io/puzzleq/e2e/cluster/PluginLogin.class"))
                    .expect(0);
            sandbox.env("PUZZLEQ_CLASSPATH", "plugins/*");

            checkRefusal(sandbox, "closed", "ask the platform team");
            checkRefusal(sandbox, "full", "past the quota");
            assertThat(sandbox.worker("--wait-for-kafka", "--threads", "1").err())
                    .contains(
                            "max.message.bytes is 8387584",
                            "too-large",
                            "segment.bytes is 52428800",
                            "compression.type is the cluster's default")
                    .doesNotContain("waiting");
            assertThat(sandbox.puzzleq("setup", "--compression", "gzip")
                            .expect(0)
                            .out())
                    .contains("compressed with gzip");
            String huge = sandbox.puzzleq("generate", "--kind", "donut", "--size", "8000x8000")
                    .expect(0)
                    .out();
            assertThat(sandbox.puzzleq(
                                    "submit",
                                    "--wait",
                                    sandbox.write("jobs", PlainKafka.QUICK_JOB + huge + PlainKafka.slowJob(1500)))
                            .expect(1)
                            .out())
                    .containsPattern("\"answer\":2\\b")
                    .contains("8,387,584 bytes", "lowerBound");

            try (Admin admin = Admin.create(plainClient)) {
                ConfigResource tallies = new ConfigResource(ConfigResource.Type.TOPIC, TopicNames.DEFAULT.tallies());
                Config config =
                        admin.describeConfigs(List.of(tallies)).all().get().get(tallies);
                assertThat(config.get("cleanup.policy").value()).isEqualTo("compact");
                assertThat(config.get("min.cleanable.dirty.ratio").value()).isEqualTo("0.1");
                assertThatThrownBy(() -> admin.describeConfigs(
                                        List.of(new ConfigResource(ConfigResource.Type.BROKER, "0")))
                                .all()
                                .get())
                        .hasCauseInstanceOf(InvalidRequestException.class);
            }
        }
    }

    private static void checkRefusal(Sandbox sandbox, String prefix, String reason) throws Exception {
        assertThat(sandbox.puzzleq("worker", "--wait-for-kafka", "--topic-prefix", prefix)
                        .expect(3)
                        .err())
                .contains("refuses us", reason)
                .doesNotContain("waiting");
    }
}
