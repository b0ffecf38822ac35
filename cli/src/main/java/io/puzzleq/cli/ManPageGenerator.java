package io.puzzleq.cli;

import io.puzzleq.cli.output.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Writes the man pages and the shell completion from the commands' own help. The build runs it. */
final class ManPageGenerator {
    private ManPageGenerator() {}

    public static void main(String[] arguments) throws IOException {
        CommandLine root = Puzzleq.commandLine(Terminal.ofProcess());
        Path share = Path.of(arguments[0]);
        Path completions = Files.createDirectories(share.resolve("bash-completion/completions"));
        Files.writeString(completions.resolve("puzzleq"), AutoComplete.bash("puzzleq", root));
        Path pages = Files.createDirectories(share.resolve("man/man1"));
        for (CommandLine command : Stream.concat(Stream.of(root), root.getSubcommands().values().stream())
                .toList()) {
            Files.writeString(
                    pages.resolve(command.getCommandSpec().qualifiedName("-") + ".1"), page(command.getCommandSpec()));
        }
    }

    private static String page(CommandSpec command) {
        String name = command.qualifiedName("-");
        StringBuilder page = new StringBuilder(".TH " + name.toUpperCase(Locale.ROOT) + " 1\n");
        page.append(".SH NAME\n")
                .append(line(
                        name + " - " + String.join(" ", command.usageMessage().description())));
        page.append(".SH SYNOPSIS\n")
                .append(line(command.commandLine().getHelp().synopsis(0).strip().replaceAll("\\s+", " ")));
        page.append(".SH OPTIONS\n");
        command.positionalParameters()
                .forEach(parameter -> item(page, parameter.paramLabel(), parameter.description()));
        command.options()
                .forEach(option -> item(
                        page,
                        String.join(", ", option.names()) + (option.arity().min() > 0 ? " " + option.paramLabel() : ""),
                        option.description()));
        if (!command.subcommands().isEmpty()) {
            page.append(".SH COMMANDS\n");
            command.subcommands().values().stream()
                    .map(CommandLine::getCommandSpec)
                    .forEach(sub -> item(
                            page,
                            sub.qualifiedName("-") + "(1)",
                            sub.usageMessage().description()));
        }
        page.append(".SH EXAMPLE\n");
        Stream.of(command.usageMessage().footer())
                .filter(text -> !text.isEmpty())
                .forEach(text -> page.append(".PP\n").append(line(text.strip())));
        return page.toString();
    }

    private static void item(StringBuilder page, String term, String[] description) {
        page.append(".TP\n.B\n").append(line(term)).append(line(String.join(" ", description)));
    }

    private static String line(String text) {
        return "\\&" + text.replace("\\", "\\e").replace("-", "\\-") + "\n";
    }
}
