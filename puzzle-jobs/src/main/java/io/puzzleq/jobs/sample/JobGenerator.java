package io.puzzleq.jobs.sample;

import static io.puzzleq.jobs.sample.RandomBits.STEP;
import static io.puzzleq.jobs.sample.RandomBits.mix;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;

/** Generates random jobs. A seed gives the same jobs in every release, by the algorithm of {@link RandomBits}. */
public final class JobGenerator {

    private final Kind kind;
    private final int states;
    private final Size size;

    private final RandomBits bits;
    private final FieldValues values;
    private long state;
    private long nextIndex;

    /** @param values of the kind's fields and of its generator fields */
    public JobGenerator(Kind kind, Size size, long seed, double density, FieldValues values) {
        this.size = size;

        states = kind.states(values);
        if (states > 2) {
            JobLimits.checkCustomRulesSize(size.rows(), size.cols(), "");
        }
        this.kind = kind;

        bits = new RandomBits(size, density);
        this.values = size.cells() > JobLimits.MAX_UNPACKED_CELLS ? kind.forAnySize(values) : values;
        state = mix(seed);
    }

    /** Skips to the board with this index, and returns this generator. */
    public JobGenerator from(long board) {
        state += (board - nextIndex) * size.cells() * STEP;
        nextIndex = board;
        return this;
    }

    public Job next() {
        JobId id = new JobId(Long.toString(nextIndex), JobId.Form.INTEGER);
        return new Job(new JobIdentity(id, null, kind), kind.puzzle(nextGrid(), values));
    }

    Cells nextGrid() {
        return kind.randomGrid(states == 2 ? nextBits() : nextDigits(), values);
    }

    /** The cells above 0 are the same as with two states. A second round of mixing chooses their digits. */
    private Cells nextDigits() {
        byte[] digits = new byte[size.cells()];
        for (int at = 0; at < digits.length; at++) {
            state += STEP;
            digits[at] = (byte) (bits.cell(state) * (1 + Long.remainderUnsigned(mix(mix(state)), states - 1)));
        }
        nextIndex++;
        return Cells.of(size.cols(), digits);
    }

    private Cells nextBits() {
        Cells cells = size.unpack(bits.drawAfter(state));
        state += size.cells() * STEP;
        nextIndex++;
        return cells;
    }
}
