// A scenario file, read and checked. docs/engineer/scenarios.md describes the format.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "physics/world/model.hpp"
#include "physics/world/weather.hpp"

namespace berm {

class JsonValue;
struct Exercise;
struct Georeference;
struct Sources;

inline constexpr double kLongestDuration = 86400;  // s

// From `time` on, the lever or switch stands at `position`.
struct LeverMove {
    double time = 0;        // s
    std::size_t lever = 0;  // among MachineModel::levers
    double position = 0;    // -1..1, or a gear's number

    void (*setSwitch)(Switches& switches, double position) = nullptr;  // if it moves a switch, and no lever
};

// A block of the site's samples.
struct SampleWindow {
    int firstColumn = 0, firstRow = 0;
    int columns = 0, rows = 0;
};

struct Scenario {
    std::filesystem::path file;
    std::filesystem::path groundFile;  // empty for flat ground
    std::shared_ptr<const Model> model;
    std::optional<double> duration;               // s
    SampleWindow window;                          // the part of the terrain that a run writes
    std::vector<std::vector<LeverMove>> scripts;  // one for each machine, in order of time
    std::vector<std::string> notes;               // for the user, on what is allowed but may not be meant
    Weather weather;
    std::shared_ptr<const Georeference> georeference;  // of the ground's file; null for flat ground
    std::shared_ptr<const Exercise> exercise;          // null in a free scenario
    std::shared_ptr<const Sources> sources;  // every file that it was read from; null if it was put together in code
};

// Takes a file's path, or a shipped scenario's name such as "demo". Throws an InputError.
Scenario loadScenario(const std::string& nameOrPath);

// The file that loadScenario would read.
std::filesystem::path findScenario(const std::string& nameOrPath);

// Paths inside it are relative to `top.file()`.
Scenario readScenario(const JsonValue& top);

}  // namespace berm
