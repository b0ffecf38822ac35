package io.puzzleq.cli.command.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.cli.command.KafkaCommand;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.jobs.text.Utf8Bytes;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Print invalid and failed jobs, one a line, ready to mend and submit again with no flags. Each one's reason goes to stderr.",
        footer = "  puzzleq dead-letters levels-1 > to-mend.jsonl")
public final class DeadLettersCommand extends KafkaCommand {
    @Parameters(paramLabel = "BATCH", arity = "0..1", description = "Only this batch's. Default: all, from any client.")
    private @Nullable String batch;

    private long lines;

    public DeadLettersCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int run(KafkaSettings settings) throws IOException {
        try (ClusterConnection cluster = ClusterConnection.connect(settings);
                BatchService batches = new BatchService(cluster, batch)) {
            String gone = batches.deadLetters(batch, (job, place, reason) -> {
                byte[] line = terminal.outIsTerminal()
                        ? UserText.escape(Utf8Bytes.toText(job)).getBytes(UTF_8)
                        : job;
                terminal.out().write(line, 0, line.length);
                terminal.println("");
                terminal.report("line " + ++lines
                        + (place == null ? "" : ", job " + place.index() + " of batch " + place.batch()) + ": "
                        + reason);
            });
            if (gone != null) {
                terminal.report(gone);
            }
            return gone != null && batch != null ? ExitStatus.SOME_JOB_NOT_OK : ExitStatus.OK;
        }
    }
}
