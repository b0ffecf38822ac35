package io.puzzleq.ingest.status;

import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.status.WaitingFor;
import io.puzzleq.kafka.time.TimeSource;
import org.jspecify.annotations.Nullable;

/** Works out why a batch that someone waits for gets no results. It gives each cause once, for as long as that lasts. */
public final class StallDiagnoser {
    private static final long SUBMIT_STALL_NANOS = 10_000_000_000L;

    private final TimeSource time;
    private final BatchListener listener;
    private @Nullable BatchNotice lastNotice;
    private long total = -1;
    private long totalChangedAt;

    public StallDiagnoser(TimeSource time, BatchListener listener) {
        this.time = time;
        this.listener = listener;
    }

    public void diagnose(BatchStatus status) {
        if (status.total() != total) {
            total = status.total();
            totalChangedAt = time.nanos();
        }
        WaitingFor waitingFor = status.activity().waitingFor();
        if (waitingFor != null && waitingFor.cause() != WaitingFor.Cause.SUBMIT) {
            notifyIfNew(new BatchNotice.Waiting(waitingFor.message()));
        } else if (waitingFor != null && time.nanos() - totalChangedAt > SUBMIT_STALL_NANOS) {
            notifyIfNew(new BatchNotice.SubmitStalled(status.batch(), total));
        } else {
            isMoving();
        }
    }

    public void isMoving() {
        if (lastNotice instanceof BatchNotice.Waiting) {
            listener.notice(new BatchNotice.MovingAgain());
        }
        lastNotice = null;
    }

    public void kafkaIsUnavailable(String symptom) {
        notifyIfNew(new BatchNotice.KafkaUnavailable(symptom));
    }

    private void notifyIfNew(BatchNotice notice) {
        if (!notice.equals(lastNotice)) {
            listener.notice(notice);
        }
        lastNotice = notice;
    }
}
