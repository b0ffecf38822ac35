package io.puzzleq.files.read;

import io.puzzleq.files.input.Gzip;
import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.merge.ResultFileReader;
import io.puzzleq.files.merge.ResultMerger;
import io.puzzleq.files.read.array.ArrayInput;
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
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the jobs or results of several files and folders, one after another. */
public final class InputFiles implements JobReader, Closeable {
    private static final Pattern HEADER_OF_SCAN = Pattern.compile("(?s)(.*)\\.(mhd|nhdr)");

    /** @param slices the files of one volume, or none for a plain file */
    private record Source(String name, List<String> slices) {}

    private final Iterator<Source> sources;
    private final List<String> arguments;
    private final InputStream stdin;
    private final ReadOptions options;
    private @Nullable InputStream stream;
    private @Nullable JobReader reader;
    private String name = JobReaders.UNNAMED;
    private long minStreamedCells = Long.MAX_VALUE;
    private @Nullable PendingJob readAhead;

    public InputFiles(List<String> arguments, InputStream stdin, ReadOptions options) throws IOException {
        this(arguments, false, stdin, options);
    }

    /**
     * Looks for every file at once, so that a misspelt last one is reported before any work is done.
     *
     * @param stack whether all files are the slices of one volume
     */
    public InputFiles(List<String> arguments, boolean stack, InputStream stdin, ReadOptions options)
            throws IOException {
        this.stdin = stdin;
        this.options = options;
        List<Source> found = new ArrayList<>();
        this.arguments = arguments.isEmpty() ? List.of(JobReaders.UNNAMED) : List.copyOf(arguments);
        for (String argument : this.arguments) {
            expand(argument, found);
        }
        sources = (stack ? List.of(stackOf(found)) : found).iterator();
    }

    private Source stackOf(List<Source> found) throws InputException {
        JobReaders.checkMayStack(options);
        List<String> slices = found.stream()
                .flatMap(source -> source.slices.isEmpty() ? Stream.of(source.name) : source.slices.stream())
                .toList();
        if (slices.isEmpty() || slices.contains(JobReaders.UNNAMED)) {
            throw new InputException("--stack needs the names of the slices' files");
        }
        return new Source(Collections.min(slices, NaturalOrder::compare), slices);
    }

    private void expand(String name, List<Source> into) throws IOException {
        if (name.equals(JobReaders.UNNAMED)) {
            into.add(new Source(name, List.of()));
            return;
        }
        Path path = Path.of(name);
        if (!Files.isReadable(path)) {
            throw new InputException(name + (Files.exists(path) ? ": no permission to read it" : ": no such file"));
        }
        if (!Files.isDirectory(path)) {
            into.add(new Source(name, List.of()));
            return;
        }
        List<Path> children = childrenOf(path);
        noteAnswerFiles(children);
        List<String> files = children.stream()
                .filter(Files::isRegularFile)
                .map(Path::toString)
                .toList();
        List<String> slices = JobReaders.roleOf(options) == ArrayInput.Role.VOLUMES
                ? SliceStack.slicesAmong(files, options)
                : List.of();
        if (slices.size() > 1) {
            SliceNames.checkOneSeries(slices);
            into.add(new Source(path.toString(), slices));
            Set<String> used = Set.copyOf(slices);
            files.stream()
                    .filter(file -> !used.contains(file))
                    .findFirst()
                    .ifPresent(file -> options.notes()
                            .add(
                                    InputWarnings.Ambiguity.LEFT_OUT,
                                    "files that are no slices are left out of the volume, such as " + file,
                                    null));
        }
        for (Path child : children) {
            if (slices.size() <= 1 || !Files.isRegularFile(child)) {
                expand(child.toString(), into);
            }
        }
    }

    /** Leaves out hidden files, links to folders, which could form a loop, and the values that belong to a scan's header. */
    private static List<Path> childrenOf(Path folder) throws IOException {
        List<Path> all;
        try (Stream<Path> children = Files.list(folder)) {
            all = children.sorted().toList();
        }
        Set<String> ofHeaders = all.stream()
                .map(child -> HEADER_OF_SCAN.matcher(child.toString()))
                .filter(Matcher::matches)
                .flatMap(header -> Stream.of(".raw", ".zraw", ".raw.gz").map(header.group(1)::concat))
                .collect(Collectors.toSet());
        return all.stream()
                .filter(child ->
                        !child.toFile().isHidden() && !(Files.isSymbolicLink(child) && Files.isDirectory(child)))
                .filter(child -> !ofHeaders.contains(child.toString()))
                .toList();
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

    /** Reads the first job now, so that a file that must be refused is refused at once. A pipe, which may be slow, is left. */
    public void readAhead() throws IOException {
        if (!arguments.contains(JobReaders.UNNAMED)
                && arguments.stream().map(File::new).allMatch(file -> file.isFile() || file.isDirectory())) {
            readAhead = next();
        }
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        if (readAhead != null) {
            PendingJob job = readAhead;
            readAhead = null;
            return job;
        }
        try {
            while (true) {
                PendingJob job = reader == null ? null : reader.next();
                if (job != null) {
                    return job;
                }
                close();
                reader = null;
                if (!sources.hasNext()) {
                    return null;
                }
                reader = open(sources.next());
                reader.allowStreaming(minStreamedCells);
            }
        } catch (IOException e) {
            throw InputException.of(name, e);
        }
    }

    private JobReader open(Source source) throws IOException {
        name = source.name;
        if (!source.slices.isEmpty()) {
            return JobReaders.openStack(name, source.slices, SliceSource.FILES, options);
        }
        if (name.equals(JobReaders.UNNAMED)) {
            return JobReaders.open(name, stdin, options);
        }
        stream = new FileInputStream(name);
        return JobReaders.open(name, stream, Path.of(name), options);
    }

    @Override
    public void allowStreaming(long minCells) {
        minStreamedCells = minCells;
    }

    /** Reads the files as results, not as jobs. */
    public void copyResultsTo(ResultMerger merger) throws IOException {
        while (sources.hasNext()) {
            name = sources.next().name;
            try (InputStream file = name.equals(JobReaders.UNNAMED) ? stdin : new FileInputStream(name)) {
                ResultFileReader.copy(name, JobReaders.asUtf8(Gzip.unpackIfNeeded(file)), merger);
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
