package io.puzzleq.jobs.error;

import java.util.List;

/**
 * A parameter to suggest in a message. The command line shows it as a flag, and HTTP as a query parameter.
 *
 * @param purpose such as "to read them as one board", or ""
 * @param values the values to suggest; empty if the parameter has no value
 */
public record ParameterHint(String purpose, String parameter, List<String> values) {}
