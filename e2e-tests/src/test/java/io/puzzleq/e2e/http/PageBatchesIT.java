package io.puzzleq.e2e.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.ingest.http.OwnerTokens;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Tests what the page says of a batch as it waits, runs and ends, and whom it shows the batch to. */
@Tag("faults")
class PageBatchesIT extends PageFixture {
    @Test
    void aSearchIsShownAsItWaitsRunsAndIsCancelled() throws Exception {
        openPage();
        page.type(
                "#files",
                sandbox.write("hard.jsonl", PlainKafka.slowJob(3_600_000).repeat(2)));
        page.choose("#priority", "high");
        page.type("#batch-id", "search", Keys.ENTER);
        page.click("[data-batch=search] .name");
        page.click("#unanswered a");
        page.awaitText(".single-batch", "high priority", "Waiting: no worker");
        page.awaitText("#unanswered", "Job 0: waiting for a worker", "Job 1: waiting for a worker");
        page.awaitText("#selected-result", "waiting for a worker", "Board, ");

        sandbox.worker("--threads", "1");
        page.click("nav a[href='#/workers']");
        page.click("#workers a");
        page.awaitText("#selected-result", "running", "the best found has", "are needed", "Board, ");
        page.awaitText("#unanswered", "the best found has", "waiting for a worker");
        page.checkLayoutAndAccessibility("running");
        page.click(".cancel");
        page.awaitText("#selected-result", "cancelled: the best found has", "Press the cells");
        page.awaitText("#results", "cancelled: the best found has");
    }

    @Test
    void statisticsCoverTheWholeBatchWhichCanBeFoundByName() throws Exception {
        sandbox.worker();
        openPage();
        submit("other", PlainKafka.QUICK_JOB);
        String board = "{\"id\":\"%s\",\"kind\":\"lights-out\",\"grid\":\"%s\"}\n";
        page.type(
                "#files",
                sandbox.write(
                        "Tuesday.jsonl",
                        board.formatted("0", "11").repeat(14_999)
                                + board.formatted("Grüße", "10").repeat(5000)
                                + PlainKafka.slowJob(600).replace("{", "{\"id\":\"<i>hard</i>\",")));
        page.type("#batch-id", "levels", Keys.ENTER);
        page.awaitText("[data-batch=levels]", "done", "took ");
        page.type("#search", "tues", Keys.ENTER);
        page.awaitNoText("#batches", "other");
        page.click("[data-batch=levels] .name");
        page.awaitText(
                "#statistics",
                "Of 20,000 results",
                "5,000 unsolvable (25 %)",
                "1 unproven (0.005 %)",
                "Answers of lights-out",
                "Job 19999, with the id <i>hard</i>: ");
        page.awaitText("#rows-in-view", "Rows 1 to 50 of 20,000");
        page.click("#results td");
        page.awaitText("#selected-result", "1 press");
        assertThat(page.find("#selected-result h2").getText()).isEqualTo("Job 0");
        page.checkLayoutAndAccessibility("statistics");
        page.click("#statistics a[href$='only=unsolvable']");
        page.awaitText("#rows-in-view", "Rows 1 to 50 of 5,000");
        page.click("#next");
        page.awaitText("#rows-in-view", "Rows 51 to 100 of 5,000");

        page.click(".csv");
        String url = page.driver.getCurrentUrl().replaceFirst("#.*", "v1/batches/levels/results?output=csv");
        assertThat(downloaded("levels.csv"))
                .contains("Grüße")
                .isEqualTo("\uFEFF" + PlainKafka.get(url).body());
    }

    private void signIn(String token, String name) {
        page.awaitText("#token-form", "needs its token");
        page.type("#token", token, Keys.ENTER);
        page.awaitText("#caller", "Signed in as " + name);
    }

    @Test
    void nothingOfOneOwnerStaysForTheNext() throws Exception {
        String tokens =
                sandbox.write("tokens", "physics " + OwnerTokens.hash("p") + "\ngames " + OwnerTokens.hash("g"));
        sandbox.env("PUZZLEQ_TOKENS_FILE", tokens).env("PUZZLEQ_TOKEN", "root");
        openPage();
        signIn("p", "physics");
        page.type("#files", sandbox.write("unpublished.jsonl", PlainKafka.QUICK_JOB));
        page.type("#batch-id", "unpublished", Keys.ENTER);
        page.awaitText("#uploads", "1 job submitted");
        page.type("#text", "an unpublished draft");
        page.click("[data-batch=unpublished] .name");
        page.awaitText("#results", "waiting");
        page.checkLayoutAndAccessibility("owner");
        page.click(".sign-out");

        signIn("g", "games");
        page.awaitText("main", "None yet");
        assertThat(page.driver.executeScript(
                                "return document.documentElement.outerHTML + location + JSON.stringify({...sessionStorage, ...localStorage})")
                        + page.find("#text").getDomProperty("value"))
                .doesNotContain("unpublished", "physics");
        page.click(".sign-out");

        signIn("root", "the admin");
        page.awaitText("[data-batch=unpublished]", "by physics");
    }
}
