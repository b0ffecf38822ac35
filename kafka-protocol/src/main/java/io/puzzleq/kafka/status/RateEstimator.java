package io.puzzleq.kafka.status;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how fast a batch's results are coming, and when it will end. Times are in milliseconds. It is safe for all
 * threads.
 */
public final class RateEstimator {
    /*
     * Quick jobs finish first and slow ones come later, so only the recent rate predicts the rest. The window starts
     * and ends at moments when results came, so it covers whole jobs, however long they take.
     */

    private static final long WINDOW_MILLIS = 10_000;
    private static final long MIN_WINDOW_MILLIS = 2000;
    private static final long RESOLUTION_MILLIS = 200;

    /** @param secondsLeft null while the results so far allow no estimate */
    public record Estimate(double jobsPerSecond, @Nullable Long secondsLeft) {}

    private record Point(long at, long finished) {}

    private final List<Point> points = new ArrayList<>();

    public synchronized void add(long at, long finished) {
        int size = points.size();
        if (size > 1
                && points.get(size - 1).at - points.get(size - 2).at < RESOLUTION_MILLIS
                && at - points.get(size - 1).at < RESOLUTION_MILLIS) {
            points.remove(size - 1);
        }
        points.add(new Point(at, finished));
        while (points.size() > 2 && at - points.get(1).at >= WINDOW_MILLIS) {
            points.remove(0);
        }
    }

    /** @param jobsLeft negative if it is not known */
    synchronized Estimate estimate(long now, long jobsLeft) {
        if (points.isEmpty()) {
            return new Estimate(0, null);
        }
        int from = Math.max(startOfWindow(), endOfPause());
        Point first = points.get(from);
        Point last = points.get(points.size() - 1);
        long longestGap = 0;
        for (int i = from + 1; i < points.size(); i++) {
            longestGap = Math.max(longestGap, gapBefore(i));
        }
        long results = last.finished - first.finished;
        boolean overdue = now - last.at > Math.max(MIN_WINDOW_MILLIS, 2 * longestGap);
        if (overdue || last.at - first.at < MIN_WINDOW_MILLIS || results <= 0) {
            return new Estimate(
                    now - last.at > WINDOW_MILLIS
                            ? 0
                            : 1000.0 * Math.max(0, results) / Math.max(RESOLUTION_MILLIS, now - first.at),
                    null);
        }
        double rate = 1000.0 * results / (last.at - first.at);
        return new Estimate(
                rate,
                jobsLeft < 0 ? null : Math.max(1, Math.round(jobsLeft / rate - Math.max(0, now - last.at) / 1000.0)));
    }

    /**
     * Leaves out a burst of quick jobs at the start of the window, if the results since then came ten times as slowly.
     */
    private int startOfWindow() {
        Point first = points.get(0);
        Point last = points.get(points.size() - 1);
        for (int i = points.size() - 2; i > 0; i--) {
            Point cut = points.get(i);
            double before = (double) (cut.finished - first.finished) / Math.max(1, cut.at - first.at);
            double since = (double) (last.finished - cut.finished) / Math.max(1, last.at - cut.at);
            if (last.at - cut.at >= MIN_WINDOW_MILLIS && before > 10 * since) {
                return i;
            }
        }
        return 0;
    }

    /**
     * Finds the end of a pause, such as an outage: a gap ten times as long as any of the ten or more that follow it.
     * Returns 0 if there is none.
     */
    private int endOfPause() {
        long longestSince = RESOLUTION_MILLIS;
        for (int i = points.size() - 1; i > 0; i--) {
            if (points.size() - i > 10 && gapBefore(i) > 10 * longestSince) {
                return i;
            }
            longestSince = Math.max(longestSince, gapBefore(i));
        }
        return 0;
    }

    private long gapBefore(int point) {
        return points.get(point).at - points.get(point - 1).at;
    }
}
