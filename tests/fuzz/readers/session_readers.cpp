// Recordings and the pipe.
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <sstream>

#include "app/batch/json_nodes.hpp"
#include "app/files/input_error.hpp"
#include "app/files/text_file.hpp"
#include "app/pipe/channel.hpp"
#include "app/recording/marks.hpp"
#include "app/recording/playback.hpp"
#include "app/recording/recorder.hpp"
#include "app/recording/replay.hpp"
#include "app/recording/take_over.hpp"
#include "app/run/piped_run.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/training/attempt.hpp"
#include "tests/fuzz/readers/reader.hpp"

namespace berm::fuzz {
namespace {

constexpr const char* kLesson = R"({"format": 1, "terrain": {"size": [16, 12], "cell": 0.25},
  "machines": [{"model": "mini-excavator.json", "at": [8, 6], "controls": [{"t": 0, "boom": 1, "belt": 0}]}],
  "props": [{"barrier": 1, "at": [2, 2]}], "worksite": {"people": [{"route": [[2, 9], [12, 9]]}], "cones": [[3, 4]]},
  "exercise": {"stop_on_fail": false, "steps": [{"do": "wait", "prompt": "Wait.", "seconds": 9,
               "markers": [{"kind": "path", "points": [[1, 1], [5, 5]], "label": "Here"}]}]}})";

// A truck is far quicker to read and to place.
constexpr const char* kHaul = R"({"format": 1, "terrain": {"size": [16, 12], "cell": 0.5},
  "machines": [{"model": "truck.json", "at": [8, 6], "controls": [{"t": 0, "tip": 1, "belt": 0}]}],
  "exercise": {"steps": [{"do": "wait", "prompt": "Wait.", "seconds": 9}]}})";

constexpr const char* kSurveyed = R"({"format": 1, "particle_budget": 50, "design": "design.xml",
  "terrain": {"file": "ground.asc", "cell": 0.25, "photo": "photo.png"},
  "rigs": [{"tool": {"width": 0.6, "profile": [[0, 0], [0.4, 0]]},
            "path": [{"t": 0, "at": [4, 4, 100], "rake_deg": 40}, {"t": 1, "at": [7, 4, 99.9]}]}]})";

std::string recordingOf(const char* text) {
    const Scenario scenario = readScenario(JsonValue::parse(text, "recorded.json"));
    World world(scenario.model, 1);
    const auto attempt = scenario.exercise ? std::make_unique<Attempt>(scenario.exercise, world) : nullptr;
    Recorder recorder({.file = "seed.bermrec", .header = {.trainee = "Trainee 1"}}, scenario, world, attempt.get());
    const std::unique_ptr<Operator> driver = makeOperator(OperatorKind::script, scenario);
    recorder.note({.kind = Event::Kind::soil, .soil = scenario.model->soil});
    recorder.note({.kind = Event::Kind::weather});
    recorder.note({.kind = Event::Kind::comment, .text = "Good."});
    Controls controls;
    for (int step = 0; step < 12; ++step) {
        driver->work(world, controls);
        controls.hazards.assign(attempt && step == 1 ? 1 : 0, {Hazard::Kind::hose, 0, 0});
        world.step(controls);
        if (attempt) attempt->observe(world);
        recorder.step(world, controls, attempt.get());
    }
    recorder.finish(world, attempt ? std::optional(attempt->score(world)) : std::nullopt);
    return readBytes("seed.bermrec", 1);
}

// As `berm check`, the replay screen and `berm replay --out` do.
void readRecording(const std::string& input) {
    const std::shared_ptr<const Recording> recording = Recording::open(written("input.bermrec", input));
    requireJson(describeRecording(*recording, true));
    requireUtf8(describeRecording(*recording, false));
    takeOverStep(*recording, recording->duration());
    if (recording->scenario.model->site->cell < 0.05) return;  // allowed, and slow

    Playback playback(recording);
    for (const std::int64_t step : {recording->steps / 2, recording->steps, std::int64_t{0}}) {
        playback.snapshotAt(step);
        playback.markersAt(step);
    }

    World world(recording->scenario.model, 1);
    std::optional<Attempt> attempt;
    if (recording->scenario.exercise) attempt.emplace(recording->scenario.exercise, world);
    Replay replay(recording);
    while (world.readings().steps < std::min<std::int64_t>(recording->steps, 3)) {
        world.step(replay.prepare(world));
        if (attempt) attempt->observe(world);
        replay.check(world);
    }
}

Texts pipeSeeds() {
    return {
        R"([{"do": "step", "steps": 1, "id": "a", "controls": {"boom": 1, "gear": 1, "station": 0, "lock": false}}])",
        R"([{"do": "step", "machines": {"0": {"swing": -1}}, "hash": true, "things": true, "protocol": 1}])",
        R"([{"do": "reset", "seed": 7, "vary": {"position": 1, "heading_deg": 5, "soil": 0.2}, "score": true}])",
        R"([{"do": "look", "heights": {"columns": 3, "rows": 2, "around": "edge", "axes": "cab"}, "id": 4}])",
        R"([{"do": "look", "heights": {"window": [0, 0, 2, 2], "cell": 1}}, {"do": "quit"}])",
        R"([{"do": "save", "name": "a"}, {"do": "restore", "name": "a"}, {"do": "forget", "name": "a"}])"};
}

// A list gives a line for each item, which lets the JSON mutator work. Anything else is sent as it is.
std::string linesOf(const std::string& input) {
    try {
        const JsonNode list = parseJsonTree(input, "input");
        std::string lines;
        for (const JsonNode& request : list.children) lines += batch::asJson(request) + '\n';
        return list.kind == JsonNode::Kind::list ? lines : input;
    } catch (const InputError&) {
        return input;
    }
}

// A channel takes the standard input and output as they are when it is made.
std::unique_ptr<Channel> channelBetween(const char* requests, const char* answers) {
    const std::array<int, 2> kept{dup(0), dup(1)}, files{open(requests, O_RDONLY), creat(answers, 0600)};
    for (int k = 0; k < 2; ++k) dup2(files.at(k), k);
    auto channel = std::make_unique<Channel>();
    for (int k = 0; k < 2; ++k) {
        dup2(kept.at(k), k);
        close(kept.at(k));
        close(files.at(k));
    }
    return channel;
}

// The run must outlive any request. The first that it refuses is then thrown, as a key of the list.
void readRequests(const std::string& input) {
    static const Scenario scenario = readScenario(JsonValue::parse(kLesson, "lesson.json"));
    written("requests", linesOf(input));
    try {
        runPiped(scenario, {.duration = 2 * kStep, .threads = 1}, *channelBetween("requests", "answers"));
    } catch (const InputError& error) {
        require(false, std::string("the run goes on: ") + error.what());
    }
    std::string refusal;
    std::istringstream answers(readBytes("answers", 1000));
    for (std::string line; std::getline(answers, line);) {
        const JsonNode answer = requireJson(line);
        const JsonNode* error = batch::memberOf(answer, "error");
        if (error != nullptr && refusal.empty())
            refusal = fmt::format("requests:1: [{}].{}", batch::memberOf(answer, "line")->number - 1, error->text);
    }
    if (!refusal.empty()) throw InputError(refusal);
}

}  // namespace

std::vector<Reader> sessionReaders() {
    return {{"recording", Reader::Form::recording,
             [] {
                 return Texts{recordingOf(kLesson), recordingOf(kSurveyed), recordingOf(kHaul)};
             },
             readRecording, "|seat|pause|help|take_over|device_fault|cuda"},
            {"pipe", Reader::Form::json, pipeSeeds, readRequests, "|\n|\r\n|//|\\u0000|\\ud800"}};
}

}  // namespace berm::fuzz
