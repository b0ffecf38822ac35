package io.puzzleq.files.merge;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.print.OutputFormat;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Makes up jobs, splits and solves them, and loses, cancels, doubles, reruns and shuffles their results. It remembers
 * the jobs, so it knows what a merge must print without working anything out from indexes.
 */
public final class MergeScenario {
    private static final List<String> DAMAGE = List.of(
            "-500",
            "-1",
            "0",
            "1",
            "7",
            "1.5",
            "1e99999999",
            "1e-99999999",
            "999999999",
            "999999999999",
            "9223372036854775807",
            "9".repeat(900),
            "null",
            "\"\"",
            "\"x\"",
            "[]",
            "{}",
            "[[1,2]]");
    private static final Pattern NUMBER = Pattern.compile("(?<=[:,\\[])-?\\d+");

    private final Random random;
    private final boolean named;
    private final List<List<Job>> runs = new ArrayList<>();
    private final List<String> files = new ArrayList<>();
    private int ids;

    /** Whether a job has lost all its results, so that the merge may be unable to tell the later indexes. */
    private boolean lostAJob;

    /** Whether a rerun can't be told from the run that it repeats, so that only the results themselves are certain. */
    private boolean rerunIsAmbiguous;

    /** An ordinary job has n of 0. A sample's part k has the answer k % 3 for all its boards. */
    private record Job(
            int id, int place, int n, boolean isSearch, long boards, Set<Integer> solved, Set<Integer> cancelled) {
        long boardsOf(int k) {
            return boards / n + (k < boards % n ? 1 : 0);
        }

        boolean isLost() {
            return solved.isEmpty() && cancelled.isEmpty();
        }
    }

    public MergeScenario(Random random) {
        this.random = random;
        named = random.nextBoolean();
        int runCount = oneIn(3) ? 2 : 1;
        List<String> rerun = new ArrayList<>();
        for (int run = 0; run < runCount; run++) {
            runs.add(jobs());
            files.add(String.join("\n", solve(runs.get(run), "b" + run, runCount > 1, rerun)));
        }
        if (!rerun.isEmpty()) {
            files.add(random.nextInt(files.size() + 1), String.join("\n", rerun));
            rerunIsAmbiguous = lostAJob && !named
                    || runs.stream()
                            .anyMatch(jobs -> jobs.stream()
                                    .allMatch(job ->
                                            job.isLost() || rerun.toString().contains("\"id\":" + job.id + ",")));
        }
        if (oneIn(4)) {
            files.add(files.get(random.nextInt(files.size())));
        }
        if (runCount == 1 && oneIn(2)) {
            shuffleIntoFiles();
            rerunIsAmbiguous |= !named && !rerun.isEmpty();
        }
    }

    private boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    /** The jobs of one run: one input to split, or two of them, or the same one twice. */
    private List<Job> jobs() {
        List<Job> jobs = input();
        if (oneIn(3)) {
            jobs.addAll(oneIn(2) ? List.copyOf(jobs) : input());
        }
        return jobs;
    }

    private List<Job> input() {
        List<Job> jobs = new ArrayList<>();
        for (int place = 0, count = 1 + random.nextInt(5); place < count; place++) {
            int n = oneIn(3) ? 0 : oneIn(8) ? 1_000_000_000 : 1 + random.nextInt(5);
            long boards = oneIn(4) ? 1_000_000_000_000L : (long) n + random.nextInt(50);
            jobs.add(new Job(ids++, place, n, oneIn(3), boards, new TreeSet<>(), new TreeSet<>()));
        }
        return jobs;
    }

    private List<String> solve(List<Job> jobs, String batch, boolean keepsIndexZero, List<String> rerun) {
        List<String> results = new ArrayList<>();
        long start = 0;
        for (Job job : jobs) {
            boolean isUnique = jobs.stream().filter(other -> other == job).count() == 1;
            boolean mayLoseResults = isUnique && !(keepsIndexZero && start == 0);
            if (mayLoseResults && oneIn(25)) {
                lostAJob = true;
            } else if (job.n == 0) {
                job.solved.add(0);
                results.add(head(batch, start, job) + ",\"status\":\"ok\",\"answer\":" + job.id + "}");
            } else {
                solveParts(job, batch, start, mayLoseResults, results, isUnique ? rerun : null);
            }
            start += Math.max(1, job.n);
        }
        return results;
    }

    private void solveParts(
            Job job, String batch, long start, boolean mayLoseResults, List<String> results, List<String> rerun) {
        int[] parts = job.n > 5
                ? new int[] {0, 1, 77, job.n - 1}
                : IntStream.range(0, job.n).toArray();
        int kept = parts[random.nextInt(parts.length)];
        for (int k : parts) {
            if (k == kept || !mayLoseResults || !oneIn(5)) {
                boolean ok = !oneIn(5);
                (ok ? job.solved : job.cancelled).add(k);
                results.add(part(batch, start + k, job, k, ok));
            }
            if (rerun != null && oneIn(job.solved.contains(k) ? 12 : 2)) {
                job.solved.add(k);
                rerun.add(part("again", rerun.size(), job, k, true));
            }
        }
    }

    private void shuffleIntoFiles() {
        List<String> lines =
                new ArrayList<>(files.stream().flatMap(String::lines).toList());
        Collections.shuffle(lines, random);
        int cut = random.nextInt(lines.size() + 1);
        files.clear();
        files.add(String.join("\n", lines.subList(0, cut)));
        files.add(String.join("\n", lines.subList(cut, lines.size())));
    }

    private String head(String batch, long index, Job job) {
        return "{\"v\":1," + (named ? "\"batch\":\"" + batch + "\"," : "") + "\"index\":" + index + ",\"id\":" + job.id
                + ",\"kind\":\"" + (job.isSearch ? "lights-out" : "donut") + '"';
    }

    private String part(String batch, long index, Job job, int k, boolean ok) {
        String head = head(batch, index, job) + ",\"part\":[" + k + "," + job.n + "],\"whole\":\"" + job.place + "-"
                + job.id + "\",\"status\":";
        if (!ok) {
            return head + "\"cancelled\"}";
        }
        return head + "\"ok\","
                + (job.isSearch
                        ? "\"answer\":" + presses(k) + ",\"partBound\":" + (presses(k) - k % 2) + grid(presses(k))
                        : sample(job, Set.of(k)))
                + ",\"scheme\":\"s\",\"digest\":\"d\"}";
    }

    private static int presses(int k) {
        return 3 - k % 3;
    }

    private static String grid(int presses) {
        return ",\"presses\":[\"" + "1".repeat(presses) + "0".repeat(4 - presses) + "\"]";
    }

    private static String sample(Job job, Set<Integer> parts) {
        long boards = parts.stream().mapToLong(job::boardsOf).sum();
        List<String> answers = new ArrayList<>();
        for (int answer = 0; answer < 3; answer++) {
            long count = 0;
            for (int k : parts) {
                count += k % 3 == answer ? job.boardsOf(k) : 0;
            }
            if (count > 0) {
                answers.add("[" + answer + "," + count + "]");
            }
        }
        return "\"answer\":" + boards + ",\"random\":{\"size\":100,\"count\":" + job.boards
                + "},\"summary\":{\"answers\":[" + String.join(",", answers) + "],\"unproven\":0,\"largestSum\":"
                + boards * 10_000 + ",\"largestSumOfSquares\":"
                + BigInteger.valueOf(boards).multiply(BigInteger.TEN.pow(8)) + "}";
    }

    /** The job's result from its id on. */
    private static String expected(Job job) {
        String head = "\"id\":" + job.id + ",\"kind\":\"" + (job.isSearch ? "lights-out" : "donut") + "\",\"status\":";
        if (job.solved.isEmpty()) {
            return head + "\"cancelled\"}";
        } else if (job.n == 0) {
            return head + "\"ok\",\"answer\":" + job.id + "}";
        }
        int missing = job.n - job.solved.size();
        String tail = missing > 0 ? ",\"missingParts\":" + missing + "}" : "}";
        if (!job.isSearch) {
            return head + "\"ok\"," + sample(job, job.solved) + tail;
        }
        int best = job.solved.stream().mapToInt(MergeScenario::presses).min().orElseThrow();
        int bound = missing > 0
                ? 0
                : job.solved.stream().mapToInt(k -> presses(k) - k % 2).min().orElseThrow();
        return head + "\"ok\",\"answer\":" + best + ",\"optimal\":"
                + (bound < best ? "false,\"lowerBound\":" + bound : "true") + grid(best) + tail;
    }

    /** Every job must get its right result. It must also get its right index, unless the input can't tell. */
    public void checkAgainstModel() throws IOException {
        long bufferBytes = oneIn(4) ? 4000 : 1 << 20;
        MergeRun merged = MergeRun.of(OutputFormat.JSONL, bufferBytes, files);
        List<String> expected = new ArrayList<>();
        for (List<Job> jobs : runs) {
            for (int index = 0; index < jobs.size(); index++) {
                if (!jobs.get(index).isLost()) {
                    expected.add("\"index\":" + index + "," + expected(jobs.get(index)));
                }
            }
        }
        List<String> printed = merged.lines().stream()
                .map(line -> line.substring(line.indexOf("\"index\"")))
                .toList();
        if (rerunIsAmbiguous) {
            assertThat(Set.copyOf(withoutIndexes(printed)))
                    .as("%s", this)
                    .isEqualTo(Set.copyOf(withoutIndexes(expected)));
        } else if (lostAJob) {
            assertThat(withoutIndexes(printed))
                    .as("%s", this)
                    .containsExactlyInAnyOrderElementsOf(withoutIndexes(expected));
        } else {
            assertThat(printed).as("%s%n%s", this, merged.notes()).isEqualTo(expected);
            assertThat(MergeRun.of(OutputFormat.ANSWERS, bufferBytes, files).lines())
                    .as("%s", this)
                    .hasSameSizeAs(expected);
        }
        boolean lacksParts =
                runs.stream().flatMap(List::stream).anyMatch(job -> !job.isLost() && job.solved.size() < job.n);
        assertThat(!merged.shortfalls().isEmpty()).as("%s", this).isEqualTo(lacksParts);
    }

    private static List<String> withoutIndexes(List<String> results) {
        return results.stream().map(line -> line.substring(line.indexOf(','))).toList();
    }

    /** Replaces one number. The merge may accept or refuse that, but must do nothing else. Returns whether it refused. */
    public boolean checkWithDamage() throws IOException {
        String text = String.join("\n", files);
        List<MatchResult> numbers = NUMBER.matcher(text).results().toList();
        if (numbers.isEmpty()) {
            return false;
        }
        MatchResult number = numbers.get(random.nextInt(numbers.size()));
        String damaged = text.substring(0, number.start())
                + DAMAGE.get(random.nextInt(DAMAGE.size()))
                + text.substring(number.end());
        return isRefused(damaged, OutputFormat.values()[random.nextInt(OutputFormat.values().length)]);
    }

    /** Whatever is printed as JSON must be fit to merge again. */
    public static boolean isRefused(String text, OutputFormat format) throws IOException {
        MergeRun merged;
        try {
            merged = MergeRun.of(format, 1 << 20, List.of(text));
        } catch (ResultMerger.MergeException | InputException e) {
            assertThat(e.getMessage()).as(text).matches("(?s)(f0\\b|can't line the answers up|the samples have).*");
            return true;
        }
        if (format == OutputFormat.JSONL) {
            MergeRun.of(OutputFormat.TABLE, 1 << 20, List.of(String.join("\n", merged.lines())));
        }
        return false;
    }

    @Override
    public String toString() {
        return String.join("\n-- next file\n", files);
    }
}
