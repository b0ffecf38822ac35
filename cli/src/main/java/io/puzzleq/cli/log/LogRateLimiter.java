package io.puzzleq.cli.log;

import static java.util.Objects.requireNonNull;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Lets through so many of our lines of one sort in ten seconds, and then says how many it left out. Debugging is not limited. */
public final class LogRateLimiter extends Filter<ILoggingEvent> {
    private static final int LINES = 50;
    private static final int SECONDS = 10;

    /** By a line's template. */
    private final Map<String, Long> counts = new HashMap<>();

    @Override
    public FilterReply decide(ILoggingEvent event) {
        if (!event.getLevel().isGreaterOrEqual(Level.INFO)
                || !event.getLoggerName().startsWith("io.puzzleq.")
                || event.getLoggerName().equals(LogRateLimiter.class.getName())) {
            return FilterReply.NEUTRAL;
        }
        String sort = String.valueOf(event.getMessage());
        long count = count(sort);
        if (count == 1) {
            CompletableFuture.delayedExecutor(SECONDS, TimeUnit.SECONDS, Runnable::run)
                    .execute(() -> endStretch(sort));
        }
        return count <= LINES ? FilterReply.NEUTRAL : FilterReply.DENY;
    }

    private synchronized long count(String sort) {
        return counts.merge(sort, 1L, Long::sum);
    }

    private void endStretch(String sort) {
        long leftOut;
        synchronized (this) {
            leftOut = requireNonNull(counts.remove(sort)) - LINES;
        }
        if (leftOut > 0) {
            LoggerFactory.getLogger(LogRateLimiter.class)
                    .atWarn()
                    .addKeyValue("event", "lines-left-out")
                    .addKeyValue("lines", leftOut)
                    .log("left out {} lines of the sort '{}'", leftOut, sort.replace("{}", "..."));
        }
    }
}
