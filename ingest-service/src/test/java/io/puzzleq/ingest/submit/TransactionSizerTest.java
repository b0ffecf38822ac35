package io.puzzleq.ingest.submit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionSizerTest {
    private static final long MAX_BYTES = 32 << 20;

    private final TransactionSizer sizer = new TransactionSizer(MAX_BYTES);

    /** Returns the seconds that a full transaction took. */
    private double commitOn(double bytesPerSecond) {
        double seconds = 0.02 + sizer.bytes() / bytesPerSecond;
        sizer.recordCommit(sizer.bytes(), (long) (seconds * 1e9));
        return seconds;
    }

    @ParameterizedTest
    @ValueSource(doubles = {64e3, 250e3, 2.5e6, 1e9})
    void transactionsTakeWellUnderTheirTimeoutOnAnyLink(double bytesPerSecond) {
        for (int i = 0; i < 10; i++) {
            assertThat(commitOn(bytesPerSecond)).isLessThan(5);
        }
        assertThat((double) sizer.bytes()).isGreaterThanOrEqualTo(Math.min(MAX_BYTES, bytesPerSecond));
    }

    @Test
    void aFirstBurstDoesNotMakeTheNextTransactionTooLarge() {
        commitOn(1e9);
        assertThat(commitOn(250e3)).isLessThan(5);
    }

    @Test
    void aSlowInputDoesNotShrinkThem() {
        sizer.recordCommit(100, 450_000_000);
        assertThat(sizer.bytes()).isEqualTo(TransactionSizer.FIRST_BYTES);
    }
}
