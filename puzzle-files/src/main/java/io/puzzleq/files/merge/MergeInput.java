package io.puzzleq.files.merge;

import io.puzzleq.files.order.ExternalSorter;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.text.UserText;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.commons.io.IOUtils;

/** The results that a merge has read. It owns all the merge's temporary files. */
final class MergeInput implements Closeable {
    /** A merge fills up to about this many sorters, and each may keep its share of the memory. */
    private static final int SORTERS = 8;

    /** Sorting more than this at a time is no faster, because the garbage collector must copy it. */
    private static final long MAX_SORTER_BYTES = 4 << 20;

    final SolveRuns runs = new SolveRuns();
    final long maxBytes;

    /** Results that are not parts, by run and index. */
    final SortedMergeEntries ordinary;

    /** Results that are not parts and have no index, in the order in which they were read. */
    final SortedMergeEntries withoutIndex;

    private final LongSupplier sharedBytes;
    private final List<ExternalSorter> sorters = new ArrayList<>();
    private final List<String> files = new ArrayList<>();
    private final ExternalSorter parts;

    MergeInput(long maxBytes, LongSupplier sharedBytes) {
        this.maxBytes = maxBytes;
        this.sharedBytes = sharedBytes;
        ordinary = newEntries();
        withoutIndex = newEntries();
        parts = newSorter();
    }

    SortedMergeEntries newEntries() {
        return new SortedMergeEntries(newSorter());
    }

    private ExternalSorter newSorter() {
        ExternalSorter sorter = new ExternalSorter(() -> Math.min(MAX_SORTER_BYTES, sharedBytes.getAsLong() / SORTERS));
        sorters.add(sorter);
        return sorter;
    }

    void startFile(String name) {
        files.add(name);
    }

    /** The number of the file that is being read, or -1 if the results come from Kafka. */
    int currentFile() {
        return files.size() - 1;
    }

    void add(ParsedResult result, byte[] json, long line) throws IOException {
        long index = result.get("index").isEmpty() ? MergeEntry.NONE : Long.parseLong(result.get("index"));
        int run = runs.add(currentFile(), result.get("batch"), index, json);
        Part part = result.identity().part();
        if (part != null && part.whole() != null) {
            parts.add(new PartRecord(part.whole(), part.k(), index, run, currentFile(), line, json).key(), json);
        } else if (index == MergeEntry.NONE) {
            withoutIndex.append(MergeEntry.ordinary(run, index, json));
            runs.countOrdinaryResult(run, false);
        } else {
            ordinary.add(MergeEntry.ordinary(run, index, json));
            runs.countOrdinaryResult(run, true);
        }
    }

    /** Call it after the last result. It finds the runs that alone have the parts of some job. */
    void end() throws IOException {
        runs.endUnnamedRun();
        ExternalSorter.Cursor<PartRecord> sorted = readParts();
        PartRecord part = sorted.next();
        while (part != null) {
            PartRecord first = part;
            boolean inOneRun = true;
            for (; part != null && part.whole().equals(first.whole()); part = sorted.next()) {
                inOneRun &= part.run() == first.run();
            }
            if (inOneRun) {
                runs.markOwnJob(first.run());
            }
        }
    }

    ExternalSorter.Cursor<PartRecord> readParts() throws IOException {
        ExternalSorter.Cursor<ExternalSorter.Item> items = parts.read();
        return () -> {
            for (ExternalSorter.Item item = items.next(); item != null; item = items.next()) {
                PartRecord part = PartRecord.of(item);
                if (!runs.isRepeat(part.run())) {
                    return part;
                }
            }
            return null;
        };
    }

    /** Names a result for a message: by file and line, or by index if it came from Kafka. */
    String locate(int file, long line, byte[] json) {
        if (file >= 0) {
            return files.get(file) + ":" + line;
        }
        String index = ResultJson.find(json, "index");
        return index == null ? "a result with no index" : "index " + UserText.truncate(index, 40);
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(sorters.toArray(Closeable[]::new));
    }
}
