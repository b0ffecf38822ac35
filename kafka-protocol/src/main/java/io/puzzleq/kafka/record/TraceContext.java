package io.puzzleq.kafka.record;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** The W3C trace context of the request that submitted a batch. */
public record TraceContext(String traceparent, @Nullable String tracestate) {
    public static final String PARENT_HEADER = "traceparent";
    public static final String STATE_HEADER = "tracestate";

    /** A later version may add fields, and is read as version 00. */
    private static final Pattern PARENT = Pattern.compile(
            "(?:00(?=.{53}$)|(?!00|ff)[0-9a-f]{2})(-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2})(?:-.*)?");

    private static final Pattern MEMBER =
            Pattern.compile("[a-z0-9][a-z0-9_*/@-]{0,255}=[ -~&&[^,=]]{0,255}[!-~&&[^,=]]");
    private static final int MAX_MEMBERS = 32;
    private static final int MAX_STATE_CHARACTERS = 512;

    /**
     * Returns null unless there is exactly one valid parent. A malformed state is left out, and a long one loses its last
     * members.
     *
     * @param states the value of each header of that name
     */
    public static @Nullable TraceContext parse(List<String> parents, List<String> states) {
        Matcher parent = PARENT.matcher(parents.size() == 1 ? parents.get(0).strip() : "");
        if (!parent.matches()) {
            return null;
        }
        List<String> members = Stream.of(String.join(",", states).split(","))
                .map(String::strip)
                .filter(member -> !member.isEmpty())
                .collect(Collectors.toCollection(ArrayList::new));
        if (members.size() > MAX_MEMBERS || !members.stream().allMatch(MEMBER.asMatchPredicate())) {
            members.clear();
        }
        while (String.join(",", members).length() > MAX_STATE_CHARACTERS) {
            members.remove(members.size() - 1);
        }
        return new TraceContext("00" + parent.group(1), members.isEmpty() ? null : String.join(",", members));
    }

    List<Header> headers() {
        Header parent = JobHeaders.of(PARENT_HEADER, traceparent);
        return tracestate == null ? List.of(parent) : List.of(parent, JobHeaders.of(STATE_HEADER, tracestate));
    }
}
