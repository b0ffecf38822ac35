package io.puzzleq.cli.log;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import io.puzzleq.jobs.text.UserText;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes each event on one line. Users' text is escaped, so it can't start another. */
public final class LogLayout extends LayoutBase<ILoggingEvent> {
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneId.systemDefault());

    @Override
    public String doLayout(ILoggingEvent event) {
        String logger = event.getLoggerName().substring(event.getLoggerName().lastIndexOf('.') + 1);
        String message = String.valueOf(event.getFormattedMessage());
        String stack = event.getThrowableProxy() == null ? "" : ThrowableProxyUtil.asString(event.getThrowableProxy());
        if (!LogFormat.isJson()) {
            return CLOCK.format(event.getInstant()) + " " + event.getLevel() + " " + logger + ": "
                    + UserText.escape(message) + "\n"
                    + stack.lines()
                            .map(line -> "  " + UserText.escape(line.strip()) + "\n")
                            .collect(Collectors.joining());
        }
        Map<String, Object> more = new LinkedHashMap<>();
        if (event.getKeyValuePairs() != null) {
            event.getKeyValuePairs().forEach(pair -> more.put(pair.key, pair.value));
        }
        if (!stack.isEmpty()) {
            more.put("stack", stack);
        }
        return LogFormat.json(event.getInstant(), event.getLevel().toString(), logger, message, more) + "\n";
    }
}
