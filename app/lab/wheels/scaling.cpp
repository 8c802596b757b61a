// berm lab scaling: what a track of the continuum costs by its length, and by the way that is driven on it.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/files/input_error.hpp"
#include "app/lab/experiments.hpp"
#include "app/lab/wheels/vehicle_drive.hpp"
#include "physics/dem/line_fit.hpp"
#include "physics/world/grain_plan.hpp"

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace berm::lab {
namespace {

constexpr double kWidth = 3, kDepth = 0.25;  // the paper's, m
constexpr double kFewestLayers = 3;
constexpr double kRoomAhead = 9;   // for the front of the machine, and the soil that it wakes, m
constexpr double kSettingOff = 3;  // after which the soil is made as fast as it is left behind, m
constexpr double kSlowest = 0.2;   // a long drive is given up if its mean speed falls below this, m/s
constexpr int kShortSteps = 90, kStepsInAReading = 15;

// The paper's has a friction of 0.8 and a cohesion of 5 kPa, as the continuum counts them. It gives no modulus.
Soil papersSoil() {
    const double angle = std::asin(0.8);
    return {.name = "track",
            .density = 1700,
            .frictionAngle = angle,
            .cohesion = 5000 / std::cos(angle),
            .youngsModulus = 2e6};
}

// All that the program has been given by the allocator and has not returned; NaN where that is not known.
double heapBytes() {
#if defined(__GLIBC__)
    const struct mallinfo2 heap = mallinfo2();
    if (heap.uordblks > 0) return static_cast<double>(heap.uordblks + heap.hblkhd);
#endif
    return std::nan("");
}

struct Reading {
    DriveSample sample;
    double bytes = 0;       // that the world holds
    double stateBytes = 0;  // that a copy of its state takes, which has no room to spare and no lists
    double cpuTime = 0;     // of its steps, s
};

struct Trial {
    std::shared_ptr<const Model> model;
    double setUpTime = 0;  // s
    Reading shortDrive;
    std::vector<Reading> longDrive;  // on the longest track, from the start

    double length() const { return model->site->extent().x; }
};

// It goes on past the short drive until it has gone `distance`.
void drive(Trial& trial, double distance, const Request& request, Progress& progress) {
    const double before = heapBytes();
    Drive drive(*trial.model, *request.placement, request.threads);
    trial.setUpTime = drive.setUpTime();
    const auto read = [&] {
        const double held = heapBytes();
        const auto copy = drive.world().checkpoint();
        return Reading{drive.sample(), held - before, heapBytes() - held, drive.stepTime()};
    };
    DriveSample now;
    for (int step = 1; step <= kShortSteps || (now.travel < distance && now.travel > kSlowest * (now.time - 1));
         ++step) {
        const double last = std::exchange(now, drive.step(true)).travel;
        progress.advance(now.travel - last);
        if (step == kShortSteps) trial.shortDrive = read();
        if (distance > 0 && step % kStepsInAReading == 0) trial.longDrive.push_back(read());
    }
}

Table tracksTable(const std::vector<Trial>& trials) {
    Table table{"tracks",
                "The same short drive on each track",
                {{"length", "Length", "m"},
                 {"whole", "Particles of the whole track"},
                 {"made", "Made"},
                 {"live", "Solved"},
                 {"travel", "Way driven", "m"},
                 {"sinkage_mm", "Sinkage", "mm"},
                 {"memory_mb", "Memory", "MB"},
                 {"set_up_s", "Set-up", "s"},
                 {"cpu_s", "Processor time", "s"},
                 {"real_time_factor", "For each second driven", "s"}},
                {},
                Table::Shown::everywhere};
    for (const Trial& trial : trials) {
        const auto& [sample, bytes, stateBytes, cpuTime] = trial.shortDrive;
        table.rows.push_back({trial.length(), std::round(trial.model->grains->wholeCount), sample.made, sample.live,
                              sample.travel, 1e3 * sample.sinkage, bytes / 1e6, trial.setUpTime, cpuTime,
                              cpuTime / sample.time});
    }
    return table;
}

Table wayTable(const Trial& longest) {
    Table table{"way",
                "The long drive",
                {{"t", "Time", "s"},
                 {"travel", "Way driven", "m"},
                 {"made", "Particles made"},
                 {"live", "Solved"},
                 {"memory_mb", "Memory", "MB"},
                 {"state_mb", "The state alone", "MB"},
                 {"cpu_s", "Processor time", "s"}},
                {},
                Table::Shown::inFiles};
    for (const auto& [sample, bytes, stateBytes, cpuTime] : longest.longDrive)
        table.rows.push_back(
            {sample.time, sample.travel, sample.made, sample.live, bytes / 1e6, stateBytes / 1e6, cpuTime});
    return table;
}

Series seriesOf(const Table& table, const char* name, const char* x, const char* y, Series::Style style) {
    Series series{name, {}, style};
    for (std::size_t row = 0; row < table.rows.size(); ++row)
        series.points.push_back({table.number(row, x), table.number(row, y)});
    return series;
}

std::vector<Plot> plotsOf(const Table& tracks, const Table& way) {
    using Style = Series::Style;
    const Column length{"length", "The track's length", "m"}, travel{"travel", "Way driven", "m"};
    const Column memory{"memory_mb", "Memory", "MB"};
    return {{"time_by_length",
             "Time of the short drive",
             length,
             {"cpu_s", "Processor time", "s"},
             {seriesOf(tracks, "Driving", "length", "cpu_s", Style::dots),
              seriesOf(tracks, "Set-up", "length", "set_up_s", Style::dots)}},
            {"memory_by_length",
             "Memory after the short drive",
             length,
             memory,
             {seriesOf(tracks, "", "length", "memory_mb", Style::dots)}},
            {"particles_by_way",
             "Particles in the long drive",
             travel,
             {"particles", "Particles"},
             {seriesOf(way, "Made", "travel", "made", Style::line),
              seriesOf(way, "Solved", "travel", "live", Style::line)}},
            {"memory_by_way",
             "Memory in the long drive",
             travel,
             memory,
             {seriesOf(way, "All", "travel", "memory_mb", Style::line),
              seriesOf(way, "The state alone", "travel", "state_mb", Style::line)}}};
}

// By least squares, once the machine is under way.
double forEachMetre(const Table& way, const char* column) {
    dem::LineFit fit;
    int count = 0;
    for (std::size_t row = 0; row < way.rows.size(); ++row) {
        if (way.number(row, "travel") < kSettingOff) continue;
        fit.add(way.number(row, "travel"), way.number(row, column), 1);
        ++count;
    }
    return count > 1 ? fit.slope() : std::nan("");
}

Result resultOf(const std::vector<Trial>& trials) {
    const Trial &shortest = trials.front(), &longest = trials.back();
    const Table tracks = tracksTable(trials), way = wayTable(longest);
    const Site& site = *longest.model->site;
    const double megabytes = forEachMetre(way, "state_mb"), seconds = forEachMetre(way, "cpu_s");
    const double rest = longest.length() - longest.shortDrive.sample.travel;
    Result result{
        .title = "The cost of a long track",
        .method =
            "The loader sets off at full throttle in first gear on tracks of the continuum that differ only in "
            "length. They have the width and soil of section 5 of the continuum's paper, and its depth unless that is "
            "under three particles. Soil is made only as the machine nears it, and is solved only round the machine. "
            "On the longest track the machine drives on, and lines are fitted to what that costs. The figures for the "
            "whole track carry those lines on, and were not measured. Memory is what the run holds of the "
            "allocator's, between steps. It rises in jumps, as arrays double, so its rate is fitted to what a copy of "
            "the state takes, and a run may reserve up to twice that. Processor time is that of all threads. The paper "
            "drives a light buggy on a "
            "GPU, and makes the whole track at the start: 16 GB held 5.9 km of it, at a spacing of 40 mm. The curves "
            "of its times are not in its text, so none are drawn.",
        .settings = {{"spacing", "The particles' spacing", site.cell, "m"},
                     {"width", "The track's width", site.extent().y, "m"},
                     {"depth", "Its depth", -site.rock, "m"},
                     {"duration", "The short drive", shortest.shortDrive.sample.time, "s"},
                     {"distance", "The long drive", longest.longDrive.back().sample.travel, "m"}},
        .figures = {{"time_ratio", "The short drive's time, on the longest track over the shortest",
                     longest.shortDrive.cpuTime / shortest.shortDrive.cpuTime},
                    {"made_per_m", "Particles made for each metre driven", forEachMetre(way, "made"), "",
                     longest.model->grains->wholeCount / longest.length(), "all that a metre has"},
                    {"memory_mb_per_m", "Memory for each metre driven", megabytes, "MB"},
                    {"cpu_s_per_m", "Processor time for each metre driven", seconds, "s"},
                    {"whole_memory_mb", "Memory to drive all the longest track, at that rate",
                     longest.shortDrive.bytes / 1e6 + rest * megabytes, "MB"},
                    {"whole_cpu_h", "Processor time to do so", (longest.shortDrive.cpuTime + rest * seconds) / 3600,
                     "h"}},
        .tables = {tracks, way},
        .plots = plotsOf(tracks, way)};
    if (std::isnan(longest.shortDrive.bytes))
        result.warnings.emplace_back("This system's allocator does not say what it holds, so no memory is given.");
    return result;
}

Result run(const Request& request, Progress& progress) {
    constexpr double kShortWay = 2;  // about, m
    const double spacing = request.number("--spacing", request.bySize(150.0, 40.0)) / 1000;

    std::vector lengths = request.list(
        "--lengths",
        request.bySize(std::vector{20.0, 600.0, 6000.0}, std::vector{20.0, 60.0, 200.0, 600.0, 2000.0, 6000.0}));
    std::ranges::sort(lengths);
    const double room = lengths.back() - kTrackStart - kRoomAhead;
    const double distance = request.number("--distance", std::min(request.bySize(8.0, 50.0), room));
    if (distance > room) {
        throw InputError(
            fmt::format("--distance: the longest track has room to drive {:g} m, got {:g}; give --lengths "
                        "a longer one",
                        room, distance));
    }

    std::vector<Trial> trials;
    for (const double length : lengths) {
        const Vec3 size(length, kWidth, std::max(kDepth, kFewestLayers * spacing));
        trials.push_back({continuumTrack("loader", papersSoil(), size, spacing)});
    }
    prepareForTrack(*trials.back().model, "scaling", *request.placement);
    progress.plan("Driving", kShortWay * static_cast<double>(trials.size() - 1) + distance);
    for (Trial& trial : trials) drive(trial, &trial == &trials.back() ? distance : 0, request, progress);

    Result result = resultOf(trials);
    if (const double gone = result.figure("distance").value; gone < distance - 1)
        result.warnings.push_back(fmt::format("The loader stuck after {:.1f} m of the {:g} m.", gone, distance));
    return result;
}

}  // namespace

Experiment scalingExperiment() {
    using Kind = Option::Kind;
    return {"scaling",
            "Measure the time and memory of a drive on the continuum, on tracks from 20 m to 6 km",
            "",
            {{"--lengths", "A,B", "Of the tracks, m (default: 20,600,6000, or six from 20 to 6000)", Kind::numbers, 20,
              30000},
             {"--distance", "M", "To drive on the longest (default: 8, or 50)", Kind::number, 5, 30000},
             {"--spacing", "MM", "Of the particles (default: 150, or 40 at the paper's size)", Kind::number, 10, 200}},
            run};
}

}  // namespace berm::lab
