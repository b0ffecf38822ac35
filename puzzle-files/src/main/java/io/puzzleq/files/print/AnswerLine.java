package io.puzzleq.files.print;

import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.ResultStatus;

/** A result's line in the answers format: its answer, after {@code <=} if that is not proven, or else its status. */
final class AnswerLine implements Answer.FieldWriter {
    private static final String OPTIMAL = "optimal";
    private static final String PART_BOUND = "partBound";
    private static final String AT_MOST = "<=";

    private long answer;
    private boolean isUpperBound;

    private AnswerLine() {}

    static String of(ParsedResult result) {
        if (result.status() != ResultStatus.OK) {
            return result.status().toString();
        }
        boolean isUpperBound =
                result.get(OPTIMAL).equals("false") || !result.get(PART_BOUND).isEmpty();
        return (isUpperBound ? AT_MOST : "") + result.get(ResultField.ANSWER.name());
    }

    static String of(Answer answer) {
        AnswerLine line = new AnswerLine();
        answer.writeTo(line);
        return line.isUpperBound ? AT_MOST + line.answer : Long.toString(line.answer);
    }

    @Override
    public void number(ResultField field, long value) {
        answer = field == ResultField.ANSWER ? value : answer;
        isUpperBound |= field.name().equals(PART_BOUND);
    }

    @Override
    public void bool(ResultField field, boolean value) {
        isUpperBound |= !value && field.name().equals(OPTIMAL);
    }
}
