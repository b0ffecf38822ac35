package io.puzzleq.e2e;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutGame;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.SearchLimits;
import io.puzzleq.solver.SearchMonitor;
import io.puzzleq.solver.SearchProgress;
import io.puzzleq.solver.Wrap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules that keep the tree easy to find one's way in. */
class ArchitectureTest {
    private static final int MAX_FILES_IN_A_PACKAGE = 25;
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.puzzleq");

    /** The solver's internals may use the exported value types, which can't move to another package. */
    @Test
    void noPackagesDependOnEachOtherInACircle() {
        assertThat(PRODUCT).hasSizeGreaterThan(400);
        slices().matching("io.puzzleq.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(
                        resideInAPackage("io.puzzleq.solver.internal.."),
                        belongToAnyOf(
                                LightsOutGame.Outcome.class,
                                Grid.class,
                                Wrap.class,
                                SearchLimits.class,
                                SearchMonitor.class,
                                SearchProgress.class,
                                SearchCost.class))
                .check(PRODUCT);
    }

    @Test
    void exceptionsAreNamedSo() {
        classes()
                .that()
                .areAssignableTo(Exception.class)
                .should()
                .haveSimpleNameEndingWith("Exception")
                .check(PRODUCT);
    }

    @Test
    void noPackageIsCrowded() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(".."))) {
            Map<Path, Long> sizes = files.filter(file ->
                            file.toString().endsWith(".java") && file.getName(2).endsWith("src"))
                    .collect(Collectors.groupingBy(Path::getParent, Collectors.counting()));

            assertThat(sizes)
                    .hasSizeGreaterThan(50)
                    .allSatisfy((folder, size) ->
                            assertThat(size).as("the files in %s", folder).isLessThanOrEqualTo(MAX_FILES_IN_A_PACKAGE));
        }
    }
}
