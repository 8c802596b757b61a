// berm lab vehicle: a wheeled and a tracked machine cross the continuum, beside the real-time model.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "app/lab/experiments.hpp"
#include "app/lab/wheels/vehicle_drive.hpp"

namespace berm::lab {
namespace {

constexpr double kWidth = 4.2, kDepth = 0.6;  // of the track, m. The dozer's blade is 3.9 m wide
constexpr double kTopSpeed = 2.2;             // in first gear, at most, m/s
constexpr double kRoomAhead = 9;              // for the front of the machine, and to stop in, m
constexpr double kRealTimeCell = 0.1;         // m
constexpr double kTreadWidth = 0.6;           // m
constexpr double kEnoughAcross = 10;          // particles
constexpr int kStepsInAMean = 6, kStepsAtRest = 15;

// In steps: it stands, drives, and then brakes.
struct Schedule {
    int setOff = 0, brake = 0, end = 0;

    int steady() const { return (setOff + 2 * brake) / 3; }
};

struct Crossing {
    std::string machine;
    std::shared_ptr<const Model> model;
    std::vector<DriveSample> samples;  // at the start, and after each step
    std::vector<Point> section;        // of the ground, where the rear axle went steadily
    double rut = 0, cpuTime = 0;       // m, s

    std::string name() const { return model->grains ? "Continuum" : "Real-time"; }

    // Over the steps between those two samples.
    double mean(double DriveSample::*value, int from, int to) const {
        double sum = 0;
        for (int k = from + 1; k <= to; ++k) sum += samples[k].*value;
        return sum / (to - from);
    }
    double rate(double DriveSample::*value, int from, int to) const {
        return (samples[to].*value - samples[from].*value) / ((to - from) * kStep);
    }
    double slip(int from, int to) const {
        constexpr double kLeastTreadSpeed = 0.1;  // m/s
        const double tread = rate(&DriveSample::rolled, from, to);
        return tread > kLeastTreadSpeed ? 1 - rate(&DriveSample::travel, from, to) / tread : std::nan("");
    }
};

void survey(const World& world, std::span<const DriveSample> path, Crossing& crossing) {
    const Site& site = *world.model().site;
    const auto heightAt = [&](double side) {
        double sum = 0;
        for (const DriveSample& sample : path) sum += world.groundHeight({sample.rear.x, site.extent().y / 2 + side});
        return sum / static_cast<double>(path.size());
    };
    for (int j = 0; j < site.rows; ++j) {
        const double side = j * site.cell - site.extent().y / 2;
        crossing.section.push_back({side, 1e3 * heightAt(side)});
    }
    crossing.rut = -(heightAt(path.front().rear.y) + heightAt(-path.front().rear.y)) / 2;
}

void cross(Crossing& crossing, const Schedule& schedule, const Request& request, Progress& progress) {
    Drive drive(*crossing.model, *request.placement, request.threads);
    crossing.samples = {drive.sample()};
    for (int step = 0; step < schedule.end; ++step) {
        crossing.samples.push_back(drive.step(step >= schedule.setOff && step < schedule.brake));
        if (crossing.model->grains) progress.advance(1);
    }
    crossing.cpuTime = drive.stepTime();
    survey(drive.world(), std::span(crossing.samples).first(schedule.brake).subspan(schedule.steady()), crossing);
}

Table drivesTable(const std::vector<Crossing>& all, const Schedule& schedule) {
    Table table{"drives",
                "Under way",
                {{"machine", "Machine"},
                 {"engine", "Engine"},
                 {"speed", "Speed", "m/s"},
                 {"slip", "Slip"},
                 {"sinkage_mm", "Sinkage", "mm"},
                 {"rut_mm", "Rut", "mm"},
                 {"live", "Particles solved, at most"},
                 {"cpu_s", "Processor time", "s"},
                 {"real_time_factor", "For each second driven", "s"}},
                {},
                Table::Shown::everywhere};
    const int from = schedule.steady(), to = schedule.brake;
    for (const Crossing& one : all) {
        const bool continuum = one.model->grains != nullptr;
        table.rows.push_back({one.machine, std::string(continuum ? "sph" : "multiscale"),
                              one.rate(&DriveSample::travel, from, to), one.slip(from, to),
                              1e3 * one.mean(&DriveSample::sinkage, from, to), 1e3 * one.rut,
                              continuum ? std::ranges::max(one.samples, {}, &DriveSample::live).live : std::nan(""),
                              one.cpuTime, one.cpuTime / one.samples.back().time});
    }
    return table;
}

Table stopsTable(const std::vector<Crossing>& all, const Schedule& schedule) {
    Table table{"stops",
                "Braked",
                {{"machine", "Machine"},
                 {"engine", "Engine"},
                 {"first_sinkage_mm", "Sinkage before it sets off", "mm"},
                 {"stopping", "Way to stop", "m"},
                 {"last_speed", "Speed at the end", "m/s"},
                 {"borne", "Share of the weight on the soil"}},
                {},
                Table::Shown::everywhere};
    for (const Crossing& one : all) {
        const bool continuum = one.model->grains != nullptr;
        table.rows.push_back({one.machine, std::string(continuum ? "sph" : "multiscale"),
                              1e3 * one.mean(&DriveSample::sinkage, schedule.setOff - kStepsAtRest, schedule.setOff),
                              one.samples.back().travel - one.samples[schedule.brake].travel,
                              one.rate(&DriveSample::travel, schedule.end - kStepsAtRest, schedule.end),
                              continuum ? one.mean(&DriveSample::borne, schedule.brake, schedule.end) : std::nan("")});
    }
    return table;
}

void addPlots(std::span<const Crossing> ofOneMachine, const Schedule& schedule, Result& result) {
    const std::string& machine = ofOneMachine.front().machine;
    const auto add = [&](const Column& x, const Column& y, const char* title, const auto& curve) {
        Plot& plot =
            result.plots.emplace_back(Plot{machine + "_" + y.key, fmt::format("The {}'s {}", machine, title), x, y});
        for (const Crossing& one : ofOneMachine) plot.series.push_back({one.name(), curve(one)});
    };
    const auto addInTime = [&](const Column& y, const char* title, int end, const auto& between) {
        add({"t", "Time", "s"}, y, title, [&](const Crossing& one) {
            std::vector<Point> points;
            for (int to = kStepsInAMean; to <= end; to += kStepsInAMean)
                points.push_back({(to - kStepsInAMean / 2.0) * kStep, between(one, to - kStepsInAMean, to)});
            return points;
        });
    };
    addInTime({"speed", "Speed", "m/s"}, "speed", schedule.end,
              [](const Crossing& one, int from, int to) { return one.rate(&DriveSample::travel, from, to); });
    addInTime({"slip", "Slip"}, "slip", schedule.brake, std::mem_fn(&Crossing::slip));
    addInTime({"sinkage_mm", "Sinkage", "mm"}, "sinkage", schedule.end,
              [](const Crossing& one, int from, int to) { return 1e3 * one.mean(&DriveSample::sinkage, from, to); });
    add({"y", "From the middle", "m"}, {"height_mm", "Height", "mm"}, "ruts", std::mem_fn(&Crossing::section));
}

Result resultOf(const std::vector<Crossing>& all, const Schedule& schedule) {
    const Site& site = *all.back().model->site;
    Result result{
        .title = "Machines on the continuum, beside the real-time model",
        .method =
            "Each machine stands braked, drives at full throttle in first gear, and brakes. Speed, slip and sinkage "
            "are means over the last third of the drive, and the ruts are surveyed where the rear axle was then. "
            "Sinkage is that of a rigid tyre or track, so on the real-time model it takes in the tyres' own give. On "
            "the continuum the tyres are rigid and rough, the tracks have friction in place of grousers, and the soil "
            "does not compact. The share of the weight is the mean from the moment of braking. The paper of the "
            "continuum drives other vehicles, and its text has neither their sinkage nor the curves of their speed, "
            "so nothing here is set beside it or beside a measurement.",
        .settings = {{"spacing", "The particles' spacing", site.cell, "m"},
                     {"width", "The track's width", site.extent().y, "m"},
                     {"depth", "Its depth", -site.rock, "m"},
                     {"duration", "Time at full throttle", (schedule.brake - schedule.setOff) * kStep, "s"}},
        .tables = {drivesTable(all, schedule), stopsTable(all, schedule)}};
    for (std::size_t k = 0; k < all.size(); k += 2) {
        const std::string& machine = all[k].machine;
        const Table& drives = result.tables.front();
        result.figures.push_back({machine + "_speed", fmt::format("The {}'s speed on the continuum", machine),
                                  drives.number(k + 1, "speed"), "m/s", drives.number(k, "speed"),
                                  "the real-time model"});
        result.figures.push_back({machine + "_rut_mm", fmt::format("The {}'s rut", machine),
                                  drives.number(k + 1, "rut_mm"), "mm", drives.number(k, "rut_mm"),
                                  "the real-time model"});
        addPlots(std::span(all).subspan(k, 2), schedule, result);
        if (drives.number(k + 1, "sinkage_mm") > 1e3 * kDepth / 3)
            result.warnings.push_back(fmt::format("The {} sinks so far that the rock helps to bear it.", machine));
    }
    if (const double across = kTreadWidth / site.cell; across < kEnoughAcross) {
        result.warnings.push_back(
            fmt::format("A tyre or track is only about {:.0f} particles wide, so the continuum "
                        "bears too little; --spacing gives it more.",
                        across));
    }
    return result;
}

Result run(const Request& request, Progress& progress) {
    const double spacing = request.number("--spacing", request.bySize(150.0, 20.0)) / 1000;
    const double duration = request.number("--duration", request.bySize(1.5, 5.0));
    const auto steps = [](double time) { return static_cast<int>(std::lround(time * kStepsPerSecond)); };
    const double standing = request.bySize(0.5, 1.0), braking = request.bySize(1.0, 1.5);
    const Schedule schedule{steps(standing), steps(standing + duration), steps(standing + duration + braking)};
    const Vec3 size(kTrackStart + kTopSpeed * duration + kRoomAhead, kWidth, kDepth);

    const auto markers = request.word("--markers", "adami") == "adami" ? sph::Boundary::adami : sph::Boundary::holmes;

    std::vector<Crossing> all;
    for (const char* machine : {"loader", "dozer"}) {
        if (request.word("--machine", machine) != machine) continue;
        all.push_back({machine, realTimeTrack(machine, request.soil, size, kRealTimeCell)});
        all.push_back({machine, continuumTrack(machine, request.soil, size, spacing, markers)});
    }
    prepareForTrack(*all.back().model, "vehicle", *request.placement);
    progress.plan("Driving", schedule.end * static_cast<double>(all.size()) / 2);
    for (Crossing& crossing : all) cross(crossing, schedule, request, progress);
    return resultOf(all, schedule);
}

}  // namespace

Experiment vehicleExperiment() {
    using Kind = Option::Kind;
    return {"vehicle",
            "Drive a loader and a dozer across the continuum, beside the real-time model",
            "dirt-3",
            {{"--machine", "NAME", "One machine alone", Kind::choice, 0, 0, {"loader", "dozer"}},
             {"--spacing", "MM", "Of the particles (default: 150, or 20 at the paper's size)", Kind::number, 5, 200},
             {"--markers",
              "NAME",
              "The rule at tyres and tracks (default: adami)",
              Kind::choice,
              0,
              0,
              {"adami", "holmes"}},
             {"--duration", "S", "At full throttle (default: 1.5, or 5)", Kind::number, 1, 600}},
            run};
}

}  // namespace berm::lab
