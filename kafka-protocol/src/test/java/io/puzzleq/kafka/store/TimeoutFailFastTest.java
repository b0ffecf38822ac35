package io.puzzleq.kafka.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;

class TimeoutFailFastTest {
    @Test
    void thoseWhoQueuedShareATimeoutAndLaterOnesTryAgain() {
        AtomicLong nanos = new AtomicLong();
        TimeoutFailFast last = new TimeoutFailFast(nanos::get);
        TimeoutException timeout = new TimeoutException();
        Runnable failing = () -> {
            nanos.addAndGet(10_000_000_000L);
            throw timeout;
        };
        assertThatThrownBy(() -> last.run(failing)).isSameAs(timeout);
        assertThatThrownBy(() -> last.run(() -> {})).isSameAs(timeout);
        nanos.addAndGet(1_000_000_000);
        assertThat(catchThrowable(() -> last.run(() -> {}))).isNull();
    }
}
