package io.puzzleq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.cli.command.BaseCommand;
import io.puzzleq.cli.command.BuildVersion;
import io.puzzleq.cli.command.ResourceCloser;
import io.puzzleq.cli.command.batch.CancelCommand;
import io.puzzleq.cli.command.batch.DeadLettersCommand;
import io.puzzleq.cli.command.batch.DeleteCommand;
import io.puzzleq.cli.command.batch.JobsCommand;
import io.puzzleq.cli.command.batch.RerunCommand;
import io.puzzleq.cli.command.batch.ResultsCommand;
import io.puzzleq.cli.command.batch.StatusCommand;
import io.puzzleq.cli.command.batch.SubmitCommand;
import io.puzzleq.cli.command.deployment.BrokerCommand;
import io.puzzleq.cli.command.deployment.IngestCommand;
import io.puzzleq.cli.command.deployment.RunCommand;
import io.puzzleq.cli.command.deployment.SetupCommand;
import io.puzzleq.cli.command.deployment.TokenCommand;
import io.puzzleq.cli.command.deployment.WorkerCommand;
import io.puzzleq.cli.command.deployment.WorkersCommand;
import io.puzzleq.cli.command.local.CoprocessCommand;
import io.puzzleq.cli.command.local.GenerateCommand;
import io.puzzleq.cli.command.local.MergeCommand;
import io.puzzleq.cli.command.local.ShowCommand;
import io.puzzleq.cli.command.local.SolveCommand;
import io.puzzleq.cli.command.local.SplitCommand;
import io.puzzleq.cli.command.local.SweepCommand;
import io.puzzleq.cli.flags.FlagSyntax;
import io.puzzleq.cli.log.LogFormat;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The entry point. */
@Command(
        name = "puzzleq",
        description =
                "Solves donut-planet and Lights Out puzzles in bulk on Kafka, with exactly one result for each job.",
        versionProvider = BuildVersion.class,
        mixinStandardHelpOptions = true,
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = "%nExample:%n",
        footer = {
            "  puzzleq run examples/jobs.jsonl",
            "",
            "Exit status: 0 every job ok; 1 some job was not; 2 a wrong call, an unknown batch or unreadable input;"
                    + " 3 Kafka can't be reached or refuses us; 4 the batch of status --wait has not ended."
        })
public final class Puzzleq {
    private static final List<HelpLayout.CommandGroup> GROUPS = List.of(
            new HelpLayout.CommandGroup("Solve on this machine", List.of("solve", "run", "show")),
            new HelpLayout.CommandGroup(
                    "Submit batches and read their results",
                    List.of("submit", "status", "results", "jobs", "rerun", "dead-letters", "cancel", "delete")),
            new HelpLayout.CommandGroup(
                    "Run a deployment", List.of("broker", "setup", "worker", "workers", "ingest", "token")),
            new HelpLayout.CommandGroup("Make jobs and merge results", List.of("generate", "sweep", "split", "merge")));
    private static final List<String> COMMANDS =
            GROUPS.stream().flatMap(group -> group.commands().stream()).toList();

    /** Users never type this command, so no list of commands has it. */
    private static final String COPROCESS = "coprocess";

    private Puzzleq() {}

    public static void main(String[] arguments) {
        if (isServer(arguments)) {
            ResourceCloser.exitWithZeroOnSignal(); // This comes before anything that takes time.
            System.setProperty(
                    "puzzleq.events", System.getenv().getOrDefault("PUZZLEQ_LOG", "INFO")); // logback.xml reads this.
        }
        Terminal terminal = Terminal.ofProcess();
        if (!LogFormat.isKnown()) {
            terminal.report("PUZZLEQ_LOG_FORMAT is text or json");
            ResourceCloser.exit(ExitStatus.USAGE);
        }
        int status = execute(terminal, arguments);
        ResourceCloser.exit(status);
    }

    private static boolean isServer(String[] arguments) {
        return arguments.length > 0
                && (List.of("broker", "worker", "ingest").contains(arguments[0])
                        || arguments[0].equals("run") && List.of(arguments).contains("--serve"));
    }

    static int execute(Terminal terminal, String... arguments) {
        if (arguments.length > 0 && arguments[0].equals("help")) {
            return arguments.length == 1 ? execute(terminal, "--help") : execute(terminal, arguments[1], "--help");
        }
        // Only the command that is called is loaded, so solve starts quickly and never touches a Kafka class.
        boolean known = arguments.length > 0 && (COMMANDS.contains(arguments[0]) || arguments[0].equals(COPROCESS));
        CommandLine line = commandLine(terminal, known ? List.of(arguments[0]) : COMMANDS);
        if (arguments.length == 0) {
            HelpLayout.apply(line, GROUPS);
            line.usage(line.getErr());
            return ExitStatus.USAGE;
        }
        return line.execute(arguments);
    }

    static CommandLine commandLine(Terminal terminal) {
        return commandLine(terminal, COMMANDS);
    }

    private static CommandLine commandLine(Terminal terminal, List<String> commands) {
        CommandLine line = new CommandLine(new Puzzleq());
        for (String name : commands) {
            BaseCommand command = command(name, terminal);
            CommandLine subcommand = new CommandLine(command);
            command.parameters()
                    .forEach(parameter -> subcommand.getCommandSpec().addOption(FlagSyntax.option(parameter)));
            line.addSubcommand(name, subcommand);
        }

        return line.setExecutionStrategy(new StrictExecution())
                .setOut(new PrintWriter(terminal.out(), true, UTF_8))
                .setErr(new PrintWriter(terminal.err(), true, UTF_8))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        terminal.outIsTerminal() ? CommandLine.Help.Ansi.AUTO : CommandLine.Help.Ansi.OFF))
                .setParameterExceptionHandler((e, arguments) -> usageError(terminal, e));
    }

    /** This is no lambda, because a lambda would keep picocli's classes out of the launcher's class-data archive. */
    private static final class StrictExecution extends CommandLine.RunLast {
        /** Picocli ignores unknown arguments beside --help or --version, so a misspelt command would seem to exist. */
        @Override
        public int execute(ParseResult parsed) {
            for (CommandLine command : parsed.asCommandLineList()) {
                if (!command.getUnmatchedArguments().isEmpty()) {
                    throw new CommandLine.UnmatchedArgumentException(command, command.getUnmatchedArguments());
                }
                if (command.isUsageHelpRequested()) {
                    HelpLayout.apply(command, GROUPS);
                }
            }
            return super.execute(parsed);
        }
    }

    private static BaseCommand command(String name, Terminal terminal) {
        return switch (name) {
            case "run" -> new RunCommand(terminal);
            case "solve" -> new SolveCommand(terminal);
            case "broker" -> new BrokerCommand(terminal);
            case "setup" -> new SetupCommand(terminal);
            case "workers" -> new WorkersCommand(terminal);
            case "worker" -> new WorkerCommand(terminal);
            case "submit" -> new SubmitCommand(terminal);
            case "results" -> new ResultsCommand(terminal);
            case "jobs" -> new JobsCommand(terminal);
            case COPROCESS -> new CoprocessCommand(terminal);
            case "token" -> new TokenCommand(terminal);
            case "rerun" -> new RerunCommand(terminal);
            case "delete" -> new DeleteCommand(terminal);
            case "status" -> new StatusCommand(terminal);
            case "cancel" -> new CancelCommand(terminal);
            case "dead-letters" -> new DeadLettersCommand(terminal);
            case "ingest" -> new IngestCommand(terminal);
            case "show" -> new ShowCommand(terminal);
            case "generate" -> new GenerateCommand(terminal);
            case "sweep" -> new SweepCommand(terminal);
            case "split" -> new SplitCommand(terminal);
            case "merge" -> new MergeCommand(terminal);
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static int usageError(Terminal terminal, ParameterException e) {
        terminal.report("ERROR", String.valueOf(e.getMessage()));
        if (LogFormat.isJson()) {
            return ExitStatus.USAGE;
        }
        CommandLine.UnmatchedArgumentException.printSuggestions(
                e, e.getCommandLine().getErr());
        terminal.err().println("Try: " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        return ExitStatus.USAGE;
    }
}
