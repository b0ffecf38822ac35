package io.puzzleq.e2e.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.HttpServiceFixture;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.ingest.status.BatchListQuery;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** Tests each view of the page, with a token, by mouse and by keyboard, and at two widths. */
@Tag("faults")
class PageIT extends HttpServiceFixture {
    private static final String PLUS_BOARD = "#O#\nOOO\n#O#\n";

    private Browser open(Browser page, String token) throws Exception {
        page.driver.get(serve(token, 8).url);
        return page;
    }

    @Test
    void theBatchViewFiltersDrawsAndRerunsResults() throws Exception {
        try (Browser page = open(Browser.chromium(sandbox), "secret")) {
            for (String wrong : List.of("secre", "“secret”")) {
                page.awaitText("#token-form", "needs its token");
                page.type("#token", wrong, Keys.ENTER);
                page.awaitText("#token-form", "That token was refused");
            }
            page.type("#token", "secret", Keys.ENTER);
            page.awaitText("main", "None yet", "No worker is running", "puzzleq worker");
            page.awaitNoText("body", "token");
            startWorker(1);

            page.type("#text", PLUS_BOARD);
            new Actions(page.driver).doubleClick(page.find("#submit")).perform();
            page.awaitText("#selected-result", "1 press, the fewest possible", "Board, 3×3");
            assertThat(page.boardMarks("#selected-result .board")).isEqualTo("....●....");
            assertThat(batches().list(BatchListQuery.ALL)).hasSize(1);
            page.click(".play");
            page.click("#board > :nth-child(5)");
            page.awaitText(".answer", "Solved in 1 press");

            page.click("nav a[href='#/']");
            page.type(
                    "#files",
                    sandbox.write(
                            "tuesday.jsonl",
                            Files.readString(Path.of("../examples/jobs.jsonl"))
                                    + "{\"id\":\"<b>bold</b>\",\"kind\":\"donut\",\"grid\":\"01|0\"}\n"
                                    + PlainKafka.allOn(65, 1)
                                            .replace("{", "{\"id\":12345678901234567890,\"packed\":true,")
                                    + PlainKafka.QUICK_JOB.repeat(120)));
            page.type("#batch-id", "levels", Keys.ENTER);
            page.awaitText("[data-batch=levels]", "tuesday.jsonl", "done", "128 of 128 jobs, 1 invalid, 1 unproven");
            page.click("[data-batch=levels] .show-invalid");
            page.awaitText("#results", "<b>bold</b>", "tuesday.jsonl, line 7: row 2 has 1 cell");
            assertThat(page.count("#results tr")).isEqualTo(1);
            page.choose("#only", "unsolvable");
            page.awaitText("#results", "lone-corner");
            page.click("#results td");
            page.awaitText("#selected-result", "unsolvable", "× cells");
            assertThat(page.boardMarks("#selected-result .board")).startsWith("×");
            page.choose("#only", "");
            page.click("#next");
            page.awaitText("#results tr", "50");
            page.awaitText("#rows-in-view", "Rows 51 to 100 of 128");
            page.click("#last");
            page.awaitText("#rows-in-view", "Rows 101 to 128 of 128");
            page.choose("#only", "solvable");
            page.awaitText("#results", "the fewest possible");
            page.awaitNoText("#results", "unsolvable");
            page.awaitNoText("#results", "region");
            page.choose("#only", "");
            page.type("#find-id", "12345678901234567890", Keys.ENTER);
            page.awaitText("#results", "12345678901234567890", "not proven fewest");
            page.click("#results a");
            page.awaitText("#selected-result", "Board, 65×65");
            page.checkLayoutAndAccessibility("large");

            page.driver.get(page.driver.getCurrentUrl().replaceFirst("\\?.*", "?row=0"));
            page.driver.navigate().refresh();
            page.awaitText("#selected-result", "four-corners", "1 region", "Map, 3×3");
            assertThat(page.boardMarks("#selected-result .board")).isEqualTo("1.1...1.1");
            page.checkLayoutAndAccessibility("batch");
            page.click(".rerun");
            page.awaitText("main", "the unproven of levels", "1,867 presses, the fewest possible");
            page.click(".delete");
            page.driver.switchTo().alert().accept();
            page.awaitText("#batches", "tuesday.jsonl");
            page.awaitNoText("#batches", "the unproven of");
        }
    }

    @Test
    void aRefusedUploadShowsTheReasonAndLeavesItsIdFree() throws Exception {
        try (Browser page = open(Browser.chromium(sandbox), null)) {
            // The file is too large for the page's own check, so the service has to refuse it.
            page.type("#files", sandbox.write("blank.jsonl", "\n".repeat(5000)));
            page.type("#batch-id", "b", Keys.ENTER);
            page.awaitText("#uploads .error", "blank.jsonl: the input has no jobs, so no batch was made.");

            page.type("#text", PLUS_BOARD);
            page.choose("#upload-kind", "lights-out");
            page.click("summary");
            page.type("#option-pattern", "pluss", Keys.ENTER);
            page.awaitText("#uploads .error", "pasted text: ", "pattern");
            assertThat(batches().list(BatchListQuery.ALL)).isEmpty();
            page.find("#option-pattern").clear();
            page.click("#submit");
            page.awaitText("[data-batch=b]", "0 of 1 job");
            page.awaitText("#selected-result", "waiting for a worker");

            page.driver.get(page.driver.getCurrentUrl().replaceFirst("\\?.*", "?row=&only=&id=&from="));
            startWorker(1);
            page.awaitText("#results", "1 press");
            assertThat(page.find("#selected-result").isDisplayed()).isFalse();
        }
    }

    @Test
    void showsSweepsWorkersAndOlderBatchesAndDownloadsResults() throws Exception {
        startWorker(2);
        String sweep = sandbox.puzzleq(
                        "sweep --kind donut --size 8,16,32 --density 0.5:0.7:0.05 --count 2000 --open 1 --detail"
                                .split(" "))
                .expect(0)
                .out();
        submit("sweep", sweep);
        for (int i = 0; i < 20; i++) {
            submit("small-" + i, PlainKafka.QUICK_JOB);
        }
        submit("slow", PlainKafka.QUICK_JOB + PlainKafka.slowJob(3_600_000));
        try (Browser page = open(Browser.chromium(sandbox), null)) {
            page.awaitText("[data-batch=slow]", "1 of 2 jobs");
            page.checkLayoutAndAccessibility("list");
            // A browser has six connections to the service, so seven downloads show that none is left open.
            for (int time = 1; time <= 7; time++) {
                page.click("[data-batch=slow] .csv");
                page.awaitText("[data-batch=slow]", "Saved the results so far");
            }
            PlainKafka.until(() -> Files.readAllLines(sandbox.path("downloads/slow-so-far.csv"))
                            .size()
                    == 2);

            page.click("nav a[href='#/workers']");
            page.awaitText("main", "1 worker, 1 of 2 threads busy", "Job 1 of slow: running");
            page.checkLayoutAndAccessibility("workers");
            page.driver.navigate().back();
            page.awaitText("[data-batch=slow]", "running");
            page.type("[data-batch=slow] .cancel", Keys.ENTER);
            page.awaitText("[data-batch=slow]", "1 cancelled");
            assertThat(page.focusedText()).isEqualTo("slow");
            page.type("#text", PLUS_BOARD);
            page.type("#batch-id", "slow", Keys.ENTER);
            page.awaitText("#uploads", "batch slow exists already, and is cancelled");

            page.click("#older");
            page.click("[data-batch=sweep] .name");
            page.awaitText("#sweep", "winds horizontally", "32x32", "2,000", "±");
            assertThat(page.count("#sweep tbody tr")).isEqualTo(15);
            assertThat(page.count("#sweep polyline")).isEqualTo(5 * 3);
            page.checkLayoutAndAccessibility("sweep");
        }
    }

    private static void tryABoardByKeyboard(Browser page) {
        page.click("nav a[href='#/try']");
        page.click(".solve");
        page.awaitText(".answer", "5 regions");
        assertThat(page.boardMarks("#board"))
                .as("the corners are one region, across both joined edges")
                .matches("1.{7}1.*1.{7}1");
        page.type("#kind", "l");
        page.type("#rows", Keys.BACK_SPACE, Keys.DELETE, "5", Keys.TAB, "5");
        page.click("#clear");
        page.type("#tool", Keys.TAB);
        page.press(Keys.SPACE, Keys.TAB, Keys.ENTER);
        page.awaitText(".answer", "unsolvable");
        assertThat(page.boardMarks("#board")).startsWith("×").hasSize(25);
        page.type("#tool", Keys.TAB);
        page.press(Keys.ARROW_RIGHT, Keys.SPACE, Keys.ARROW_LEFT, Keys.ARROW_DOWN, Keys.SPACE, Keys.TAB, Keys.ENTER);
        page.awaitText(".answer", "1 press");
        assertThat(page.boardMarks("#board")).isEqualTo("●" + ".".repeat(24));
    }

    @Test
    void theBoardEditorFollowsItsControlsAndMakesNoBatch() throws Exception {
        try (Browser page = open(Browser.chromium(sandbox), null)) {
            tryABoardByKeyboard(page);
            page.click("nav a[href='openapi.json']");
            page.driver.navigate().back();
            page.click(".solve");
            page.awaitText(".answer", "1 press");
            assertThat(page.find("#kind").getDomProperty("value")
                            + page.find("#cols").getDomProperty("value"))
                    .isEqualTo("lights-out5");

            page.click("#clear");
            page.choose("#states", "3");
            page.choose("#pattern", "knight");
            page.choose("#wrap", "horizontal");
            page.choose("#tool", "hole");
            page.click("#board > :nth-child(8)");
            page.choose("#tool", "play");
            page.click("#board > :first-child");
            page.click(".solve");
            page.awaitText(".answer", "2 presses, the fewest");
            assertThat(page.boardMarks("#board"))
                    .as("the page and the solver agree on what a press changes")
                    .startsWith("1●2000000.1");
            page.checkLayoutAndAccessibility("rules");
            page.click("#board > :first-child");
            page.click("#board > :first-child");
            page.awaitText(".answer", "Solved in 3 presses");

            page.choose("#kind", "donut");
            page.choose("#wrap", "both");
            page.type("#rows", Keys.chord(Keys.CONTROL, "a"), "16", Keys.TAB, "16");
            page.click("#board > :last-child");
            assertThat(page.driver.switchTo().activeElement().getAccessibleName())
                    .isEqualTo("Row 16, column 16, blocked");
            page.click("#clear");
            page.driver.executeScript(
                    "document.querySelectorAll('#board > *').forEach((cell, at) => (at + (at >> 4)) % 2 && cell.click())");
            page.click(".solve");
            page.awaitText(".answer", "128 regions");
            page.checkLayoutAndAccessibility("try");
            assertThat(batches().list(BatchListQuery.ALL)).isEmpty();
        }
    }

    @Test
    void submittingAndTheBoardEditorWorkInFirefox() throws Exception {
        startWorker(1);
        try (Browser page = open(Browser.firefox(), null)) {
            page.type("#text", PLUS_BOARD);
            page.click("#submit");
            page.awaitText("#selected-result", "1 press", "Board, 3×3");
            tryABoardByKeyboard(page);
        }
    }
}
