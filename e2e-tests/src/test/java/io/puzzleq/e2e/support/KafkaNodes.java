package io.puzzleq.e2e.support;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;

/** Starts stock Kafka processes on loopback, for tests that need more than the embedded broker offers. */
public final class KafkaNodes {
    /** The tests' own classes, some of which plug into Kafka. */
    public static final String TEST_CLASSES =
            Path.of("target/test-classes").toAbsolutePath().toString();

    private KafkaNodes() {}

    /** The extra properties override the defaults. In them, $listeners stands for the node's default listeners. */
    public static List<ChildProcess> start(Sandbox sandbox, int count, String extraProperties) throws Exception {
        return start(sandbox, count, extraProperties, Sandbox.DISTRIBUTION.resolve("lib") + "/*:" + TEST_CLASSES);
    }

    /** Returns the class path of another version of Kafka, which Maven fetches. */
    static String classPathOf(String version) throws Exception {
        try (Sandbox project = new Sandbox()) {
            project.write("pom.xml", """
                    <project><modelVersion>4.0.0</modelVersion><groupId>test</groupId><artifactId>broker</artifactId><version>1</version>
                    <dependencies><dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>%s</version>
                    </dependency></dependencies></project>
                    """.formatted(version));
            project.start(List.of(
                            "mvn",
                            "-B",
                            "-q",
                            "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
                            "-Dmdep.outputFile=jars"))
                    .expect(0);
            return Files.readString(project.path("jars"));
        }
    }

    static List<ChildProcess> start(Sandbox sandbox, int count, String extraProperties, String classPath)
            throws Exception {
        List<String> clients = new ArrayList<>();
        List<String> voters = new ArrayList<>();
        for (int node = 0; node < count; node++) {
            clients.add("127.0.0.1:" + Sandbox.freePort());
            voters.add(node + "@127.0.0.1:" + Sandbox.freePort());
        }
        String clusterId = "--cluster-id=" + Uuid.randomUuid();
        List<String> files = new ArrayList<>();
        for (int node = 0; node < count; node++) {
            String listeners = "PLAINTEXT://" + clients.get(node) + ",CONTROLLER://"
                    + voters.get(node).split("@")[1];
            files.add(sandbox.write(
                    "node" + node + ".properties",
                    """
                    node.id=%1$d
                    process.roles=broker,controller
                    log.dirs=node%1$d
                    listeners=%2$s
                    controller.listener.names=CONTROLLER
                    listener.security.protocol.map=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL
                    controller.quorum.voters=%3$s
                    offsets.topic.replication.factor=%4$d
                    offsets.topic.num.partitions=3
                    transaction.state.log.replication.factor=%4$d
                    transaction.state.log.min.isr=%5$d
                    transaction.state.log.num.partitions=3
                    group.initial.rebalance.delay.ms=0
                    """.formatted(node, listeners, String.join(",", voters), count, count / 2 + 1)
                            + extraProperties.replace("$listeners", listeners)));
            sandbox.java(classPath, "kafka.tools.StorageTool", "format", clusterId, "--config", files.get(node))
                    .expect(0);
        }
        List<ChildProcess> nodes = new ArrayList<>();
        for (String file : files) {
            nodes.add(sandbox.java(classPath, "kafka.Kafka", file));
        }
        sandbox.env("PUZZLEQ_BOOTSTRAP_SERVER", String.join(",", clients));
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            PlainKafka.until(() -> admin.describeCluster().nodes().get().size() == count);
        }
        return nodes;
    }
}
