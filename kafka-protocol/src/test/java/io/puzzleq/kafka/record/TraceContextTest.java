package io.puzzleq.kafka.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class TraceContextTest {
    private static final String IDS = "-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

    private static TraceContext parse(String parent, String... states) {
        return TraceContext.parse(List.of(parent), List.of(states));
    }

    @Test
    void aMalformedParentIsIgnoredWithItsState() {
        assertThat(List.of(
                        "",
                        "ff" + IDS,
                        "00" + IDS + "-x",
                        "01" + IDS + "x",
                        "00" + IDS.toUpperCase(Locale.ROOT),
                        "00" + IDS.substring(0, 50),
                        "00" + IDS.replace("0af7651916cd43dd8448eb211c80319c", "0".repeat(32)),
                        "00" + IDS.replace("b7ad6b7169203331", "0".repeat(16))))
                .allSatisfy(parent -> assertThat(parse(parent, "a=1")).isNull());
        assertThat(TraceContext.parse(List.of("00" + IDS, "00" + IDS), List.of()))
                .isNull();
    }

    @Test
    void aLaterVersionIsReadAsTheKnownOneAndABadStateIsLeftOut() {
        assertThat(parse("01" + IDS + "-more", " a=1 ,, t@v=x y", "b=2"))
                .isEqualTo(new TraceContext("00" + IDS, "a=1,t@v=x y,b=2"));
        assertThat(List.of("A=1", "a", "a=", "a=1=2", "a=\u001b", "a=1,".repeat(33)))
                .allSatisfy(
                        state -> assertThat(parse("00" + IDS, state)).isEqualTo(new TraceContext("00" + IDS, null)));
        String member = "a=" + "x".repeat(200);
        assertThat(parse("00" + IDS, member, member, member).tracestate()).isEqualTo(member + "," + member);
    }
}
