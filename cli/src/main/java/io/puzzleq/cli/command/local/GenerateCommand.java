package io.puzzleq.cli.command.local;

import io.puzzleq.cli.flags.FlagSyntax;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.merge.JobPrinter;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.LevelGenerator;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.sample.JobGenerator;
import io.puzzleq.jobs.sample.Sample;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Print random jobs of a --kind and a --size. A seed gives the same jobs in every release.",
        footer = "  puzzleq generate --kind lights-out --size 10x10 --count 1000 | puzzleq solve")
public final class GenerateCommand extends RandomJobsCommand {

    private static final long MAX_REPEATED_CELLS = 30_000_000;

    @Option(
            names = "--size",
            paramLabel = "RxC",
            required = true,
            description = "Rows and columns, as in 10x10. A volume's layers come first, as in 32x32x32.")
    private String size = "";

    @Option(names = "--count", paramLabel = "N", description = "How many jobs. Default: 1.")
    private long count = 1;

    @Option(names = "--first", paramLabel = "K", description = "Start at this board, at once. Default: 0.")
    private long first;

    @Option(names = "--density", paramLabel = "D", description = "The chance of a 1. Default: 0.5.")
    private double density = 0.5;

    @Option(
            names = "--presses",
            paramLabel = "N|FROM:TO",
            description = "Only boards whose proven fewest is N presses. A range gives --count of each, easiest first.")
    private @Nullable String presses;

    @Option(names = "--distinct", description = "Leave out repeats, also turned or mirrored ones.")
    private boolean distinct;

    @Option(
            names = "--exclude",
            paramLabel = "FILE",
            description = "Leave out the boards of this file, also turned or mirrored. It may be given again.")
    private List<String> excluded = new ArrayList<>();

    @Option(
            names = "--grid-field",
            paramLabel = "NAME",
            description = "The JSON field that has the grid in the files of --exclude.")
    private @Nullable String gridField;

    @Option(names = "--meta", paramLabel = "JSON", description = "For every job.")
    private @Nullable String meta;

    private long printed;

    public GenerateCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int print(Kind kind, FieldValues values, JobPrinter printer) throws IOException {
        Size sides = parseSize(kind, size, "");
        require(count >= 0 && first >= 0, "--count and --first can't be negative");
        require(density >= 0 && density <= 1, "--density is 0 to 1");
        require(
                first == 0 || presses == null && !distinct && excluded.isEmpty(),
                "--first can't go with --presses, --distinct or --exclude, where each board depends on those before");
        meta = meta == null ? null : JobDecoder.compactMeta(meta);

        LevelGenerator.LevelSink print = level -> printer.printJob(new Job(
                new JobIdentity(new JobId(Long.toString(first + printed++), JobId.Form.INTEGER), meta, kind), level));
        boolean complete = presses == null
                ? printRandom(kind, values, sides, print)
                : printLevels(levels(kind, sides, values), presses, print);

        return complete ? ExitStatus.OK : ExitStatus.SOME_JOB_NOT_OK;
    }

    /** A job that can't be read ends the command, because its board could otherwise get into the output. */
    private LevelGenerator levels(Kind kind, Size sides, FieldValues values) throws IOException {
        LevelGenerator levels = kind.levels(sides, values, seed);
        if (excluded.isEmpty()) {
            warnIfGiven("--grid-field", "without --exclude");
            return levels;
        }
        Map<String, String> flags = new HashMap<>(given());
        flags.keySet().retainAll(List.of(Kinds.FIELD.name(), "states"));
        flags.compute(ReadOptions.GRID_FIELD.name(), (name, none) -> gridField);
        ReadOptions options = ReadOptions.of(flags, FlagSyntax.INSTANCE, note -> terminal.report(note.text()))
                .forDrawing();
        boolean fitsAny = false;
        try (InputFiles jobs = new InputFiles(excluded, terminal.in(), options)) {
            for (PendingJob pending = jobs.next(); pending != null; pending = jobs.next()) {
                ParsedJob parsed = pending.parse();
                if (parsed instanceof RejectedJob rejected) {
                    throw new InputException(
                            "--exclude can't read a board: " + rejected.error().message());
                }
                Puzzle puzzle = ((Job) parsed).puzzle();
                if (puzzle instanceof Sample) {
                    throw new InputException(
                            "--exclude takes boards, and no samples; generate prints a sample's boards");
                }
                fitsAny |= kind.equals(parsed.identity().kind()) && levels.exclude(puzzle.board());
            }
        }
        if (!fitsAny) {
            terminal.report("--exclude did nothing, because its files have no " + kind + " board of " + sides);
        }
        return levels;
    }

    private String outsideExcluded() {
        return excluded.isEmpty() ? "" : " outside the excluded boards";
    }

    private boolean printRandom(Kind kind, FieldValues values, Size sides, LevelGenerator.LevelSink print)
            throws IOException {
        JobGenerator jobs = new JobGenerator(kind, sides, seed, density, values).from(first);
        LevelGenerator levels = distinct || !excluded.isEmpty() ? levels(kind, sides, kind.forAnySize(values)) : null;
        for (long repeatedCells = 0; printed < count; ) {
            Puzzle board = jobs.next().puzzle();
            if (levels == null || levels.admits(board, distinct)) {
                print.accept(board);
                repeatedCells = 0;
            } else if ((repeatedCells += sides.cells() + 50) > MAX_REPEATED_CELLS) {
                terminal.report("only " + printed + (distinct ? " distinct" : "") + " boards of " + count
                        + " could be found" + outsideExcluded());
                return false;
            }
        }
        return true;
    }

    private boolean printLevels(LevelGenerator levels, String range, LevelGenerator.LevelSink print)
            throws IOException {
        require(
                range.matches("\\d{1,7}(:\\d{1,7})?"),
                "--presses is a number under ten million, or a range such as 5:15");
        int minPresses = Integer.parseInt(range.replaceFirst(":.*", ""));
        int maxPresses = Integer.parseInt(range.replaceFirst(".*:", ""));
        require(minPresses <= maxPresses, "a range of --presses rises");
        warnIfGiven("--density", "beside --presses");
        boolean complete = true;
        for (int wanted = minPresses; wanted <= maxPresses; wanted++) {
            LevelGenerator.Shortfall shortfall = levels.make(wanted, count, distinct, print);
            if (shortfall != null) {
                complete = false;
                terminal.report("made " + shortfall.made() + " of " + count + " levels of " + wanted
                        + (wanted == 1 ? " press: " : " presses: ")
                        + (shortfall.isCertain() ? "no more exist" : "no more could be found") + outsideExcluded());
                // Leaving one press out of a shortest solution gives a board that needs one less. So if no board needs
                // this many, none needs more.
                if (!shortfall.sawAny() && wanted < maxPresses) {
                    terminal.report("so none with more presses were tried");
                    break;
                }
            }
        }
        return complete;
    }
}
