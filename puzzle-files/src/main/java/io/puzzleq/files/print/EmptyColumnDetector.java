package io.puzzleq.files.print;

import com.fasterxml.jackson.core.JsonParser;
import io.puzzleq.jobs.json.JsonSupport;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.text.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the chosen columns that no ok result has, and explains each to the user. */
final class EmptyColumnDetector {
    private final List<ResultField> stillEmpty;
    private final List<String> nestedStillEmpty;
    private boolean onlySamples = true;

    EmptyColumnDetector(List<ResultField> chosen, List<String> nested) {
        nestedStillEmpty = new ArrayList<>(nested);
        stillEmpty = new ArrayList<>(chosen);
        stillEmpty.removeIf(ResultField::isOptional);
    }

    /** Reads nothing once every column has had a value, which is usually after the first result. */
    void add(byte[] okResult) throws IOException {
        nestedStillEmpty.removeIf(name -> name.matches("(error|best)\\..*") || ResultColumns.has(name, okResult));
        if (stillEmpty.isEmpty()) {
            return;
        }
        Set<String> present = fieldNames(okResult);
        onlySamples &= present.contains(SampleSummary.FIELD.name());
        stillEmpty.removeIf(field -> {
            ResultField alternative = field.alternative();
            return present.contains(field.name()) || alternative != null && present.contains(alternative.name());
        });
    }

    private static Set<String> fieldNames(byte[] result) throws IOException {
        Set<String> names = new HashSet<>();
        try (JsonParser parser = JsonSupport.FACTORY.createParser(result)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                names.add(name);
                parser.nextToken();
                parser.skipChildren();
            }
        }
        return names;
    }

    List<String> notes() {
        return Stream.concat(stillEmpty.stream().map(field -> field.name() + advice(field)), nestedStillEmpty.stream())
                .map("no result has the column "::concat)
                .toList();
    }

    private String advice(ResultField field) {
        List<String> kinds = Kinds.ALL.stream()
                .filter(kind ->
                        kind.resultFields().stream().anyMatch(own -> own.name().equals(field.name())))
                .map(Kind::toString)
                .toList();
        if (kinds.isEmpty()) {
            return "";
        }
        if (onlySamples) {
            return "; a sample has its figures in the column " + SampleSummary.FIELD.name();
        }
        ResultField.Switch enabledBy = field.enabledBy();
        if (enabledBy == null) {
            return "; it belongs to " + Phrases.either(kinds) + " jobs";
        }
        String flag = "--" + Parameter.dashed(enabledBy.jobField().name()) + " "
                + enabledBy.jobField().type().label();
        return "; a " + Phrases.either(kinds) + " job asks for it with " + flag.strip()
                + (enabledBy.condition().isEmpty() ? "" : ", " + enabledBy.condition());
    }
}
