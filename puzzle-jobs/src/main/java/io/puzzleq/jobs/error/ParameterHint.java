package io.puzzleq.jobs.error;

import java.util.List;

/**
 * A parameter that would help. The command line spells it as a flag, and HTTP as part of a query.
 *
 * @param purpose such as "to read them as one board", or ""
 * @param values any one of which will do; none if the parameter takes no value
 */
public record ParameterHint(String purpose, String parameter, List<String> values) {}
