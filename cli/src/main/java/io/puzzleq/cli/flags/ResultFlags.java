package io.puzzleq.cli.flags;

import static java.util.Objects.requireNonNull;

import io.puzzleq.cli.output.JobErrorPrinter;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.print.LabelFiles;
import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.files.print.ResultColumns;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.RawFieldValue;
import io.puzzleq.jobs.model.Kinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How to print results. */
public final class ResultFlags {
    @Option(
            names = "--output",
            paramLabel = "FORM",
            description =
                    "jsonl, answers, csv, table, or regions for CSV of the listed regions. Default: table on a terminal, else jsonl.")
    private @Nullable OutputFormat format;

    @Option(
            names = "--columns",
            paramLabel = "NAME,...",
            description = "The result fields to print, such as id,grid,answer,meta.split. In a pipe it means csv.")
    private @Nullable String columns;

    @Option(
            names = "--with-job",
            description = "Put each valid job into its result as job, in a form that can be solved again.")
    private boolean withJob;

    @Option(
            names = "--labels-npy",
            paramLabel = "DIR",
            description =
                    "Write each job's labels here, as 000000.npy and on, in place of any from before. Except in solve, the jobs need --labels.")
    private @Nullable Path labelsDir;

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    /** Returns a printer that also writes the label files. */
    public ResultPrinter printer(Terminal terminal) throws IOException {
        return printerWithoutLabelFiles(terminal).withLabelFiles(labelFiles());
    }

    /**
     * Error messages go to stderr for the formats answers and regions, where they have no room or are easily missed.
     */
    public ResultPrinter printerWithoutLabelFiles(Terminal terminal) {
        ResultColumns chosen = columns == null ? null : ResultColumns.FIELD.parse(RawFieldValue.untyped(columns));
        OutputFormat form = ResultColumns.format(
                chosen, format, withJob && chosen == null ? OutputFormat.JSONL : OutputFlag.usual(terminal));
        if (withJob && (chosen == null ? form != OutputFormat.JSONL : !chosen.needJobs())) {
            terminal.report(
                    "--with-job does nothing, because this output has no place for the job; use jsonl, or the column job or grid");
        }
        JobErrorPrinter errors = new JobErrorPrinter(terminal);
        return new ResultPrinter(
                        form,
                        terminal.out(),
                        terminal.outIsTerminal(),
                        form == OutputFormat.ANSWERS || form == OutputFormat.REGIONS ? errors::add : error -> {})
                .withColumns(chosen)
                .withJobs(withJob)
                .withNotes(terminal::report);
    }

    /** The job flags that only add fields to a result, if the output has no place for those fields. */
    public List<String> jobFlagsWithoutEffect() {
        if (format != OutputFormat.ANSWERS) {
            return List.of();
        }
        return Kinds.ALL.stream()
                .flatMap(kind -> kind.resultFields().stream())
                .filter(field -> labelsDir == null || !field.name().equals("labels"))
                .flatMap(field -> Stream.ofNullable(field.enabledBy()))
                .map(enabler -> FlagSyntax.name(enabler.jobField().name()))
                .distinct()
                .toList();
    }

    public @Nullable LabelFiles labelFiles() throws IOException {
        if (labelsDir != null && Files.exists(labelsDir) && !Files.isDirectory(labelsDir)) {
            throw new InvalidJobException(
                    ErrorCode.BAD_FIELD, "--labels-npy takes a folder, and " + labelsDir + " is a file");
        }
        if (labelsDir != null && Files.exists(labelsDir)) {
            refuseInputIn(labelsDir);
        }
        return labelsDir == null ? null : new LabelFiles(labelsDir);
    }

    /** An input with a label file's name would be deleted before it is read. */
    private void refuseInputIn(Path folder) throws IOException {
        for (String argument : requireNonNull(command).positionalParameters().stream()
                .filter(given -> given.paramLabel().equals("FILE"))
                .flatMap(given -> given.originalStringValues().stream())
                .toList()) {
            Path input = Path.of(argument).toAbsolutePath();
            Path holder = LabelFiles.hasLabelFileName(input) ? input.getParent() : input;
            if (Files.exists(input) && Files.isSameFile(folder, holder)) {
                throw new InvalidJobException(
                        ErrorCode.BAD_FIELD,
                        "--labels-npy would replace the files of " + folder
                                + ", which are input too; choose another folder");
            }
        }
    }
}
