package io.puzzleq.cli.command.local;

import io.puzzleq.cli.command.BaseCommand;
import io.puzzleq.cli.flags.ResultFlags;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.cli.picture.SamplePlot;
import io.puzzleq.files.merge.MergedPrinter;
import io.puzzleq.files.merge.ResultMerger;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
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
                "Read results in any order, and print one for each whole job, in input order. A table or CSV gives each sample's means and fractions.",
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
        return new ResultMerger(Runtime.getRuntime().maxMemory() / 3);
    }

    /** Whatever goes wrong with the input or the picture, what could be merged is printed first: it may have taken hours. */
    @Override
    public int run() throws IOException {
        ResultMerger merger = newMerger();
        IOException unreadable = null;
        try (InputFiles input = new InputFiles(files, terminal.in(), ReadOptions.NONE)) {
            input.copyResultsTo(merger);
        } catch (ResultMerger.MergeException e) {
            throw e;
        } catch (IOException e) {
            unreadable = e;
        }
        ResultMerger.Merged merged = merger.finish();
        MergedPrinter printer = new MergedPrinter(merged.results());
        int status = unreadable != null && merged.results().isEmpty()
                ? ExitStatus.OK
                : print(merged, printer, output.printer(terminal), terminal);
        if (unreadable != null) {
            throw unreadable;
        }
        if (png != null) {
            require(!printer.samples().isEmpty(), "--png plots samples, and there is none among these results");
            SamplePlot.write(printer.samples(), png);
        }
        return status;
    }

    /** Returns the exit status. */
    public static int print(ResultMerger.Merged merged, MergedPrinter results, ResultPrinter printer, Terminal terminal)
            throws IOException {
        results.printTo(printer);
        merged.shortfalls().forEach(terminal::report);
        if (merged.results().isEmpty()) {
            terminal.report("there are no results");
        }
        return merged.shortfalls().isEmpty() ? ExitStatus.of(printer) : ExitStatus.SOME_JOB_NOT_OK;
    }
}
