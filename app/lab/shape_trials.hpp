// What `deposition` and `drum` share: a run for each shape, and the tables of Nye et al. (2014) beside their figures.
#pragma once

#include <array>

#include "app/lab/experiment.hpp"
#include "physics/dem/grain_solver.hpp"
#include "physics/shaped/trial_scenes.hpp"

namespace berm::lab {

// Means over the grains at a moment, and the barriers' loads since the last.
struct BedSample {
    double time = 0;   // s
    Vec3 centre{0};    // of mass, m
    double speed = 0;  // m/s
    Vec3 force{0};     // on all the barriers, N
    Vec3 torque{0};    // on the first mover, N m
    dem::GrainEffort effort;
    double seconds = 0;  // of processor time
};

struct ShapeRun {
    std::string shape;
    double step = 0;    // s
    double weight = 0;  // of all the grains, N
    double volume = 0;  // of their solid, m^3
    std::vector<BedSample> samples;
};

struct ShapeTrials {
    dem::TrialScene (*scene)(const std::shared_ptr<const dem::GrainShape>&, std::size_t, std::uint64_t) = nullptr;
    std::size_t grains = 0;
    double duration = 0;  // s
};

inline constexpr std::size_t kBedSamples = 50;

// Options for the shape, the grains and the step.
std::vector<Option> shapeTrialOptions(std::size_t quickGrains, std::size_t paperGrains);

// Refuses a number of grains that does not fit in memory.
std::size_t grainsOf(const Request& request, std::size_t quick, std::size_t paper);

// One after another, so that each is timed alone.
std::vector<ShapeRun> runShapes(const ShapeTrials& trials, const Request& request, Progress& progress);

// A row of the paper's Table III or IV. Contacts are in millions a second.
struct PaperRow {
    double actual = 0, potential = 0, ratio = 0, perBody = 0, hours = 0;
};
using PaperTable = std::array<PaperRow, dem::kShapeNames.size()>;

// Adds the settings, the table of speeds and its plot. Contacts are counted from the sample `first` on.
void addSpeeds(Result& result, const ShapeTrials& trials, const std::vector<ShapeRun>& runs, const PaperTable& paper,
               std::size_t first);

Plot historyPlot(Plot plot, const std::vector<ShapeRun>& runs, double (*value)(const BedSample&));

}  // namespace berm::lab
