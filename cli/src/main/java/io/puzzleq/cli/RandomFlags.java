package io.puzzleq.cli;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.Given;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Kinds;
import io.puzzleq.jobs.Values;
import io.puzzleq.jobs.options.JobDefaults;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What generate and sweep have in common: a kind, its job flags, and the flags of its generator. */
record RandomFlags(Kind kind, Values values) {
    static final List<Parameter> PARAMETERS = Stream.concat(
                    JobDefaults.PARAMETERS.stream(), Parameter.ofKinds(Kind::generatorFields).stream())
            .toList();

    /** Notes each flag that doesn't fit the kind. */
    static RandomFlags of(BaseCommand command) {
        ReadOptions options = command.readOptions(command.terminal);
        Kind kind = options.defaults().kind();
        command.require(kind != null, "--kind is needed: " + Kinds.FIELD.type().expected());
        Values values = options.defaults().valuesFor(requireNonNull(kind));
        Map<String, String> given = command.given();
        for (Field<?> field : kind.generatorFields()) {
            String text = given.remove(field.name());
            values = text == null ? values : values.parse(field, Given.typed(text));
        }
        given.keySet().removeAll(options.given().keySet());
        given.keySet().forEach(name -> options.notes().idle(Flags.name(name)));
        options.notes().met(kind);
        options.noteIdleParameters();
        return new RandomFlags(kind, values);
    }
}
