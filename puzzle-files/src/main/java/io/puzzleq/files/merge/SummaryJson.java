package io.puzzleq.files.merge;

import io.puzzleq.jobs.json.RawJson;
import io.puzzleq.jobs.model.SampleSummary;
import java.math.BigDecimal;
import java.util.List;

/** Reads the summary of a sample's result. */
final class SummaryJson {
    private SummaryJson() {}

    /** Throws {@link IllegalArgumentException} if the JSON is no summary. */
    static void addTo(SampleSummary summary, String json) {
        for (RawJson member : parts(new RawJson("", json))) {
            if (member.name().equals("answers")) {
                for (RawJson pair : parts(member)) {
                    List<RawJson> two = parts(pair);
                    if (two.size() != 2) {
                        throw new IllegalArgumentException("answers has " + pair.text());
                    }
                    summary.addAnswers(
                            Long.parseLong(two.get(0).text()),
                            Long.parseLong(two.get(1).text()));
                }
            } else if (member.name().matches("[A-Za-z]+")) {
                summary.count(member.name()).add(new BigDecimal(member.text()).toBigIntegerExact());
            }
        }
    }

    private static List<RawJson> parts(RawJson value) {
        List<RawJson> parts = value.parts();
        if (parts == null) {
            throw new IllegalArgumentException("the summary is damaged");
        }
        return parts;
    }
}
