package io.puzzleq.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.local.LocalSolver;
import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.files.resubmit.DeadLetterFormatter;
import io.puzzleq.jobs.error.ParameterSyntax;
import io.puzzleq.jobs.json.RejectedJobContext;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Runs input through the readers and the solver, as solve does. */
public final class SolveFixture {
    public static final ObjectMapper MAPPER = new ObjectMapper();

    public static final Kind DONUT = Kinds.find("donut");
    public static final Kind LIGHTS_OUT = Kinds.find("lights-out");
    public static final ParameterSyntax FLAGS =
            (name, value) -> "--" + Parameter.dashed(name) + (value == null ? "" : " " + value);
    private static final Pattern FLAG = Pattern.compile("--([a-z-]+)(?: ('[^']*'|(?!--)\\S+))?");

    private SolveFixture() {}

    public static ReadOptions optionsFor(Kind kind) {
        return options("--kind " + kind);
    }

    public static ReadOptions options(String flags) {
        return options(flags, new ArrayList<>());
    }

    /** Parses flags as a shell would, with single quotes around a value that has a space. */
    public static ReadOptions options(String flags, List<String> notes) {
        Map<String, String> given = new HashMap<>();
        for (Matcher flag = FLAG.matcher(flags); flag.find(); ) {
            String name = Pattern.compile("-(.)")
                    .matcher(flag.group(1))
                    .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
            given.put(name, flag.group(2) == null ? "true" : flag.group(2).replace("'", ""));
        }
        ReadOptions options = ReadOptions.of(given, FLAGS, note -> notes.add(FLAGS.describe(note)));
        assertThat(options.given()).isEqualTo(given);
        return options;
    }

    public static List<JsonNode> results(InputStream in, ReadOptions options) throws Exception {
        return results(JobReaders.open("f", in, options));
    }

    public static List<JsonNode> results(JobReader jobs) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ResultPrinter printer = new ResultPrinter(OutputFormat.JSONL, out, false, error -> {});
        new LocalSolver(2).solve(jobs, printer);
        printer.finish();
        return MAPPER.readerFor(JsonNode.class)
                .<JsonNode>readValues(out.toByteArray())
                .readAll();
    }

    public static List<JsonNode> results(String text, ReadOptions options) throws Exception {
        return results(new ByteArrayInputStream(text.getBytes(UTF_8)), options);
    }

    /** Solves one job, whose JSON is written with single quotes. */
    public static JsonNode result(String json) throws Exception {
        List<JsonNode> results = results(json.replace('\'', '"'), options("--format json"));
        assertThat(results).hasSize(1);
        return results.get(0);
    }

    public static String answers(List<JsonNode> results) {
        return results.stream()
                .map(result ->
                        result.path(result.has("answer") ? "answer" : "status").asText())
                .collect(Collectors.joining(" "));
    }

    public static List<ParsedJob> parsedJobs(InputStream in, ReadOptions options) throws IOException {
        JobReader reader = JobReaders.open("f", in, options);
        List<ParsedJob> parsedJobs = new ArrayList<>();
        for (PendingJob job = reader.next(); job != null; job = reader.next()) {
            parsedJobs.add(job.parse());
        }
        return parsedJobs;
    }

    public static byte[] resource(String name) throws IOException {
        try (InputStream in = SolveFixture.class.getResourceAsStream("/" + name)) {
            return in.readAllBytes();
        }
    }

    /** Returns the message of the InputException that the reading throws. */
    public static String inputError(ThrowingCallable reading) {
        return catchThrowableOfType(InputException.class, reading).describe(FLAGS);
    }

    /** Returns the job as the dead-letters command prints it. */
    public static byte[] deadLetter(RejectedJob job, ReadOptions options) {
        RejectedJobContext given =
                RejectedJobContext.parse(new RejectedJobContext(job.identity(), options.given()).toBytes());
        return DeadLetterFormatter.format(
                job.raw() == null ? new byte[0] : job.raw(),
                given,
                job.error().code().toString(),
                job.error().message());
    }
}
