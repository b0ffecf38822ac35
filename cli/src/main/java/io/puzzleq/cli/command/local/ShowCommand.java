package io.puzzleq.cli.command.local;

import io.puzzleq.cli.command.JobInputCommand;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.cli.picture.PngDrawing;
import io.puzzleq.cli.picture.TextDrawing;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.Picture;
import io.puzzleq.jobs.text.UserText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Draw boards with their regions, presses or witness.",
        footer = "  puzzleq show examples/jobs.jsonl")
public final class ShowCommand extends JobInputCommand {

    @Option(
            names = "--png",
            paramLabel = "DIR",
            description = "Write PNG files here, named by each job's place in the input: 000000.png and on.")
    private @Nullable Path pngDir;

    @Option(
            names = "--cells",
            paramLabel = "N",
            description = "In the terminal, scale boards down to this many cells on a side. Default: 40.")
    private int cells = 40;

    public ShowCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int run() throws IOException {
        require(cells >= 1, "--cells is at least 1");
        require(
                pngDir == null || Files.isDirectory(pngDir) || !Files.exists(pngDir),
                "--png takes a folder, and " + pngDir + " is a file");
        if (pngDir != null) {
            warnIfGiven("--cells", "beside --png");
        }
        return forEachJob(
                readOptions(terminal).forDrawing(),
                this::draw,
                (invalid, index) -> terminal.report(invalid.error().message()));
    }

    private void draw(Job job, long index) throws IOException {
        Picture picture = job.puzzle().picture();
        JobId id = job.identity().id();
        String title = UserText.escape(id == null ? "job " + index : id.text()) + ": " + picture.caption();
        if (pngDir == null) {
            boolean colour = terminal.outIsTerminal()
                    && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
            terminal.println(title + "\n" + TextDrawing.of(picture, cells, colour));
        } else {
            Path file = Files.createDirectories(pngDir).resolve(String.format(Locale.ROOT, "%06d.png", index));
            PngDrawing.write(picture, file);
            terminal.println(file + "  " + title);
        }
    }
}
