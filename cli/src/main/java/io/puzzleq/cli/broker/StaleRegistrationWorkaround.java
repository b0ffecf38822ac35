package io.puzzleq.cli.broker;

import io.puzzleq.kafka.client.KafkaFailures;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.BrokerIdNotRegisteredException;
import org.apache.kafka.common.utils.Time;

/**
 * Avoids KAFKA-20734 on a restart. In that bug, a transaction coordinator treats a partition with no leader as deleted,
 * and drops its commit or abort. A restarted broker leads under its old registration until that expires, so it would be
 * ending transactions just when it loses all its partitions.
 */
final class StaleRegistrationWorkaround {
    private StaleRegistrationWorkaround() {}

    /** Runs the controller alone, for as long as it takes to remove the broker's registration. */
    static void remove(Properties node, String controllerAddress) {
        Properties settings = new Properties();
        settings.putAll(node);
        settings.put("process.roles", "controller");
        settings.put("listeners", "CONTROLLER://" + controllerAddress);
        KafkaConfig config = KafkaConfig.fromProps(settings, false);
        KafkaRaftServer controller = new KafkaRaftServer(config, Time.SYSTEM);
        controller.startup();
        try (Admin admin = Admin.create(Map.of("bootstrap.controllers", controllerAddress))) {
            KafkaFailures.await(admin.unregisterBroker(config.nodeId()).all(), Duration.ofMinutes(1));
        } catch (BrokerIdNotRegisteredException e) {
            // The last run ended before its broker had registered.
        } finally {
            controller.shutdown();
            controller.awaitShutdown();
        }
    }
}
