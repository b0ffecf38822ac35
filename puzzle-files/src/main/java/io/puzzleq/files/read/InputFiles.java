package io.puzzleq.files.read;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.merge.ResultFileReader;
import io.puzzleq.files.merge.ResultMerger;
import io.puzzleq.jobs.options.InputWarnings;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.Closeable;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the jobs or results of several files and folders, one after another. */
public final class InputFiles implements JobReader, Closeable {
    private final Iterator<String> names;
    private final List<String> arguments;
    private final InputStream stdin;
    private final ReadOptions options;
    private @Nullable InputStream stream;
    private @Nullable JobReader reader;
    private String name = JobReaders.UNNAMED;

    /** Looks for every file at once, so that a misspelt last one is reported before any work is done. */
    public InputFiles(List<String> arguments, InputStream stdin, ReadOptions options) throws IOException {
        this.stdin = stdin;
        this.options = options;
        List<String> files = new ArrayList<>();
        this.arguments = arguments.isEmpty() ? List.of(JobReaders.UNNAMED) : List.copyOf(arguments);
        for (String argument : this.arguments) {
            expand(argument, files);
        }
        names = files.iterator();
    }

    private void expand(String name, List<String> into) throws IOException {
        if (name.equals(JobReaders.UNNAMED)) {
            into.add(name);
            return;
        }
        Path path = Path.of(name);
        if (!Files.isReadable(path)) {
            throw new InputException(name + (Files.exists(path) ? ": no permission to read it" : ": no such file"));
        }
        if (!Files.isDirectory(path)) {
            into.add(name);
            return;
        }
        try (Stream<Path> children = Files.list(path)) {
            List<Path> sorted = children.sorted().toList();
            noteAnswerFiles(sorted);
            for (Path child : sorted) {
                boolean linkToFolder = Files.isSymbolicLink(child) && Files.isDirectory(child); // It could form a loop.
                if (!Files.isHidden(child) && !linkToFolder) {
                    expand(child.toString(), into);
                }
            }
        }
    }

    private void noteAnswerFiles(List<Path> folder) {
        Set<String> paths = folder.stream().map(Path::toString).collect(Collectors.toSet());
        folder.stream()
                .map(Path::toString)
                .filter(path -> path.matches("(?s).*\\.(out|ans)")
                        && paths.contains(path.substring(0, path.length() - 3) + "in"))
                .findFirst()
                .ifPresent(path -> options.notes()
                        .add(
                                InputWarnings.Ambiguity.ANSWER_FILES,
                                path
                                        + " is read as jobs, like every file of its folder; to leave out the answers, name the files as "
                                        + Path.of(path).getParent() + File.separator + "*.in",
                                null));
    }

    @Override
    public List<String> names() {
        return arguments;
    }

    @Override
    public ReadOptions options() {
        return options;
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        try {
            while (true) {
                PendingJob job = reader == null ? null : reader.next();
                if (job != null || !names.hasNext()) {
                    return job;
                }
                close();
                name = names.next();
                stream = name.equals(JobReaders.UNNAMED) ? null : new FileInputStream(name);
                reader = JobReaders.open(name, stream == null ? stdin : stream, options);
            }
        } catch (InputException e) {
            throw e;
        } catch (IOException e) {
            throw new InputException(
                    name + ": " + (e instanceof EOFException ? "the file is cut short" : e.getMessage()), e);
        }
    }

    /** Reads the files as results, not as jobs. */
    public void copyResultsTo(ResultMerger merger) throws IOException {
        while (names.hasNext()) {
            name = names.next();
            try (InputStream file = name.equals(JobReaders.UNNAMED) ? stdin : new FileInputStream(name)) {
                ResultFileReader.copy(name, JobReaders.asUtf8(JobReaders.gunzipIfNeeded(file)), merger);
            } catch (EOFException e) {
                throw new InputException(name + ": the file is cut short", e);
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (stream != null) {
            stream.close();
        }
    }
}
