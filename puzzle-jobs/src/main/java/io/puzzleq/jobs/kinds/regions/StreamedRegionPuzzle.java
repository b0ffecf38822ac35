package io.puzzleq.jobs.kinds.regions;

import io.puzzleq.jobs.cells.StreamedVolume;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.JobMonitor;
import io.puzzleq.jobs.model.JobProgress;
import io.puzzleq.jobs.model.Picture;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LayerSource;
import io.puzzleq.solver.RegionFinder;
import io.puzzleq.solver.SearchCost;
import java.util.List;

/** The puzzle of counting the regions of a volume as it is read from its file. */
record StreamedRegionPuzzle(RegionKind kind, StreamedVolume volume, FieldValues values) implements Puzzle {
    @Override
    public Grid grid() {
        throw new UnsupportedOperationException("the volume is not in memory");
    }

    @Override
    public Picture picture() {
        throw new UnsupportedOperationException("the volume is not in memory");
    }

    @Override
    public long cells() {
        return volume.size().totalCells();
    }

    @Override
    public SearchCost cost() {
        return new RegionCost(kind, volume.size(), values).total();
    }

    @Override
    public long workingBytes() {
        return new RegionCost(kind, volume.size(), values).workingBytes();
    }

    @Override
    public Answer solve(SolveResources resources) {
        int passes =
                1 + (values.get(RegionKind.REGIONS) > 0 ? 2 : 0) + (values.get(RegionKind.LABELS_TO_FILES) ? 2 : 0);
        if (passes > 1) {
            volume.keepForLaterPasses();
        }
        JobMonitor monitor = resources.monitor();
        LayerSource layers = monitor == null ? volume : new ReportingSource(volume, passes, monitor);
        RegionFinder finder = kind.finder(values, resources);
        return kind.needsMeasures(values)
                ? RegionAnswer.of(kind, volume.size(), values, finder.measure(layers), null)
                : new RegionAnswer(kind, volume.size(), values, finder.count(layers), null, List.of(), null);
    }

    private static final class ReportingSource implements LayerSource {
        private final LayerSource source;
        private final int passes;
        private final JobMonitor monitor;
        private final long startedAt = System.nanoTime();
        private long layersRead;

        ReportingSource(LayerSource source, int passes, JobMonitor monitor) {
            this.source = source;
            this.passes = passes;
            this.monitor = monitor;
        }

        @Override
        public int layers() {
            return source.layers();
        }

        @Override
        public int rows() {
            return source.rows();
        }

        @Override
        public int cols() {
            return source.cols();
        }

        @Override
        public void read(int layer, long[] words, int offset) {
            source.read(layer, words, offset);
            double share = (double) ++layersRead / passes / layers();
            if (monitor.wantsProgress()) {
                monitor.onProgress(
                        new JobProgress((System.nanoTime() - startedAt) / 1_000_000, null, null, share),
                        new byte[0],
                        true);
            }
        }
    }
}
