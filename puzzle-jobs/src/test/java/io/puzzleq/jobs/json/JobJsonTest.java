package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.solver.Grid;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobJsonTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "['011','001']",
                "'011|001'",
                "'011\\r\\n001\\n'",
                "['0 1 1','0,0,1']",
                "['#oO','##o']",
                "['.XX','..x']",
                "['-XX','--X']",
                "['.**','..*']",
                "[[0,1,1],[0,0,1]]",
                "[[0.0,1.0,true],[false,0,1e0]]",
                "{'rows':2,'cols':3,'bits':'YCA='}",
                "{'bits':'fz8','cols':3,'rows':2}"
            })
    void everyFormOfAGridIsTheSameGrid(String grid) {
        Job job = (Job) decode("{'grid':" + grid + ",'kind':'Lights_Out','wrap':null,'v':1}");
        assertThat(job.puzzle().grid()).isEqualTo(Grid.parse("011", "001"));
    }

    private static ParsedJob decode(String json) {
        return JobDecoder.STRICT.decode(ByteBuffer.wrap(json.replace('\'', '"').getBytes(UTF_8)), line -> "here");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            'kind':'donut','grid':['01','0'] => bad-grid => f:1: row 2 has 1 cell, row 1 has 2
            'kind':'donut','grid':[] => bad-grid => no cells
            'kind':'donut','grid':[[0,2]] => bad-grid => row 1, cell 2 is '2', which is not a cell symbol
            'kind':'donut','grid':['0q'] => bad-grid => row 1, cell 2 is 'q'
            'kind':'donut','grid':['#O'] => bad-grid => the letter 'O' (row 1, cell 2)
            'kind':'lights-out','grid':['#O','0#'] => bad-grid => the digit '0' (row 2, cell 1)
            'kind':'lights-out','grid':['01'],'goal':['0','1'] => bad-grid => goal is 2x1
            'kind':'donut','grid':{'rows':2,'cols':9,'bits':'AAAA'} => bad-grid => has 3 bytes
            'kind':'donut','grid':{'rows':1,'cols':1,'bits':'!'} => bad-grid => not base64
            'kind':'donut','grid':{'rows':1e5,'cols':1e5,'bits':''} => too-large => 100,000,000 cells
            'kind':'donut','grid':['0'],'wrapp':'none' => bad-field => unknown field 'wrapp'
            'kind':'donut','grid':['0'],'wrap':null,'wrap':'none' => bad-field => given twice
            'kind':'donut','grid':['0'],'packed':false => bad-field => no field 'packed'
            'kind':'lights-out','grid':['0'],'open':1 => bad-field => no field 'open'
            'kind':'donut','grid':['0'],'connectivity':6 => bad-field => 4 or 8
            'kind':'donut','grid':['0'],'detail':'yes' => bad-field => true or false
            'kind':'lights-out','grid':['0'],'timeLimitMs':0 => bad-field => 1 to 3,600,000
            'kind':'sudoku','grid':['0'] => bad-field => donut, lights-out or volume
            'grid':['0'] => bad-field => --kind
            'kind':'donut' => bad-field => no field 'grid'
            'colour':1,'v':2 => unsupported-version => version 1
            """)
    void aBadJobNamesItsCauseAndStillEchoesWhatFollowsIt(String fields, String code, String message) throws Exception {
        JsonNode result = JobFixture.result("{" + fields + ",'id':7,'meta':{'a':[1]}}");
        assertThat(result.path("status").asText()).isEqualTo("invalid");
        assertThat(result.at("/error/code").asText()).isEqualTo(code);
        assertThat(result.at("/error/message").asText()).startsWith("f:1: ").contains(message);
        assertThat(result.get("id") + " " + result.get("meta")).isEqualTo("7 {\"a\":[1]}");
    }

    @Test
    void idAndMetaAreEchoedToTheDigit() {
        String echo = "'id':123456789012345678901234567890,'meta':{'x':1.10,'y':1E400,'x':'é😀\\n'}";
        Job job = (Job) decode("{" + echo + ",'kind':'donut','grid':'0'}");
        byte[] result = new ResultEncoder().encode(Result.cancelled(job.identity()), "b", 3);
        assertThat(new String(result, UTF_8).replace('"', '\''))
                .isEqualTo("{'v':1,'batch':'b','index':3," + echo + ",'kind':'donut','status':'cancelled'}");
    }

    @Test
    void halfASurrogatePairSurvives() throws Exception {
        assertThat(JobFixture.result("{'id':'a\\ud83d b','kind':'donut','grid':'0'}")
                        .get("id")
                        .asText())
                .isEqualTo("a\ud83d b");
    }

    @Test
    void limitsOnIdMetaNestingAndUnpackedCells() throws Exception {
        String job = "{'kind':'donut','grid':'0',";
        assertThat(JobFixture.result(job + "'id':'" + "😀".repeat(256) + "'}").has("answer"))
                .isTrue();
        assertThat(JobFixture.result(job + "'id':'" + "a".repeat(257) + "'}").toString())
                .contains("256 characters");
        assertThat(JobFixture.result(job + "'meta':'" + "a".repeat(4094) + "'}").has("answer"))
                .isTrue();
        assertThat(JobFixture.result(job + "'meta':'" + "a".repeat(4095) + "'}").toString())
                .contains("too-large", "4 KiB");
        assertThat(JobFixture.result(job + "'meta':" + "[".repeat(31) + "]".repeat(31) + "}")
                        .has("answer"))
                .isTrue();
        assertThat(JobFixture.result(job + "'meta':" + "[".repeat(32) + "]".repeat(32) + "}")
                        .toString())
                .contains("too-large", "32 deep");
        String large = "'grid':{'rows':2049,'cols':2048,'bits':'"
                + Base64.getEncoder().encodeToString(new byte[2049 * 256]) + "'}}";
        assertThat(JobFixture.result("{'kind':'donut','labels':true," + large).toString())
                .contains("too-large", "4,194,304");
        assertThat(JobFixture.result("{'kind':'lights-out'," + large).toString())
                .contains("too-large", "--packed");
        assertThat(JobFixture.result("{'kind':'lights-out','packed':true," + large)
                        .at("/presses/rows")
                        .asInt())
                .isEqualTo(2049);
    }

    @Test
    void labelsAndUnprovenAnswersHaveTheirFields() throws Exception {
        assertThat(JobFixture.result("{'kind':'donut','grid':'010|111|001','wrap':'horizontal','labels':true}")
                        .get("labels"))
                .hasToString("[[1,0,1],[0,0,0],[2,2,0]]");
        JsonNode unproven = JobFixture.result(
                "{'kind':'lights-out','timeLimitMs':1,'grid':'" + ("1".repeat(159) + "|").repeat(159) + "'}");
        assertThat(unproven.get("optimal").asBoolean()).isFalse();
        assertThat(unproven.get("lowerBound").asInt())
                .isBetween(159 * 159 / 5, unproven.get("answer").asInt() - 1);
    }

    @Test
    void everyOptionSurvivesEncodingAndDecoding() {
        for (String json : List.of(
                "{'id':'a','meta':[1],'kind':'donut','grid':'01','wrap':'none','connectivity':8,'open':1,'detail':true,'labels':true}",
                "{'id':-1,'kind':'lights-out','grid':'01','goal':'11','wrap':'vertical','timeLimitMs':5,'packed':true}")) {
            Job job = (Job) decode(json);
            for (boolean packed : new boolean[] {true, false}) {
                assertThat(decode(new String(new JobEncoder().encode(job, packed), UTF_8)))
                        .isEqualTo(job);
            }
        }
    }

    @Test
    void flagsGiveDefaultsOnlyWhereTheyFit() throws Exception {
        ReadOptions flags =
                JobFixture.options(Map.of("kind", "donut", "wrap", "none", "connectivity", "8", "packed", "true"));
        JsonNode lightsOut = JobFixture.result("{'kind':'lights-out','grid':'1'}", flags);

        assertThat(JobFixture.result("{'grid':'010|101'}", flags).get("answer")).hasToString("1");
        assertThat(JobFixture.result("{'grid':'010|101','connectivity':4}", flags)
                        .get("answer"))
                .hasToString("3");
        assertThat(lightsOut.get("answer")).hasToString("1");
        assertThat(lightsOut.at("/presses/bits").asText()).isEqualTo("gA==");
    }

    @Test
    void thirdPartyRecordsKeepTheirFieldsInMeta() throws Exception {
        ReadOptions flags = JobFixture.options(Map.of("kind", "lights-out", "gridField", "board"));
        List<JsonNode> results = List.of(
                JobFixture.result("{'board':'1','id':4,'stars':2.50,'grid':'x'}", flags),
                JobFixture.result("{'board':'1','meta':{'a':1},'b':2}", flags),
                JobFixture.result("{'grid':'1'}", flags));

        assertThat(results)
                .extracting(result ->
                        result.path(result.has("answer") ? "answer" : "status").asText())
                .containsExactly("1", "1", "invalid");
        assertThat(results.get(0).get("meta")).hasToString("{\"stars\":2.5,\"grid\":\"x\"}");
        assertThat(results.get(1).get("meta")).hasToString("{\"a\":1,\"b\":2}");
    }
}
