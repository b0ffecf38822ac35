package io.puzzleq.cli.flags;

import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files to read. A command with this mixin also has the flags of {@link ReadOptions#PARAMETERS}. */
public final class InputFlags {
    @Parameters(paramLabel = "FILE", description = "Files or folders of jobs. With - or none, stdin.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--stack",
            description = "With --kind volume, the files are the slices of one volume, in natural order.")
    private boolean stack;

    public boolean namesFiles() {
        return !files.isEmpty();
    }

    public InputFiles open(Terminal terminal, ReadOptions options) throws IOException {
        return new InputFiles(files, stack, terminal.in(), options);
    }
}
