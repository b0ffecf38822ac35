package io.puzzleq.files.print;

import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.ResultStatus;
import org.jspecify.annotations.Nullable;

/** A result's line in the answers format: its answer, after {@code <=} if that is not proven, or else its status. A check with no answer gives {@code works} or {@code fails}. */
final class AnswerLine implements Answer.FieldWriter {
    private static final String OPTIMAL = "optimal";
    private static final String PART_BOUND = "partBound";
    private static final String AT_MOST = "<=";

    private static final String ATTEMPT_WORKS = "attemptWorks";

    private @Nullable Long answer;
    private boolean attemptWorks;
    private boolean isUpperBound;

    private AnswerLine() {}

    static String of(ParsedResult result) {
        if (result.status() != ResultStatus.OK) {
            return result.status().toString();
        }
        if (result.get(ResultField.ANSWER.name()).isEmpty()) {
            return ofCheck(result.get(ATTEMPT_WORKS).equals("true"));
        }
        boolean isUpperBound =
                result.get(OPTIMAL).equals("false") || !result.get(PART_BOUND).isEmpty();
        return (isUpperBound ? AT_MOST : "") + result.get(ResultField.ANSWER.name());
    }

    static String of(Answer answer) {
        AnswerLine line = new AnswerLine();
        answer.writeTo(line);
        return line.answer == null
                ? ofCheck(line.attemptWorks)
                : line.isUpperBound ? AT_MOST + line.answer : line.answer.toString();
    }

    private static String ofCheck(boolean works) {
        return works ? "works" : "fails";
    }

    @Override
    public void number(ResultField field, long value) {
        if (field == ResultField.ANSWER) {
            answer = value;
        }
        isUpperBound |= field.name().equals(PART_BOUND);
    }

    @Override
    public void bool(ResultField field, boolean value) {
        attemptWorks |= value && field.name().equals(ATTEMPT_WORKS);
        isUpperBound |= !value && field.name().equals(OPTIMAL);
    }
}
