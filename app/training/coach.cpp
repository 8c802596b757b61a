#include "app/training/coach.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace berm {
namespace {

using Kind = Step::Kind;

// Its share of the whole, roughly by the time that it takes.
double sizeOf(const Step& step) {
    const bool earthwork = step.kind == Kind::grade || step.kind == Kind::moveSoil || step.kind == Kind::loadTruck ||
                           step.kind == Kind::rip;
    return earthwork ? 10 : step.kind == Kind::walkRound ? 5 : 1;
}

Marker ring(const World& world, const Vec2& at, double radius, const char* label = "") {
    return {.at = {at, world.groundHeight(at)}, .radius = radius, .label = label};
}

std::optional<Marker> goalMarker(const Step& step, const World& world) {
    switch (step.kind) {
        case Kind::drive:
        case Kind::setDown: {
            Marker marker = ring(world, step.at, step.within, step.stop ? "Stop" : "");
            marker.heading = step.heading;
            return marker;
        }
        case Kind::place:
            return Marker{.kind = Marker::Kind::target,
                          .at = {step.at, startingHeight(*world.model().site, step.at) + step.height},
                          .radius = step.within};
        case Kind::moveSoil:
            return ring(world, *step.to, step.within, "Soil here");
        case Kind::hook:
            return ring(world, Vec2(world.readings().props[step.prop].pose.position), 1, "Load");
        default:
            if (step.area.empty()) return std::nullopt;
            return Marker{.kind = Marker::Kind::area, .at = ring(world, step.area[0], 0).at, .points = step.area};
    }
}

}  // namespace

Coach::Coach(std::shared_ptr<const Exercise> exercise, const World& world)
    : exercise_(std::move(exercise)), seen_(world.readings().steps) {
    begin(world);
}

void Coach::begin(const World& world) {
    began_ = world.readings().steps;
    goal_.reset();
    if (!done()) goal_.emplace(*exercise_, step(), world);
}

void Coach::observe(const World& world) {
    if (!goal_ || world.readings().steps == seen_) return;
    seen_ = world.readings().steps;
    goal_->observe(world);
    if (!goal_->met()) return;
    if (goal_->miss()) misses_.push_back(*goal_->miss());
    doneAt_.push_back(world.readings().time());
    begin(world);
}

double Coach::progress() const {
    double part = 0, whole = 0;
    for (std::size_t k = 0; k < exercise_->steps.size(); ++k) {
        const double size = sizeOf(exercise_->steps[k]);
        whole += size;
        if (k <= step()) part += size * (k < step() ? 1 : stepProgress());
    }
    return part / whole;
}

std::string Coach::hint() const {
    return goal_ ? goal_->hint() : "";
}

std::vector<Marker> Coach::markers(const World& world) const {
    if (done()) return {};
    const Step& now = exercise_->steps[step()];
    std::vector<Marker> all = now.markers;
    if (std::optional<Marker> marker = goalMarker(now, world)) {
        marker->progress = stepProgress();
        all.push_back(std::move(*marker));
    }
    if (!now.via.empty()) {
        all.push_back({.kind = Marker::Kind::path, .at = ring(world, now.via[0], 0).at, .points = now.via});
        if (now.kind == Kind::drive) all.back().points.push_back(now.at);
    }
    if (!now.markers.empty()) return all;
    if (now.from) all.push_back(ring(world, *now.from, 1.5, "Take from here"));
    if (now.to && now.kind != Kind::moveSoil) all.push_back(ring(world, *now.to, 1.5, "Spoil"));
    return all;
}

std::vector<Hazard> Coach::hazardsDue(const World& world) const {
    if (done()) return {};
    const Step& now = exercise_->steps[step()];
    const bool due = world.readings().steps - began_ == std::llround(now.hazardsAfter * kStepsPerSecond);
    return due ? now.hazards : std::vector<Hazard>();
}

}  // namespace berm
