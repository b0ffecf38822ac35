package io.puzzleq.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.status.BatchActivity;
import io.puzzleq.kafka.status.BatchStatus;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
    @Test
    void theExamplesHaveTheirAnswers() {
        assertThat(CommandRun.of("", "solve", "--output", "answers", "../examples/jobs.jsonl", "../examples/donut.txt"))
                .isEqualTo(new CommandRun(0, "1\n4\n2\n1\n15\n-1\n3\n", ""));
    }

    @Test
    void aTerminalGetsATableAndAPipeGetsJson() {
        assertThat(CommandRun.of(true, "1 1\n0", "solve").out())
                .startsWith("  INDEX  ID")
                .contains("-#1", "1  region");
        assertThat(CommandRun.of("1 1\n0", "solve").out())
                .isEqualTo("{\"v\":1,\"index\":0,\"id\":\"-#1\",\"kind\":\"donut\",\"status\":\"ok\",\"answer\":1}\n");
    }

    @Test
    void aBrokenJobGivesStatusOneAndItsMessage() {
        assertThat(CommandRun.of("1 2\n0", "solve", "--output", "answers"))
                .isEqualTo(new CommandRun(
                        1, "invalid\n", "puzzleq: -:2: row 1 has 1 cell, the header on line 1 says 2\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            solve no-such-file | no-such-file: no such file
            solve --wrap round | wrap is both, horizontal, vertical or none
            solve --threads 0 | --threads is 1 to
            solve --colour | Unknown option
            slove                                   | solve
            slove --help                            | Did you mean: puzzleq solve
            help slove                              | 'slove'
            --version slove                         | 'slove'
            solve --colour --help                   | Unknown option
            status --wait 0                         | --wait needs a BATCH
            generate --size 3x3 | --kind
            show --png ../examples/jobs.jsonl | --png takes a folder
            generate --kind donut --size 20000x20000 | 100,000,000 cells
            generate --kind volume --size 3x3 | --size is layers, rows and columns
            solve --kind donut --connectivity 6 | connectivity is 4 or 8
            solve --labels-npy ../examples/jobs.jsonl | --labels-npy takes a folder
            cancel b --output regions | expected jsonl, answers, csv or table
            submit --batch ../x | a batch id is
            status --command-config no-such-file | no-such-file
            status --topic-prefix a/b | topic prefix
            """)
    void aWrongCallGivesStatusTwoAndASentence(String arguments, String message) {
        CommandRun call = CommandRun.of("", arguments.split(" "));
        assertThat(call.status()).isEqualTo(2);
        assertThat(call.err()).contains(message).doesNotContain("\tat ");
        assertThat(call.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run --port 9000 --kind donut | --port does nothing without --serve
            run --serve --port 9000        |
            solve --detail --output answers | --detail does nothing beside --output answers
            solve --labels --output answers --labels-npy target |
            show --png . --cells 9         | --cells does nothing beside --png
            submit --output csv --batch b | --output does nothing without --wait
            submit --output csv --wait |
            """)
    void aFlagThatDoesNothingIsNamed(String arguments, String warning) {
        CommandRun call = CommandRun.of("", (arguments + " no-such-file").split(" "));
        assertThat(call.err().lines().filter(line -> line.contains("does nothing")))
                .containsExactlyElementsOf(warning == null ? List.of() : List.of("puzzleq: " + warning));
    }

    @Test
    void submitRefusesAVolumeThatIsTooLargeBeforeItLooksForKafka(@TempDir Path folder) throws IOException {
        Path scan = folder.resolve("scan.raw");
        try (RandomAccessFile sparse = new RandomAccessFile(scan.toFile(), "rw")) {
            sparse.setLength(600 * 600 * 600);
        }
        CommandRun call = CommandRun.of(
                "",
                "submit",
                "--bootstrap-server=127.0.0.1:1",
                "--format=raw",
                "--size=600x600x600",
                "--kind=volume",
                "--open=1",
                "--wrap=none",
                scan.toString());
        assertThat(call.status()).isEqualTo(2);
        assertThat(call.err()).contains("200,000,000 cells", "puzzleq solve takes it");
    }

    @Test
    void theHelpHasItsCommandsAndItsFlagsUnderHeadings() {
        String help = CommandRun.of("", "--help").out();
        assertThat(help)
                .containsSubsequence(
                        "Solve on this machine:",
                        "  solve ",
                        "Submit batches",
                        "  submit ",
                        "Run a deployment:",
                        "  worker ",
                        "Make jobs",
                        "  merge ");
        assertThat(help.lines().filter(line -> line.matches("  [a-z-]+  .*"))).hasSize(21);
        assertThat(CommandRun.of("", "submit", "--help").out())
                .containsSubsequence(
                        "Options:",
                        "--batch",
                        "Output:",
                        "--columns",
                        "Reading input:",
                        "--symbols",
                        "Job fields:",
                        "--wrap",
                        "Kafka:",
                        "--topic-prefix");
    }

    @ParameterizedTest
    @CsvSource({
        "DONE,3,0,false,0",
        "CANCELLED,3,0,false,1",
        "DONE,2,1,false,1",
        "DONE,3,0,true,1",
        "EXPIRED,2,0,false,1",
        "RUNNING,2,0,false,4",
        "SUBMITTING,3,0,false,4",
        "CANCELLING,1,1,false,4"
    })
    void aWaitForABatchOfThreeJobsExitsByItsOutcome(
            BatchStatus.State state, long ok, long invalid, boolean resultsDeleted, int exit) {
        BatchStatus.Detail detail =
                new BatchStatus.Detail(0, List.of(), null, null, null, null, resultsDeleted, Priority.NORMAL, null);
        assertThat(ExitStatus.of(
                        new BatchStatus("b", state, 3, ok, invalid, 0, 0, Instant.EPOCH, detail, BatchActivity.NONE)))
                .isEqualTo(exit);
    }

    @Test
    void everyCommandHasHelpWithAnExample() {
        Set<String> commands =
                Puzzleq.commandLine(Terminal.ofProcess()).getSubcommands().keySet();
        assertThat(commands)
                .contains("run", "solve", "dead-letters")
                .allSatisfy(command -> assertThat(
                                CommandRun.of("", command, "--help").out())
                        .containsPattern("Example:\\s+puzzleq " + command));
    }

    @Test
    void generatedJobsAreSolvableWhenAskedAndPackedWhenLarge() {
        String jobs = CommandRun.of(
                        "",
                        "generate",
                        "--kind",
                        "lights-out",
                        "--size",
                        "5x5",
                        "--count",
                        "200",
                        "--solvable",
                        "--wrap",
                        "both")
                .out();
        assertThat(CommandRun.of(jobs, "solve", "--output", "answers").out().lines())
                .hasSize(200)
                .allMatch(answer -> answer.matches("\\d+"));
        assertThat(CommandRun.of("", "generate", "--kind", "donut", "--size", "64x64")
                        .out())
                .doesNotContain("bits");
        assertThat(CommandRun.of("", "generate", "--kind", "donut", "--size", "64x65")
                        .out())
                .contains("\"bits\"");
    }

    @Test
    void columnsPickAnyFieldAndKeepUsersTextAsText() {
        String jobs =
                "{\"id\":\"=1\",\"kind\":\"lights-out\",\"grid\":\"11|10\"}\n{\"kind\":\"donut\",\"grid\":\"01\",\"labels\":true}\n{\"id\":\"\\u001b\"}";
        assertThat(CommandRun.of(jobs, "solve", "--columns", "id, Answer,presses,labels,error-code")
                        .out()
                        .lines())
                .containsExactly(
                        "id,answer,presses,labels,errorCode",
                        "'=1,1,10|00,,",
                        ",1,,\"[[1,0]]\",",
                        "\u001b,,,,bad-field");
        assertThat(CommandRun.of(jobs, "solve", "--columns", "status,id", "--output", "table")
                        .out()
                        .lines())
                .containsExactly("STATUS      ID", "ok          =1", "ok", "invalid     \\u001b");
        assertThat(CommandRun.of(jobs, "solve", "--columns", "id,pressses"))
                .matches(call -> call.status() == 2 && call.err().contains("presses,witness"));
    }
}
