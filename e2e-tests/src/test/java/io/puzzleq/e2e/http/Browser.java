package io.puzzleq.e2e.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.puzzleq.harness.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Drives a headless browser for the tests. Elements are named by CSS selectors. */
final class Browser implements AutoCloseable {
    final RemoteWebDriver driver;

    private Browser(RemoteWebDriver driver) {
        this.driver = driver;
    }

    /** Skips the test if none of the names is on PATH, or fails it with -Dpuzzleq.browser=required. */
    private static File findExecutable(String... names) {
        Optional<File> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(dir -> Stream.of(names).map(name -> new File(dir, name)))
                .filter(File::canExecute)
                .findFirst();
        if (found.isEmpty()) {
            assertThat(System.getProperty("puzzleq.browser"))
                    .as(names[0] + " is not on PATH")
                    .isNotEqualTo("required");
            System.out.println("A test of the page is left out, because " + names[0] + " is not on PATH");
            Assumptions.abort();
        }
        return found.orElseThrow();
    }

    static Browser chromium(Sandbox sandbox) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(findExecutable("chromium", "chromium-browser", "google-chrome"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1200,1000",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--user-data-dir=" + sandbox.path("profile"));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setExperimentalOption(
                "prefs",
                Map.of(
                        "download.default_directory",
                        sandbox.path("downloads").toString(),
                        "profile.default_content_setting_values.automatic_downloads",
                        1));
        return new Browser(new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(findExecutable("chromedriver"))
                        .build(),
                options));
    }

    static Browser firefox() {
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(findExecutable("firefox-esr", "firefox").toPath())
                .addArguments("-headless")
                // All traffic except loopback goes to a proxy that doesn't exist, so none leaves the machine.
                .addPreference("network.proxy.type", 1)
                .addPreference("network.proxy.socks", "127.0.0.1")
                .addPreference("network.proxy.socks_port", 9)
                .addPreference("network.proxy.socks5_remote_dns", true);
        return new Browser(new FirefoxDriver(
                new GeckoDriverService.Builder()
                        .usingDriverExecutable(findExecutable("geckodriver"))
                        .build(),
                options));
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(60))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .ignoreExceptions()
                .untilAsserted(assertion);
    }

    WebElement find(String css) {
        eventually(() ->
                assertThat(driver.findElements(By.cssSelector(css))).as(css).isNotEmpty());
        return driver.findElement(By.cssSelector(css));
    }

    int count(String css) {
        return driver.findElements(By.cssSelector(css)).size();
    }

    void click(String css) {
        eventually(() -> driver.findElement(By.cssSelector(css)).click());
    }

    void type(String css, CharSequence... keys) {
        find(css).sendKeys(keys);
    }

    void choose(String css, String value) {
        click(css + " option[value='" + value + "']");
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Waits until the element has all the texts. Numbers must match whole, so "15 regions" is not "5 regions". */
    void awaitText(String css, String... texts) {
        String outsideANumber = "(?!(?<=\\d)[,.]?\\d|(?<=\\d[,.])\\d)";
        eventually(() -> {
            String shown = driver.findElement(By.cssSelector(css)).getText();
            for (String text : texts) {
                assertThat(shown).containsPattern(outsideANumber + Pattern.quote(text) + outsideANumber);
            }
        });
    }

    void awaitNoText(String css, String text) {
        eventually(() ->
                assertThat(driver.findElement(By.cssSelector(css)).getText()).doesNotContain(text));
    }

    /** Returns a board's marks in reading order, with a dot for a cell that has none. */
    String boardMarks(String css) {
        find(css + " > *");
        return (String) driver.executeScript(
                "return [...document.querySelector(arguments[0]).children].map(c => c.textContent || '.').join('')",
                css);
    }

    String focusedText() {
        return driver.switchTo().activeElement().getText();
    }

    void devTools(String command, Map<String, Object> parameters) {
        ((ChromeDriver) driver).executeCdpCommand(command, parameters);
    }

    /**
     * Checks that nothing overflows and that axe finds no accessibility violation, at the width of a phone in dark mode
     * and of a desktop in light mode. Saves screenshots in target.
     */
    void checkLayoutAndAccessibility(String name) throws IOException {
        driver.executeScript(IOUtils.resourceToString("/axe.min.js", UTF_8));
        for (boolean phone : new boolean[] {true, false}) {
            int width = phone ? 360 : 1200;
            devTools(
                    "Emulation.setDeviceMetricsOverride",
                    Map.of("width", width, "height", phone ? 1300 : 860, "deviceScaleFactor", 1, "mobile", false));
            devTools(
                    "Emulation.setEmulatedMedia",
                    Map.of(
                            "features",
                            List.of(Map.of("name", "prefers-color-scheme", "value", phone ? "dark" : "light"))));
            driver.executeScript("scrollTo(0, 0)");
            Files.write(
                    Path.of("target", "page-" + name + (phone ? "-phone" : "") + ".png"),
                    driver.getScreenshotAs(OutputType.BYTES));
            assertThat((Long) driver.executeScript("return document.documentElement.scrollWidth"))
                    .as(name)
                    .isLessThanOrEqualTo(width);
            assertThat((List<?>) driver.executeScript("""
                    return [...document.querySelectorAll('.board > *')].filter((cell) => {
                      const text = document.createRange();
                      text.selectNodeContents(cell);
                      return text.getBoundingClientRect().width > cell.getBoundingClientRect().width;
                    }).map((cell) => cell.textContent)"""))
                    .as("marks that are wider than their cells")
                    .isEmpty();
            assertThat((List<?>) driver.executeScript("""
                    return [...document.querySelectorAll(arguments[0])]
                      .filter((each) => each.checkVisibility() && each.getBoundingClientRect().height < 40)
                      .map((each) => each.outerHTML)""", phone ? "nav a, .pages a, select, .row > button" : "none"))
                    .as("controls that are too small to tap")
                    .isEmpty();
            assertThat((List<?>) driver.executeScript("""
                    return [...document.querySelectorAll('.row')].flatMap((row) => {
                      const labels = [...row.querySelectorAll(':scope > label:has(select, input:not([type=checkbox], [type=file]))')];
                      const boxes = labels.filter((each) => each.checkVisibility()).map((each) => each.getBoundingClientRect());
                      const isUneven = boxes.some((a) => boxes.some((b) => a.top + 1 < b.top && b.top < a.bottom - 1));
                      return isUneven ? [row.textContent] : [];
                    })"""))
                    .as("rows whose labels don't line up")
                    .isEmpty();
            assertThat(
                            (List<?>)
                                    driver.executeAsyncScript(
                                            "axe.run({resultTypes: ['violations']}).then((r) => arguments[0](r.violations.map((v) => v.id + ': ' + v.nodes[0].html)))"))
                    .as(name)
                    .isEmpty();
        }
    }

    @Override
    public void close() {
        driver.quit();
    }
}
