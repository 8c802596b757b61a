// The program's commands. Each returns its exit status, or throws: an InputError exits 2, any other exception 1.
// commands.cpp has checked each option's range and spelling.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/hardware/wishes.hpp"
#include "app/operator/choice.hpp"
#include "render/common/devices.hpp"
#include "render/common/picture.hpp"
#include "render/common/shot.hpp"

namespace berm {

struct RunPlan;

// What `run` and `play` have in common.
struct SimulationOptions {
    std::string scenario = "demo";             // a file, or a shipped scenario's name
    std::optional<OperatorKind> operatorKind;  // none: the scenario's controls in `run`, the user in `play`
    int threads = 0;                           // 0 takes one for each core
    std::optional<double> duration;            // s
    std::filesystem::path screenshot;          // of the last frame; empty for none
    std::optional<int> seat;                   // a machine, counted from 0
    View view = View::chase;
    PixelSize size{1280, 720};
    CameraAdjustment look;
    Overlays overlays;
    std::optional<Weather> weather;  // in place of the scenario's
    std::optional<double> hour;      // in place of the weather's
    std::optional<Quality> quality;
    std::optional<int> screens;
    std::filesystem::path record;  // a recording to make; empty for none
    std::filesystem::path out;     // the folder for the results
    bool grains = false;           // --engine dem or sph
    bool continuum = false;        // --engine sph
    std::optional<double> activeReach;
    bool exam = false;  // an exercise is shown with no aids
    bool hint = false;  // a dozer is shown the planner's pass
    BackendWish backend;
    bool backendGiven = false;
    std::optional<DetailWish> detail;  // none if it was not given
};

struct RunOptions : SimulationOptions {
    std::optional<double> picturesEvery;  // s
    std::filesystem::path sound;          // a WAV file; empty for none
    bool asRecorded = false;              // a replay's pictures show what was stored
    std::optional<bool> guidance;         // whether pictures show it

    std::vector<std::filesystem::path> asBuilt;

    // For grains.
    bool resume = false;
    std::optional<double> checkpointEvery;  // s of wall time
    std::optional<double> vtkEvery;         // s
};

struct PlayOptions : SimulationOptions {
    bool paused = false;                   // at the start
    std::optional<double> frameRateLimit;  // 1/s
    std::filesystem::path bindings;        // empty for the shipped ones
    bool menu = false;                     // start at the main menu, and in no scenario
    bool attract = false;
    std::optional<bool> fullScreen;
    std::string trainee;  // by name; empty for none
    bool ghost = false, instructor = false;
    std::filesystem::path replay;  // a recording to open
};

struct CheckOptions {
    std::string file;
    std::filesystem::path range;  // where to draw a machine's working range; empty for nowhere
    bool json = false;
};

struct BenchOptions : SimulationOptions {
    BenchOptions() { size = {960, 540}; }

    std::string name;  // empty for all that need no Vulkan device
    int particles = 5000;
    int frames = 60;
    bool json = false;
};

struct GalleryOptions {
    std::filesystem::path out;
    std::filesystem::path list;  // empty for the shipped one
    std::vector<std::string> only;
    PixelSize size{1280, 720};
    std::optional<Quality> quality;
    int threads = 0;
};

// The machine that --seat names, if any. Throws an InputError if the scenario has no such machine.
std::optional<std::size_t> seatIn(const Scenario& scenario, const SimulationOptions& options);

// For the engine that the options name. See GrainPlan::laidLater.
Scenario scenarioOf(const SimulationOptions& options, bool laidLater);

// With the soil detail that the options give, which is standard by default.
Scenario inDetail(Scenario scenario, const SimulationOptions& options);

// What the options ask to be shown of a scenario.
Shot shotOf(const Scenario& scenario, const SimulationOptions& options);

// For --operator pipe, with the window or without. It gives the scenario its back end.
RunPlan pipePlanOf(Scenario& scenario, const RunOptions& options);

void printNote(const std::string& note);

std::vector<std::string_view> benchmarkNames();

// Returns the number of its jobs. Throws an InputError for the first that `berm batch` would refuse.
std::size_t checkBatchFile(const std::filesystem::path& file);

int runCommand(const RunOptions& options);
int replayCommand(const RunOptions& options);  // `scenario` is the recording
int playCommand(const PlayOptions& options);
int checkCommand(const CheckOptions& options);
int benchCommand(const BenchOptions& options);
int benchGpuCommand(const BenchOptions& options);
int galleryCommand(const GalleryOptions& options);
int doctorCommand();

}  // namespace berm
