package io.puzzleq.ingest.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.kafka.time.ManualTimeSource;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnerTokensTest {
    private static final String OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    private final ManualTimeSource time = new ManualTimeSource();

    @TempDir
    private Path folder;

    private Path save(String text, Charset charset) throws IOException {
        return Files.writeString(folder.resolve("tokens"), text, charset);
    }

    @Test
    void aFileAsPeopleSaveItGivesTheSameOwner() throws IOException {
        for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE)) {
            String text = "\uFEFF# teams\r\n\r\n  games\t" + OF_ABC.toUpperCase(Locale.ROOT) + "\u00A0 # since May\r\n";
            OwnerTokens tokens = new OwnerTokens(save(text, charset), time);
            assertThat(tokens.ownerOf("abc")).isEqualTo("games");
            assertThat(tokens.ownerOf(OF_ABC)).isNull();
        }
    }

    @Test
    void theHashOfAnUnsetVariableLetsNobodyIn() throws IOException {
        assertThat(new OwnerTokens(save("games " + OwnerTokens.hash(""), UTF_8), time).ownerOf(""))
                .isNull();
    }

    @Test
    void aBrokenOrMissingFileShutsEveryoneOutUntilItIsMended() throws IOException {
        String good = "games " + OF_ABC + "\n";
        Path file = save(good, UTF_8);
        OwnerTokens tokens = new OwnerTokens(file, time);
        for (String broken :
                List.of("labs", "labs abc", "a.b " + "0".repeat(64), "labs " + OF_ABC, "(admin) " + "0".repeat(64))) {
            save(good + broken, UTF_8);
            assertThatThrownBy(() -> new OwnerTokens(file, time)).hasMessageContaining("tokens:2");
            assertThat(ownerAfterASecond(tokens)).isNull();
            save(good, UTF_8);
            assertThat(ownerAfterASecond(tokens)).isEqualTo("games");
        }
        Files.delete(file);
        assertThat(ownerAfterASecond(tokens)).isNull();
    }

    private String ownerAfterASecond(OwnerTokens tokens) {
        time.advance(Duration.ofSeconds(1));
        return tokens.ownerOf("abc");
    }
}
