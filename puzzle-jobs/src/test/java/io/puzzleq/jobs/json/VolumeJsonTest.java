package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.sample.JobGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumeJsonTest {
    private static JsonNode json(String text) throws IOException {
        return JobFixture.MAPPER.readTree(text.replace('\'', '"'));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
    [['011','001'],['100','110']] => 011/001//100/110
    ['011|001','100\\n110'] => 011/001//100/110
    [[[0,1,1],[0,0,1]],[[true,false,false],[1.0,1,0]]] => 011/001//100/110
    [['.##','..#'],{'rows':2,'cols':3,'bits':'gMA='}] => 011/001//100/110
    [{'rows':2,'cols':3,'bits':'YCA='},'1 0 0|1 1 0'] => 011/001//100/110
    {'bits':'YCCAwA==','cols':3,'rows':2,'layers':2} => 011/001//100/110
    [['0','1','1'],['1','0','0']] => 0/1/1//1/0/0
    ['011','100'] => 011//100
    [[[1]]] => 1
    """)
    void everyFormOfALayerWithTheKindBeforeOrAfter(String grid, String cells) {
        for (String job : List.of("{'kind':'volume','grid':" + grid + "}", "{'grid':" + grid + ",'kind':'volume'}")) {
            Job read = (Job) JobDecoder.STRICT.decode(job.replace('\'', '"').getBytes(UTF_8), line -> "");
            assertThat(read.puzzle().board().layers().toString().replace('\n', '/'))
                    .isEqualTo(cells);
            for (boolean packed : new boolean[] {true, false}) {
                assertThat(JobDecoder.STRICT.decode(new JobEncoder().encode(read, packed), line -> ""))
                        .isEqualTo(read);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
    'kind':'volume','grid':[[0,1],[1,0]] => this one has no layers
    'kind':'volume','grid':{'rows':1,'cols':1,'bits':'AA=='} => this one has no layers
    'kind':'volume','grid':[] => no cells
    'kind':'volume','grid':[['01','10'],['01']] => layer 2 is 1x2, layer 1 is 2x2
    'kind':'volume','grid':[['01','10'],['01','1']] => layer 2: row 2 has 1 cell
    'kind':'volume','grid':[['01'],['02']] => layer 2: row 1, cell 2 is '2'
    'kind':'volume','grid':{'layers':2,'rows':1,'cols':1,'bits':'AA=='} => 2 layers of 1 rows of 1 cells take 2
    'kind':'volume','grid':{'layers':585,'rows':585,'cols':585} => 200,000,000 cells
    'kind':'volume','grid':{'layers':1e18,'rows':1e4,'cols':1e4} => 1,000,000 cells on a side
    'kind':'volume','grid':{'layers':3000,'rows':3000,'cols':2} => 4,194,304 rows
    'kind':'volume','grid':['0'],'connectivity':8 => connectivity is 6, 18 or 26
    'wrap':'both','kind':'volume','grid':['0'] => wrap is all, none, or some of
    'wrap':['depth','up'],'kind':'volume','grid':['0'] => not an array of 'depth,up'
    'wrap':['depth',[1]],'kind':'volume','grid':['0'] => not an array
    'wrap':['vertical'],'kind':'donut','grid':['0'] => wrap is both
    'kind':'donut','grid':[['01'],['10']] => the kind for that is volume
    'kind':'lights-out','grid':'0','goal':[['01']] => has no layers
    'kind':'donut','random':{'size':'2x2x2'} => size is rows and columns
    'kind':'volume','random':{'size':'2x2'} => size is layers, rows and columns
    'kind':'volume','random':{'size':2},'regions':1 => a sample has no list of regions
    """)
    void aBadJobNamesItsCause(String fields, String cause) throws Exception {
        JsonNode result = JobFixture.result("{" + fields + ",'id':7}");
        assertThat(result.at("/error/message").asText()).contains(cause);
        assertThat(result.path("id").asInt()).isEqualTo(7);
    }

    /** The volume has a column through all layers, and a region that crosses two wrapped edges. */
    @Test
    void aResultHasEachAxisUnderItsOwnName() throws Exception {
        JsonNode result = JobFixture.result(
                "{'kind':'volume','open':1,'detail':true,'labels':true,'regions':9,'wrap':['depth','horizontal'],"
                        + "'grid':['10001|00000|00100','00000|00000|00100','10000|00000|00100']}");
        assertThat(result).isEqualTo(json("""
    {'v':1,'index':0,'kind':'volume','status':'ok','answer':2,'largest':3,'sizes':[[3,2]],
     'windsHorizontally':false,'windsVertically':false,'windsInDepth':true,'spansVertically':false,
     'shape':[3,3,5],'openCells':6,'porosity':0.13333333333333333,
     'connectedHorizontally':0,'connectedVertically':0,'connectedInDepth':3,'windingRank':1,
     'regions':[
      {'label':1,'size':3,'box':{'layer':{'start':2,'extent':2},'row':{'start':0,'extent':1},'col':{'start':4,'extent':2}},
       'centroid':{'layer':2.6666666666666665,'row':0.0,'col':4.666666666666667},
       'windsHorizontally':false,'windsVertically':false,'windsInDepth':false,'spansVertically':false},
      {'label':2,'size':3,'box':{'row':{'start':2,'extent':1},'col':{'start':2,'extent':1}},'centroid':{'row':2.0,'col':2.0},
       'windsHorizontally':false,'windsVertically':false,'windsInDepth':true,'spansVertically':false}],
     'labels':[[[1,0,0,0,1],[0,0,0,0,0],[0,0,2,0,0]],[[0,0,0,0,0],[0,0,0,0,0],[0,0,2,0,0]],[[1,0,0,0,0],[0,0,0,0,0],[0,0,2,0,0]]]}
    """));
    }

    @Test
    void aWrapIsWrittenOneWayHoweverItWasGiven() {
        Map.of(
                        "['Depth','horizontal','depth']",
                        ",'wrap':['horizontal','depth']}",
                        "[]",
                        ",'wrap':'none'}",
                        "['depth','vertical','horizontal']",
                        "'bits':'AA=='}}")
                .forEach((given, written) -> {
                    byte[] job = ("{'kind':'volume','grid':['0'],'wrap':" + given + "}")
                            .replace('\'', '"')
                            .getBytes(UTF_8);
                    assertThat(new String(
                                    new JobEncoder().encode((Job) JobDecoder.STRICT.decode(job, line -> ""), true),
                                    UTF_8))
                            .endsWith(written.replace('\'', '"'));
                });
    }

    @ParameterizedTest
    @CsvSource({"volume, 3x4x5, horizontal", "volume, 4, none", "donut, 5x6, vertical"})
    void aSampleCountsWhatItsBoardsShowOneByOne(String kind, String size, String wrap) throws Exception {
        ReadOptions options = JobFixture.options(Map.of("kind", kind, "detail", "true", "wrap", wrap));
        Kind jobKind = options.defaults().kind();
        JobGenerator boards = new JobGenerator(jobKind, jobKind.parseSize(size), 5, 0.55, FieldValues.DEFAULTS);
        Map<String, Integer> counts = new TreeMap<>();
        for (int i = 0; i < 40; i++) {
            JsonNode one = JobFixture.result(new String(new JobEncoder().encode(boards.next(), true), UTF_8), options);
            one.properties().stream()
                    .filter(field -> field.getValue().isBoolean())
                    .forEach(field ->
                            counts.merge(field.getKey(), field.getValue().asInt(), Integer::sum));
        }
        JsonNode summary = JobFixture.result(
                        "{\"random\":{\"size\":\"" + size + "\",\"seed\":5,\"density\":0.55,\"count\":40}}", options)
                .get("summary");
        assertThat(counts)
                .containsKey("spans" + (kind.equals("donut") ? "Horizontally" : "InDepth"))
                .allSatisfy(
                        (name, count) -> assertThat(summary.get(name).asInt()).isEqualTo(count));
    }
}
