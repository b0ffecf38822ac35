package io.puzzleq.kafka.log;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The logger for everyday events. Only servers turn it on, because a command's user sees the same in its output. */
public final class EventLog {
    public static final Logger LOG = LoggerFactory.getLogger("io.puzzleq.Events");

    private EventLog() {}
}
