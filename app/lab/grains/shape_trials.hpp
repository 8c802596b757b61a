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
    double grains = 0;
    double step = 0;    // s
    double weight = 0;  // of all the grains, N
    double volume = 0;  // of their solid, m^3
    std::vector<BedSample> samples;
};

// A row of the paper's Table III or IV. Contacts are in millions a second.
struct PaperRow {
    double actual = 0, potential = 0, ratio = 0, perBody = 0, hours = 0;
};
using PaperTable = std::array<PaperRow, dem::kShapeNames.size()>;

inline constexpr std::size_t kBedSamples = 50;

// One of the paper's two trials.
struct ShapeTrial {
    dem::TrialScene (*scene)(const std::shared_ptr<const dem::GrainShape>&, std::size_t, std::uint64_t) = nullptr;
    std::size_t quickGrains = 0, paperGrains = 0;
    std::size_t firstSample = 0;  // from which contacts are counted
    PaperTable paper;

    // For the shape, the grains and the step, and then the trial's own.
    std::vector<Option> options(Option own) const;

    // Its scene with spheres, and the grains that are asked for. Refuses more than fit in memory.
    dem::TrialScene sceneFor(const Request& request) const;

    // Each shape in turn, so that it is timed alone.
    std::vector<ShapeRun> run(std::size_t grains, double duration, const Request& request, Progress& progress) const;

    // With the settings, the table of speeds and its plot. `method` is what comes before the words on speed.
    Result report(std::string title, const std::string& method, const std::vector<ShapeRun>& runs) const;
};

// A table with a row for each shape: its name, its `cells`, the barriers' load in `state` over its weight, and its
// step.
Table shapeTable(std::string key, std::string title, const std::vector<Column>& columns);
void addRow(Table& table, const ShapeRun& run, const std::vector<Cell>& cells, const BedSample& state);

Plot historyPlot(Plot plot, const std::vector<ShapeRun>& runs, double (*value)(const BedSample&));

}  // namespace berm::lab
