package io.puzzleq.cli;

import io.puzzleq.kafka.Cluster;
import io.puzzleq.kafka.Deployment;
import io.puzzleq.kafka.KafkaSettings;
import io.puzzleq.kafka.Topics;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Create the topics, or grow them to --queues and --partitions, turn scheduling on, and print what"
                + " is there. It is safe to repeat, and while workers run.",
        footer = "  puzzleq setup --partitions 48")
final class SetupCommand extends KafkaCommand {
    @Option(
            names = "--queues",
            paramLabel = "N",
            description = "How many batches can share the workers evenly, up to 16. Default: as there are, or else 4.")
    private @Nullable Integer queues;

    SetupCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int queues() {
        return queues == null ? super.queues() : queues;
    }

    @Override
    int run(KafkaSettings settings) throws IOException {
        try (Cluster cluster = Cluster.connect(settings)) {
            print(cluster.setUp(
                    queues, wasGiven("--partitions") ? settings.layout().partitions() : null));
            return Exit.OK;
        }
    }

    private void print(Deployment deployment) throws IOException {
        Topics topics = deployment.topics();
        terminal.println("Scheduling is on, with " + deployment.queues()
                + (deployment.queues() == 1 ? " queue." : " queues.") + " Scale workers on the lag of these groups.\n");
        String layout = "%-" + topics.announcements().length() + "s  %10s  %s";
        terminal.println(String.format(Locale.ROOT, layout, "TOPIC", "PARTITIONS", "GROUP"));
        for (Map.Entry<String, Deployment.Topic> topic : deployment.existing().entrySet()) {
            String name = topic.getKey();
            String group = !deployment.jobTopics().contains(name)
                    ? ""
                    : Topics.isSlow(name) ? topics.slowGroup() : topics.fastGroup();
            terminal.println(
                    String.format(Locale.ROOT, layout, name, topic.getValue().partitions(), group)
                            .stripTrailing());
        }
    }
}
