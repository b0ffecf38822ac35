package io.puzzleq.cli.output;

import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.ingest.results.ReadOutcome;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.status.BatchNotice;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.text.UserText;
import java.io.IOException;
import java.text.DecimalFormat;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicBoolean;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on stderr, when that is a terminal, and the closing summary. */
public final class ProgressReporter implements BatchListener, AutoCloseable {

    private static final int WIDTH = 78;

    /** Commands write through this terminal, which erases the bar first. */
    public final Terminal terminal;

    private final StatusLine line;
    private final @Nullable ProgressBar bar;
    private final long startedAt = System.nanoTime();
    private volatile @Nullable String waitingFor;
    private final AtomicBoolean closed = new AtomicBoolean();

    public ProgressReporter(Terminal plain, String task) {
        line = new StatusLine(plain);
        terminal = line.terminal;
        if (!plain.errIsTerminal()) {
            bar = null;
            return;
        }
        bar = new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(-1)
                .setStyle(ProgressBarStyle.ASCII)
                .showSpeed(new DecimalFormat("#"))
                .setUpdateIntervalMillis(250)
                .continuousUpdate()
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                .build();
    }

    private void draw(String barText) {
        String reason = waitingFor;
        line.draw(reason == null ? barText : UserText.truncate(reason, WIDTH));
    }

    @Override
    public void published(long jobs) {
        received(jobs, jobs, false);
    }

    @Override
    public void received(long results, long total, boolean totalIsKnown) {
        if (bar != null) {
            bar.maxHint(totalIsKnown ? total : -1).stepTo(results);
        }
    }

    @Override
    public void notice(BatchNotice notice) {
        if (notice instanceof BatchNotice.SubmitStalled stalled) {
            terminal.report("the submit of batch " + stalled.batch() + " has stalled after " + stalled.jobs()
                    + " jobs; if it is no longer running, repeat it with --batch " + stalled.batch()
                    + ", or cancel the batch");
        } else if (notice instanceof BatchNotice.KafkaUnavailable unavailable) {
            terminal.report(unavailable.symptom() + "; still waiting");
        } else if (notice instanceof BatchNotice.WasCancelled cancelled) {
            terminal.report(
                    "batch " + cancelled.batch() + " was cancelled; to solve its jobs, submit them under another id");
        } else if (notice instanceof BatchNotice.Waiting waiting && bar == null) {
            terminal.report(waiting.reason());
        } else {
            waitingFor = notice instanceof BatchNotice.Waiting waiting ? "waiting: " + waiting.reason() : null;
        }
    }

    /** Ends the output, prints the summary and returns the exit status. */
    public int finish(ResultPrinter printer, ReadOutcome outcome) throws IOException {
        printer.finish();
        StringJoiner counts = new StringJoiner(", ", ": ", "").setEmptyValue("");
        for (ResultStatus status : ResultStatus.values()) {
            if (printer.count(status) > 0) {
                counts.add(String.format(Locale.ROOT, "%,d %s", printer.count(status), status));
            }
        }
        summarize(printer.total(), "result", counts.toString());
        if (outcome.shortfall() != null) {
            terminal.report(outcome.shortfall());
            return ExitStatus.SOME_JOB_NOT_OK;
        }
        return ExitStatus.of(printer);
    }

    public void summarize(long count, String noun, String rest) {
        close();
        double seconds = (System.nanoTime() - startedAt) / 1e9;
        terminal.report(
                String.format(Locale.ROOT, "%,d %s%s in %.1f s%s", count, noun, count == 1 ? "" : "s", seconds, rest));
    }

    @Override
    public void close() {
        line.close();
        if (bar != null && !closed.getAndSet(true)) {
            bar.close();
        }
    }
}
