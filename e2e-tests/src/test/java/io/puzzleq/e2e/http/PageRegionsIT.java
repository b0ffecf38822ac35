package io.puzzleq.e2e.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.ingest.status.BatchListQuery;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** Tests the upload of scans on the page, and the view of their regions. */
@Tag("faults")
class PageRegionsIT extends PageFixture {
    private String focusedId() {
        return page.driver.switchTo().activeElement().getDomAttribute("id");
    }

    private void awaitPointedTo(String id) {
        page.find("#" + id + "[aria-invalid=true]");
        assertThat(page.find("#uploads").getText()).doesNotContainPattern("--\\w|\\?\\w");
    }

    private String colourOf(String cell) {
        return page.find("#picture .board > " + cell).getCssValue("background-color");
    }

    @Test
    void theFormPointsToWhatAScanNeedsAndItsRegionsCanBeExplored() throws Exception {
        sandbox.worker();
        openPage();
        assertThat(page.find("#option-cells").isDisplayed()).isFalse();
        page.type("#files", sandbox.write("rock.raw", "U\0\0\0\0U" + "U\0\0\0\0\0" + "UU\0\0\0\1"));
        page.choose("#upload-kind", "volume");
        assertThat(page.find("#option-timeLimitMs").isDisplayed()).isFalse();
        page.type("#batch-id", "rock", Keys.ENTER);
        awaitPointedTo("option-size");
        page.type("#option-size", "3 x 2 x 3", Keys.ENTER);
        awaitPointedTo("option-cells");
        page.awaitText("#option-reason", "Open cells", "85");
        assertThat(focusedId()).isEqualTo("option-cells");
        page.checkLayoutAndAccessibility("scan-form");
        page.choose("#option-cells", "phase");
        page.type("#option-value", "85", Keys.ENTER);
        awaitPointedTo("option-wrap");
        page.choose("#option-wrap", "depth");
        page.click("#submit");
        page.click("[data-batch=rock] .name");
        page.awaitText("#results", "2 regions, largest 4, winding in depth");
        page.click("#results td");
        page.awaitText(
                "#selected-result",
                "The porosity is 27.8 %",
                "The connected porosity in depth is 22.2 %",
                "no region reaches from the left side to the right",
                "Layer 1 of 3",
                "the last layer and the first");
        assertThat(page.boardMarks("#picture .board")).isEqualTo("1....2");
        String colour = colourOf(":first-child");
        page.type("#layer", Keys.END);
        page.awaitText("#picture", "Layer 3 of 3");
        assertThat(page.boardMarks("#picture .board")).isEqualTo("11....");
        assertThat(colourOf(":nth-child(2)")).isEqualTo(colour);

        page.click("#regions tr:last-child button");
        page.awaitText("#picture", "Layer 1 of 3");
        page.awaitText(".picked", "Region 2 is marked. It has 1 cell.");
        assertThat(colourOf(":first-child")).isNotEqualTo(colour);
        page.click("#picture .board > :first-child");
        page.awaitText("#regions tr[aria-current]", "winding in depth");
        page.press(Keys.ARROW_DOWN, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        page.awaitText("#regions tr[aria-current] th", "2");
        page.click("th:nth-child(2) .sort");
        page.awaitText("#regions tr:first-child th", "2");
        page.checkLayoutAndAccessibility("volume");

        page.click("#regions tr[aria-current] button");
        page.choose("#axis", "horizontal");
        page.awaitText("#picture", "Column 1 of 3");
        assertThat(page.boardMarks("#picture .board")).isEqualTo("1.1.1.");
        page.choose("#axis", "vertical");
        page.awaitText("#picture", "Row 1 of 2");
        assertThat(page.boardMarks("#picture .board")).isEqualTo("1..1..11.");
        page.click(".regions-csv");
        assertThat(downloaded("rock-job-0-regions.csv"))
                .startsWith("\uFEFF")
                .contains("size")
                .hasLineCount(3);
    }

    private String slice(String name, int whiteColumn) throws IOException {
        BufferedImage image = new BufferedImage(3, 1, BufferedImage.TYPE_BYTE_GRAY);
        image.setRGB(whiteColumn, 0, -1);
        ImageIO.write(image, "png", sandbox.path(name).toFile());
        return sandbox.path(name).toString();
    }

    @Test
    void slicesMakeOneVolumeInTheOrderOfTheirNumbers() throws Exception {
        sandbox.worker();
        openPage();
        page.type("#files", String.join("\n", slice("s1.png", 0), slice("s10.png", 2), slice("s2.png", 0)));
        page.choose("#upload-kind", "volume");
        page.choose("#option-cells", "open=1");
        page.choose("#option-wrap", "none");
        page.type("#batch-id", "slices", Keys.ENTER);
        page.click("[data-batch=slices] .name");
        page.awaitText("#results", "2 regions");
        page.click("#results td");
        page.awaitText("#picture", "Layer 1 of 3");
        page.choose("#axis", "vertical");
        page.awaitText("#picture", "Row 1 of 1");
        assertThat(page.boardMarks("#picture .board")).isEqualTo("1..1....2");
        assertThat(batches().list(BatchListQuery.ALL)).hasSize(1);
    }

    @Test
    void aLargeVolumeComesOneLayerAtATime() throws Exception {
        Path scan = sandbox.path("large.raw.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(scan))) {
            for (int layer = 0; layer < 512; layer++) {
                byte[] cells = new byte[512 * 512];
                Arrays.fill(cells, 0, 512 * 100, (byte) 1);
                Arrays.fill(cells, 512 * 300, 512 * 400, (byte) (layer % 256 / 128));
                out.write(cells);
            }
        }
        sandbox.env("JAVA_OPTS", "-Xmx512m").worker();
        openPage();
        page.type("#files", scan.toString());
        page.choose("#upload-kind", "volume");
        page.choose("#option-cells", "open=1");
        page.choose("#option-wrap", "none");
        page.type("#option-size", "512x512x512");
        page.type("#batch-id", "large", Keys.ENTER);
        page.click("[data-batch=large] .name");
        page.awaitText("#results", "3 regions");
        page.click("#results td");
        page.awaitText("#picture", "Layer 1 of 512");
        page.type("#layer", Keys.END);
        page.awaitText("#picture", "Layer 512 of 512");
        WebElement canvas = page.find("#picture canvas");
        page.driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", canvas);
        new Actions(page.driver)
                .moveToElement(canvas, 0, canvas.getSize().height / 5)
                .click()
                .perform();
        page.awaitText(".picked", "Region 3 is marked. It has 6,553,600 cells.");
        page.checkLayoutAndAccessibility("large-volume");
        assertThat(
                        (List<?>)
                                page.driver.executeScript(
                                        "return performance.getEntriesByType('resource').filter((each) => each.decodedBodySize > 1e6).map((each) => each.name)"))
                .as("replies that are larger than a layer")
                .isEmpty();
    }

    @Test
    void everyParameterOfAnUploadHasAControl() throws Exception {
        openPage();
        page.find("#files");
        List<String> parameters = new ApiClient(page.driver.getCurrentUrl().replaceFirst("/$", ""))
                .description.at("/paths/~1v1~1batches/post/parameters").findParents("in").stream()
                        .filter(parameter -> parameter.get("in").asText().equals("query"))
                        .map(parameter -> parameter.get("name").asText())
                        .toList();
        assertThat(parameters.stream().filter(name -> page.count("#option-" + name) == 0))
                .as("the parameters whose controls have other names")
                .containsExactlyInAnyOrder("batch", "name", "kind", "priority", "open", "phase", "threshold");
    }
}
