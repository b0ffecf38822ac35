package io.puzzleq.files.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.files.SolveFixture;
import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.symbols.GridBuilder;
import io.puzzleq.jobs.symbols.RowLayout;
import io.puzzleq.jobs.symbols.TextRow;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainRowsTest {
    private static final List<String> PAIRS = List.of("01", "#O", ".#", ".X", "-X", "#o");
    private static final List<String> SEPARATORS = List.of("", "", " ", ",", "\t");
    private static final List<String> FLAGS = List.of(
            "--kind donut",
            "--kind lights-out",
            "--kind lights-out --states 3",
            "--kind donut --one-board",
            "--format uva");
    private static final String DAMAGE = "01#OoX._2q ,;\t|é";

    /** An indented line is never plain, so the indented file is read by the general code alone. */
    @Test
    void aFileReadsTheSameAsItsIndentedCopy() throws IOException {
        int boards = 0;
        int rejections = 0;
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed);
            List<String> lines = randomFile(random);
            String flags = pick(random, FLAGS);

            List<String> plain = read(lines, "", flags);

            assertThat(plain).as("seed %d", seed).isEqualTo(read(lines, " ", flags));
            boards +=
                    (int) plain.stream().filter(job -> job.startsWith("board")).count();
            rejections += (int)
                    plain.stream().filter(job -> job.startsWith("rejected")).count();
        }
        assertThat(boards).isGreaterThan(1000);
        assertThat(rejections).isGreaterThan(1000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " "})
    void aRowIsPlainUnlessAnyOneByteIsForeign(String separator) {
        String symbols = "#O##OOO#O#OO###O#OO";
        byte[] row = (String.join(separator, symbols.split("")) + " \n").getBytes(UTF_8);
        RowLayout layout = new RowLayout(separator.isEmpty() ? 0 : ' ', true);
        GridBuilder builder = new GridBuilder();
        builder.addRow(TextRow.of(symbols));
        for (int at = 0; at < row.length; at++) {
            for (int value = 0; value < 256; value++) {
                byte[] changed = row.clone();
                changed[at] = (byte) value;
                boolean fits = row[at] <= ' ' ? value == row[at] : value == '#' || value == 'O';

                assertThat(builder.addPlainRows(changed, 0, layout, 1)).isEqualTo(fits ? 1 : 0);
                if (fits) {
                    assertThat(builder.symbolsOf(builder.rows() - 1))
                            .isEqualTo(new String(changed, UTF_8).replaceAll("\\s", ""));
                }
            }
        }
    }

    private static List<String> randomFile(Random random) {
        List<String> lines = new ArrayList<>();
        String pair = pick(random, PAIRS);
        String separator = pick(random, SEPARATORS);
        String end = random.nextInt(4) == 0 ? " " : "";
        for (int board = random.nextInt(3); board >= 0; board--) {
            int rows = 1 + random.nextInt(12);
            int cols = 1 + random.nextInt(random.nextBoolean() ? 4 : 40);
            lines.add(pick(random, List.of(rows + " " + cols, "", "level " + board)));
            double density = random.nextBoolean() ? 0.5 : 0.05;
            for (int row = 0; row < rows; row++) {
                lines.add(random.doubles(cols)
                                .mapToObj(draw -> String.valueOf(pair.charAt(draw < density ? 1 : 0)))
                                .collect(Collectors.joining(separator))
                        + end);
            }
        }
        for (int damages = random.nextInt(3); damages > 0; damages--) {
            damage(lines, random);
        }
        return lines;
    }

    private static void damage(List<String> lines, Random random) {
        int index = random.nextInt(lines.size());
        String line = lines.get(index);
        int at = random.nextInt(line.length() + 1);
        switch (random.nextInt(4)) {
            case 0 -> lines.add(index, line);
            case 1 -> lines.add(index, pick(random, List.of("", "end", "0 0", "```")));
            case 2 -> lines.set(index, line.substring(0, at));
            default ->
                lines.set(
                        index,
                        line.substring(0, at)
                                + DAMAGE.charAt(random.nextInt(DAMAGE.length()))
                                + line.substring(Math.min(line.length(), at + 1)));
        }
    }

    private static List<String> read(List<String> lines, String indent, String flags) throws IOException {
        String text = lines.stream().map(line -> indent + line + "\n").collect(Collectors.joining());
        List<String> outcome = new ArrayList<>();
        try {
            for (ParsedJob parsed : SolveFixture.parsedJobs(
                    new ByteArrayInputStream(text.getBytes(UTF_8)), SolveFixture.options(flags, outcome))) {
                outcome.add(describe(parsed, indent));
            }
        } catch (InputException e) {
            outcome.add(e.getMessage());
        }
        return outcome;
    }

    private static String describe(ParsedJob parsed, String indent) {
        if (parsed instanceof RejectedJob rejected) {
            String raw = new String(rejected.raw(), UTF_8)
                    .replace("[\"" + indent, "[\"")
                    .replace("\",\"" + indent, "\",\"");
            return "rejected " + parsed.identity() + rejected.error() + raw;
        }
        return "board " + parsed.identity() + ((Job) parsed).puzzle().board().toJson();
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
