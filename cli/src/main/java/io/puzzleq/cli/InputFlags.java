package io.puzzleq.cli;

import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.read.InputFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** What to read. A command with these has {@link ReadOptions#PARAMETERS} too. */
final class InputFlags {
    @Parameters(paramLabel = "FILE", description = "Files or folders of jobs. With - or none, stdin.")
    private List<String> files = new ArrayList<>();

    boolean namesFiles() {
        return !files.isEmpty();
    }

    InputFiles open(Terminal terminal, ReadOptions options) throws IOException {
        return new InputFiles(files, terminal.in(), options);
    }
}
