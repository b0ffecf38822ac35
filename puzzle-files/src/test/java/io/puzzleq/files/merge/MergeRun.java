package io.puzzleq.files.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.files.print.ResultPrinter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What one merge of some files printed and said. The files are called f0, f1 and so on. */
public record MergeRun(List<String> lines, List<String> notes, List<String> shortfalls) {
    public static MergeRun of(OutputFormat format, long bufferBytes, List<String> files) throws IOException {
        try (ResultMerger merger = new ResultMerger(32 << 20, () -> bufferBytes)) {
            for (int i = 0; i < files.size(); i++) {
                ResultFileReader.copy(
                        "f" + i, new ByteArrayInputStream(files.get(i).getBytes(UTF_8)), merger);
            }
            MergedResults merged = merger.finish(false);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            new MergedPrinter(merged, new ResultPrinter(format, out, false, error -> {})).print();
            List<String> shortfalls = new ArrayList<>();
            merged.reportShortfalls(format == OutputFormat.ANSWERS, shortfalls::add);
            return new MergeRun(out.toString(UTF_8).lines().toList(), merged.notes(), shortfalls);
        }
    }
}
