package io.puzzleq.kafka.log;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The logger for everyday events. Only servers turn it on, because a command's user sees the same in its output. */
public final class EventLog {
    public static final Logger LOG = LoggerFactory.getLogger("io.puzzleq.Events");

    /** Who did what to a batch. These lines are never left out, however many there are. */
    public static final Logger AUDIT = LoggerFactory.getLogger("io.puzzleq.Events.Audit");

    private EventLog() {}
}
