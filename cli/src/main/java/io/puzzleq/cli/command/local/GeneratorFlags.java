package io.puzzleq.cli.command.local;

import static java.util.Objects.requireNonNull;

import io.puzzleq.cli.command.BaseCommand;
import io.puzzleq.cli.flags.FlagSyntax;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.field.RawFieldValue;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.options.JobDefaults;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What generate and sweep have in common: a kind, its job flags, and the flags of its generator. */
record GeneratorFlags(Kind kind, FieldValues values) {
    static final List<Parameter> PARAMETERS = Stream.concat(
                    JobDefaults.PARAMETERS.stream(), Parameter.ofKinds(Kind::generatorFields).stream())
            .toList();

    /** Notes each flag that doesn't fit the kind. */
    static GeneratorFlags of(BaseCommand command) {
        ReadOptions options = command.readOptions(command.terminal);
        Kind kind = options.defaults().kind();
        command.require(kind != null, "--kind is needed: " + Kinds.FIELD.type().expected());
        FieldValues values = options.defaults().valuesFor(requireNonNull(kind));
        Map<String, String> given = command.given();
        for (Field<?> field : kind.generatorFields()) {
            String text = given.remove(field.name());
            values = text == null ? values : values.parse(field, RawFieldValue.typed(text));
        }
        given.keySet().removeAll(options.given().keySet());
        given.keySet().forEach(name -> options.notes().ignored(FlagSyntax.name(name)));
        options.notes().met(kind);
        options.noteIgnoredParameters();
        return new GeneratorFlags(kind, values);
    }
}
