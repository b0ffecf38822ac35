package io.puzzleq.cli.command.local;

import io.puzzleq.cli.command.BaseCommand;
import io.puzzleq.cli.flags.ResultFlags;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.cli.picture.SamplePlot;
import io.puzzleq.files.merge.MergedPrinter;
import io.puzzleq.files.merge.MergedResults;
import io.puzzleq.files.merge.ResultMerger;
import io.puzzleq.files.order.TemporaryFileException;
import io.puzzleq.files.print.LabelFiles;
import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Read results in any order, and print one for each job, with its parts merged, in input order. A table or CSV gives each sample's means and fractions.",
        footer = "  puzzleq merge --output csv --png curves.png results.jsonl")
public final class MergeCommand extends BaseCommand {
    @Parameters(paramLabel = "FILE", description = "Files or folders of results, as JSON Lines. With - or none, stdin.")
    private List<String> files = new ArrayList<>();

    @Mixin
    private ResultFlags output = new ResultFlags();

    @Option(
            names = "--png",
            paramLabel = "FILE",
            description = "Also plot the samples against density, with a curve for each size.")
    private @Nullable Path png;

    public MergeCommand(Terminal terminal) {
        super(terminal);
    }

    public static ResultMerger newMerger() {
        long maxBytes = Runtime.getRuntime().maxMemory() / 3;
        return new ResultMerger(maxBytes, () -> maxBytes);
    }

    /** If a file or the picture fails, what could be merged is still printed, because it may have taken hours to solve. */
    @Override
    public int run() throws IOException {
        ResultPrinter printer = output.printerWithoutLabelFiles(terminal);
        warnIfGiven("--with-job", "in merge, which prints the results as they are");
        LabelFiles labelFiles = output.labelFiles();
        try (ResultMerger merger = newMerger()) {
            IOException unreadable = null;
            try (InputFiles input = new InputFiles(files, terminal.in(), ReadOptions.NONE)) {
                input.copyResultsTo(merger);
            } catch (ResultMerger.MergeException | TemporaryFileException e) {
                throw e;
            } catch (IOException e) {
                unreadable = e;
            }
            if (unreadable != null) {
                printBeforeFailing(merger, printer, labelFiles);
                throw unreadable;
            }
            MergedResults merged = merger.finish(false);
            int status = print(merged, printer, labelFiles, terminal);
            if (png != null) {
                require(merged.hasSamples(), "--png plots samples, and there is none among these results");
                SamplePlot.write(merged, png);
            }
            return status;
        }
    }

    /** A refusal is only reported here, so that it doesn't hide the unreadable file that may have caused it. */
    private void printBeforeFailing(ResultMerger merger, ResultPrinter printer, @Nullable LabelFiles labelFiles)
            throws IOException {
        try {
            MergedResults merged = merger.finish(false);
            if (!merged.isEmpty()) {
                print(merged, printer, labelFiles, terminal);
            }
        } catch (ResultMerger.MergeException e) {
            terminal.report("ERROR", String.valueOf(e.getMessage()));
        }
    }

    /** Prints the results and what must be said of them, and returns the exit status. */
    public static int print(
            MergedResults merged, ResultPrinter printer, @Nullable LabelFiles labelFiles, Terminal terminal)
            throws IOException {
        MergedPrinter mergedPrinter = new MergedPrinter(merged, printer);
        boolean writesLabelsApart = labelFiles != null && mergedPrinter.printsStatistics();
        printer.withLabelFiles(writesLabelsApart ? null : labelFiles);
        mergedPrinter.print();
        if (writesLabelsApart) {
            ResultPrinter labelWriter = new ResultPrinter(
                            OutputFormat.JSONL, OutputStream.nullOutputStream(), false, error -> {})
                    .withLabelFiles(labelFiles)
                    .withNotes(terminal::report);
            merged.copyTo(labelWriter);
            labelWriter.finish();
        }
        merged.notes().forEach(terminal::report);
        boolean incomplete = merged.reportShortfalls(printer.format() == OutputFormat.ANSWERS, terminal::report);
        if (merged.isEmpty()) {
            terminal.report("there are no results");
        }
        return incomplete ? ExitStatus.SOME_JOB_NOT_OK : ExitStatus.of(printer);
    }
}
