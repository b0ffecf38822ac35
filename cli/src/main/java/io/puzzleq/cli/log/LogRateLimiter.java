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

/**
 * Limits how many of our log lines with the same template are written in ten seconds, and then logs how many were
 * dropped. Debug and audit lines are not limited.
 */
public final class LogRateLimiter extends Filter<ILoggingEvent> {
    private static final int MAX_LINES = 50;
    private static final int WINDOW_SECONDS = 10;

    private final Map<String, Long> counts = new HashMap<>();

    @Override
    public FilterReply decide(ILoggingEvent event) {
        if (!event.getLevel().isGreaterOrEqual(Level.INFO)
                || !event.getLoggerName().startsWith("io.puzzleq.")
                || event.getLoggerName().endsWith(".Audit")
                || event.getLoggerName().equals(LogRateLimiter.class.getName())) {
            return FilterReply.NEUTRAL;
        }
        String template = String.valueOf(event.getMessage());
        long count = count(template);
        if (count == 1) {
            CompletableFuture.delayedExecutor(WINDOW_SECONDS, TimeUnit.SECONDS, Runnable::run)
                    .execute(() -> endWindow(template));
        }
        return count <= MAX_LINES ? FilterReply.NEUTRAL : FilterReply.DENY;
    }

    private synchronized long count(String template) {
        return counts.merge(template, 1L, Long::sum);
    }

    private void endWindow(String template) {
        long leftOut;
        synchronized (this) {
            leftOut = requireNonNull(counts.remove(template)) - MAX_LINES;
        }
        if (leftOut > 0) {
            LoggerFactory.getLogger(LogRateLimiter.class)
                    .atWarn()
                    .addKeyValue("event", "lines-left-out")
                    .addKeyValue("lines", leftOut)
                    .log("left out {} lines of the sort '{}'", leftOut, template.replace("{}", "..."));
        }
    }
}
