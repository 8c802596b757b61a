// Today's results have every key and column of the samples, each with a value of the same kind.
#include <set>

#include "app/scenario/json_tree.hpp"
#include "tests/app/formats/samples.hpp"

namespace berm {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

// Such as ".mass.moved: 2", where the number is its kind. A list's items count as one.
void addKeys(const JsonNode& node, const std::string& path, std::set<std::string>& keys) {
    keys.insert(path);
    if (node.kind != JsonNode::Kind::null) keys.insert(path + ": " + std::to_string(static_cast<int>(node.kind)));
    for (const JsonNode& child : node.children)
        addKeys(child, node.kind == JsonNode::Kind::list ? path + "[]" : path + "." + child.key, keys);
}

std::vector<std::string> split(const std::string& text, char mark) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, mark);) parts.push_back(part);
    return parts;
}

std::set<std::string> keysOf(const std::string& text, bool json) {
    std::set<std::string> keys;
    if (json) addKeys(parseJsonTree(text, "the result"), "", keys);
    for (const std::string& name : split(json ? "" : text.substr(0, text.find_first_of("\r\n")), ','))
        keys.insert(name);
    return keys;
}

std::set<std::string> keysLost(const std::string& sample, const std::string& today, bool json = true) {
    std::set<std::string> lost = keysOf(sample, json);
    EXPECT_GT(lost.size(), 2);
    for (const std::string& key : keysOf(today, json)) lost.erase(key);
    return lost;
}

class OutputsOfFormatOne : public FormatOne {
protected:
    // The samples are in `place`, and today's files in "o".
    void expectNothingLost(const std::filesystem::path& place, std::initializer_list<std::string> names) const {
        for (const std::string& name : names) {
            EXPECT_THAT(keysLost(folder.read(place / name), folder.read("o/" + name), name.ends_with(".json")),
                        IsEmpty())
                << name;
        }
    }
};

TEST_F(OutputsOfFormatOne, Run) {
    succeed("run scenario.json --backend cpu --threads 1 --out o");
    expectNothingLost("results/run", {"summary.json", "trace.csv"});
    const auto headOf = [&](const char* file) {
        std::vector<std::string> lines = split(folder.read(file), '\n');
        lines.resize(6);
        return lines;
    };
    EXPECT_EQ(headOf("o/terrain.asc"), headOf("results/run/terrain.asc"));
    EXPECT_THAT(succeed("site info results/run/terrain.asc --json"), HasSubstr(R"("columns": 16)"));
}

TEST_F(OutputsOfFormatOne, RunOnGrainsAndOnTheContinuum) {
    for (const std::string engine : {"dem", "sph"}) {
        succeed("run grains.json --backend cpu --threads 1 --out o --engine " + engine);
        expectNothingLost("results/" + engine, {"summary.json"});
    }
}

TEST_F(OutputsOfFormatOne, ReplayOfAnExercise) {
    succeed("replay data/recordings/*/*.bermrec --duration 0.1 --threads 1 --out o");
    expectNothingLost("results/replay", {"summary.json"});
}

TEST_F(OutputsOfFormatOne, Pipe) {
    const std::vector<std::string> sample = split(folder.read("pipe/answers.jsonl"), '\n');
    const std::vector<std::string> today = split(
        succeed("run exercise.json --operator pipe --backend cpu --threads 1 --out o <pipe/requests.jsonl"), '\n');
    ASSERT_EQ(today.size(), sample.size());
    const auto stepIn = [](const std::string& line) {
        for (const JsonNode& member : parseJsonTree(line, "the answer").children) {
            if (member.key == "step") return member.number;
        }
        return -1.0;
    };
    for (std::size_t k = 0; k < sample.size(); ++k) {
        EXPECT_THAT(keysLost(sample[k], today[k]), IsEmpty()) << "line " << k + 1;
        EXPECT_EQ(stepIn(today[k]), stepIn(sample[k])) << "line " << k + 1;
    }
    expectNothingLost("pipe", {"summary.json"});
}

// A result is of the build that made it, so another build runs the job again, in the same folder.
TEST_F(OutputsOfFormatOne, Batch) {
    shell("cp -r results/batch o");
    EXPECT_THAT(succeed("batch batch.json --jobs 1 --backend cpu --out o"), HasSubstr("3 jobs: 3 done"));
    EXPECT_EQ(shell("ls o/jobs").out, shell("ls results/batch/jobs").out);
    expectNothingLost("results/batch", {"table.json", "table.csv"});
    for (const std::string& job : split(shell("ls o/jobs").out, '\n'))
        expectNothingLost("results/batch", {"jobs/" + job + "/result.json"});
    EXPECT_THAT(folder.read("o/table.json"), HasSubstr(R"("soils.sample-sand.cohesion": 1000)"));
}

TEST_F(OutputsOfFormatOne, Records) {
    succeed("records export trainee-1 --out o");
    succeed("records csv --trainees --out o/trainees.csv");
    expectNothingLost("results/export", {"trainee.json", "scores/attempt-2.json", "attempts.csv", "trainees.csv"});
    EXPECT_THAT(succeed("records import results/export/trainees.csv"), HasSubstr("0 new, 0 changed, 1 already there"));
}

TEST_F(OutputsOfFormatOne, Lab) {
    succeed(
        "lab triaxial --soils soils.json --soil sample-sand --grains 200 --pressures 1e4 --strain 0.06 --threads 1 "
        "--backend cpu --out o");
    expectNothingLost("results/lab", {"triaxial.json", "triaxial.csv"});
}

}  // namespace
}  // namespace berm
