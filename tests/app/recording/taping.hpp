// A short exercise, worked and recorded step by step.
#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "app/operator/operator.hpp"
#include "app/recording/contents.hpp"
#include "app/recording/recorder.hpp"
#include "app/recording/replay.hpp"
#include "app/recording/take_over.hpp"
#include "app/scenario/json_reader.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {

inline const std::string kYard = R"({"format": 1, "name": "Yard", "particle_budget": 250,
  "soils": {"earth": {"density": 1700, "friction_deg": 34, "cohesion": 6000, "dilatancy_deg": 8,
                      "youngs_modulus": 1e7, "swell": 0.2, "compression_index": 0.1}},
  "terrain": {"size": [30, 24], "cell": 0.2, "depth": 5, "soil": "earth"},
  "machines": [{"model": "excavator", "at": [14, 12]}],
  "worksite": {"people": [{"route": [[2, 2], [28, 2]]}], "cones": [[3, 20]]},
  "exercise": {"summary": "Dig.", "briefing": ["Dig."], "stop_on_fail": false,
               "steps": [{"do": "wait", "prompt": "Dig a bucket.", "seconds": 4,
                          "markers": [{"kind": "ring", "at": [20, 12], "radius": 2, "label": "Here"}]},
                         {"do": "wait", "prompt": "Go on digging.", "seconds": 600}]}})";

inline Scenario yard() {
    return readScenario(JsonValue::parse(kYard, "yard.json"));
}

// The demo operator digs as in a free scenario, whatever the exercise asks.
struct Taping {
    Taping(const Scenario& scenario, RecorderOptions options)
        : world(scenario.model, 1), driver(makeDemoOperator(*scenario.model)) {
        if (scenario.exercise) attempt = std::make_unique<Attempt>(scenario.exercise, world);
        recorder = std::make_unique<Recorder>(std::move(options), scenario, world, attempt.get());
        controls = rec::startingControls(*scenario.model);
    }

    Taping(const TakeOver& from, RecorderOptions options)
        : world(*from.checkpoint, 1),
          driver(makeDemoOperator(world.model())),
          attempt(std::make_unique<Attempt>(*from.attempt)),
          recorder(std::make_unique<Recorder>(std::move(options), from, world)),
          controls(from.controls) {}

    void step() {
        world.step(controls);
        if (attempt) attempt->observe(world);
        recorder->step(world, controls, attempt.get());
        controls.hazards.clear();
    }

    void workUntil(double time, const std::function<void()>& afterEach = {}) {
        while (world.readings().time() < time - kStep / 2) {
            driver->work(world, controls);
            controls.switches[0].belt = belted;
            step();
            if (afterEach) afterEach();
        }
    }

    void finish() { recorder->finish(world, attempt ? std::optional(attempt->score(world)) : std::nullopt); }

    World world;
    std::unique_ptr<Operator> driver;
    std::unique_ptr<Attempt> attempt;
    std::unique_ptr<Recorder> recorder;
    Controls controls;
    bool belted = true;
};

// The belt comes off at 13 s.
inline std::shared_ptr<const Recording> carelessDig(const std::filesystem::path& file, double seconds) {
    Taping taping(yard(), {.file = file, .header = {.trainee = "Trainee 1", .mode = "practice"}});
    taping.workUntil(std::min(6.0, seconds));
    taping.recorder->note({.kind = Event::Kind::comment, .text = "Keep the teeth level."});
    taping.workUntil(std::min(13.0, seconds));
    taping.belted = false;
    taping.workUntil(seconds);
    taping.finish();
    return Recording::open(file);
}

// A recording's bytes with the contents of some chunks changed, and every checksum right.
inline std::string repacked(const Recording& recording,
                            const std::function<void(const rec::Chunk&, std::string&)>& change) {
    rec::ChunkPacker packer;
    std::string bytes = rec::fileStart();
    for (const rec::Chunk& chunk : recording.contents->chunks) {
        std::string contents = chunk.unpack();
        change(chunk, contents);
        bytes += packer.pack(chunk.tag, chunk.step, contents);
    }
    return bytes;
}

// To simulate it again is then like doing so under a later physics.
inline std::string inOtherSoil(const Recording& recording) {
    return repacked(recording, [](const rec::Chunk& chunk, std::string& contents) {
        if (chunk.tag == rec::kFile && contents.find("yard.json") == 1) contents = replaced(contents, "6000", "9000");
    });
}

}  // namespace berm
