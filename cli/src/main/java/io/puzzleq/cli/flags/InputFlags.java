package io.puzzleq.cli.flags;

import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** What to read. A command with these has {@link ReadOptions#PARAMETERS} too. */
public final class InputFlags {
    @Parameters(paramLabel = "FILE", description = "Files or folders of jobs. With - or none, stdin.")
    private List<String> files = new ArrayList<>();

    public boolean namesFiles() {
        return !files.isEmpty();
    }

    public InputFiles open(Terminal terminal, ReadOptions options) throws IOException {
        return new InputFiles(files, terminal.in(), options);
    }
}
