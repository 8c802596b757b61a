#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/training/watchers.hpp"

namespace berm {
namespace {

constexpr double kPatch = 2, kSpacing = 0.25;  // m
constexpr double kDiagonal = 0.7071067811865476;
constexpr std::array<Vec2, 8> kBearings{{{1, 0},
                                         {kDiagonal, kDiagonal},
                                         {0, 1},
                                         {-kDiagonal, kDiagonal},
                                         {-1, 0},
                                         {-kDiagonal, -kDiagonal},
                                         {0, -1},
                                         {kDiagonal, -kDiagonal}}};

// Without whatever has been heaped on it.
double firmGround(const World& world, const Vec2& point) {
    return std::min(world.groundHeight(point), startingHeight(*world.model().site, point));
}

// Whether the ground begins to fall within `setBack` of a point, and goes on to make an edge.
bool nearEdge(const Scrutiny& now, const Vec2& point, double setBack) {
    constexpr double kLip = 0.25;     // m
    constexpr double kStride = 0.65;  // short enough not to step over a trench, m
    const int strides = static_cast<int>(std::ceil(setBack / kStride));
    const double stride = setBack / std::max(strides, 1), depth = now.limits.edgeDepth;
    const double here = firmGround(now.world, point);
    for (const Vec2& way : kBearings) {
        for (int k = 0; k < strides; ++k) {
            const Vec2 from = point + k * stride * way;
            const double top = k == 0 ? here : firmGround(now.world, from);
            const auto drop = [&](double past) { return top - now.world.groundHeight(from + (stride + past) * way); };
            if (drop(0) >= kLip && std::max({drop(0), drop(depth / 2), drop(depth)}) >= depth) return true;
        }
    }
    return false;
}

bool takesSoil(const Step& step) {
    return step.kind == Step::Kind::fill || step.kind == Step::Kind::moveSoil || step.kind == Step::Kind::loadTruck;
}

// A surface has no sides of its own, so there is room round it to lay a cut back, and for a ramp into it.
bool nearSurface(const Earthwork& work, const Vec2& point, double ground, double margin) {
    constexpr double kRamp = 4, kStride = 0.5;  // m/m, m
    const double room = margin + kRamp * std::clamp(ground - work.floorAt(point), 0.0, 5.0);
    if (distanceOutside(work.outline, point) > room) return false;
    if (work.heightAt(point, ground)) return true;
    const int strides = std::min(static_cast<int>(std::ceil(room / kStride)), 20);
    for (int k = 1; k <= strides; ++k) {
        for (const Vec2& way : kBearings) {
            if (work.heightAt(point + room * k / strides * way, ground)) return true;
        }
    }
    return false;
}

// On a design from a file, a face is no fault if the design asks for it, or if the cut before it is too wide to be a
// trench. `way` is among kBearings, from the floor to the top.
bool excused(const Scrutiny& now, const Vec3& floor, const Vec2& top, double rise, int way) {
    constexpr double kWidestTrench = 4.6, kSlack = 0.3;  // m; the first is OSHA's 15 ft
    const Model& model = now.world.model();
    const Design& design = model.worksite.design;
    const auto covers = [&](const Earthwork& work) { return work.surface && work.heightAt(Vec2(floor), 0); };
    if (std::none_of(design.begin(), design.end(), covers)) return false;
    const auto wanted = [&](const Vec2& at) { return designHeight(design, *model.site, at); };

    // The cut may not yet have been widened to the design's face.
    for (int k = 0; k * kSpacing <= kWidestTrench / 2; ++k) {
        const Vec2 shift = k * kSpacing * kBearings[way];
        const std::optional<double> foot = wanted(Vec2(floor) + shift), brow = wanted(top + shift);
        if (foot && brow && *brow - *foot >= std::max(now.limits.trenchDepth, rise - kSlack)) return true;
    }

    for (int aside = 3; aside <= 5; ++aside) {
        const Vec2 across = kBearings[(way + aside) % kBearings.size()] * (aside == 4 ? 1 : 1 / kDiagonal);
        bool walled = false;
        for (int k = 1; k <= 6 && !walled; ++k) {
            const Vec2 at = Vec2(floor) + kWidestTrench * k / 6 * across;
            walled = wanted(at).value_or(startingHeight(*model.site, at)) > floor.z + now.limits.trenchDepth / 2;
        }
        if (!walled) return true;
    }
    return false;
}

// An exercise that says nothing of where to dig, or leaves one step's source open, allows it anywhere.
bool mayDig(const Scrutiny& now, const Vec2& point) {
    const Limits& limits = now.limits;
    const Model& model = now.world.model();
    bool marked = !model.worksite.design.empty();
    for (const Step& step : now.exercise.steps) {
        if (takesSoil(step) && !step.from && step.area.empty()) return true;
        if (!step.area.empty() && distanceOutside(step.area, point) <= limits.strayMargin) return true;
        marked = marked || step.from || !step.area.empty();
        if (!step.from) continue;

        // A blade cuts all the way along its push.
        const Vec2 end = now.model.tools[0].shape.sides ? *step.from : step.to.value_or(*step.from);
        if (glm::distance(nearestOnOutline({*step.from, end}, point), point) <= limits.strayReach) return true;
    }
    const double ground = startingHeight(*model.site, point);
    return !marked ||
           std::any_of(model.worksite.design.begin(), model.worksite.design.end(), [&](const Earthwork& work) {
               if (work.surface) return nearSurface(work, point, ground, limits.strayMargin);
               const double sides =
                   std::abs(ground - work.floorAt(nearestOnOutline(work.outline, point))) / std::tan(work.side);
               return distanceOutside(work.outline, point) <= sides + limits.strayMargin;
           });
}

void watchStance(const Scrutiny& now, Referee& referee) {
    const auto check = [&](int body, const Vec3& middle, double length, double width) {
        const int spans = static_cast<int>(std::ceil(length));
        for (int k = 0; k <= 2 * spans + 1; ++k) {
            const int along = k / 2;
            const Vec3 offset(spans > 0 ? length * along / spans : 0, k % 2 == 0 ? width / 2 : -width / 2, 0);
            const Vec3 point = now.machine.parts[body].toParent(middle + offset);
            if (!nearEdge(now, Vec2(point), now.limits.machineSetBack)) continue;
            referee.observe(now, Rule::machineSetBack, point,
                            fmt::format("The machine stood within {:g} m of an edge.", now.limits.machineSetBack), 20);
        }
    };
    for (const Track& track : now.model.tracks)
        check(now.model.bodies[track.sprocket].parent, now.model.bodies[track.sprocket].pivot, track.length,
              track.width);
    for (const Tyre& tyre : now.model.tyres)
        check(now.model.bodies[tyre.wheel].parent, now.model.bodies[tyre.wheel].pivot, 0, tyre.width);
}

// Whether something has held at the end of every round for this long.
bool persists(std::optional<double>& since, bool holds, double time, double limit) {
    if (!holds) since.reset();
    if (holds && !since) since = time;
    return since && time - *since >= limit;
}

}  // namespace

void GroundWatcher::watch(const Scrutiny& now, Referee& referee) {
    if (now.every(15)) {
        noteTool(now);
        watchStance(now, referee);
    }
    if (patches_.empty() || !now.every(2)) return;
    survey(now, next_);
    if (++next_ < patches_.size()) return;
    endRound(now, referee, false);
    next_ = 0;
    round_ = {};
}

void GroundWatcher::finish(const Scrutiny& now, Referee& referee) {
    round_ = {};
    for (std::size_t k = 0; k < patches_.size(); ++k) survey(now, k);
    endRound(now, referee, true);
}

void GroundWatcher::noteTool(const Scrutiny& now) {
    for (std::size_t k = 0; k < now.model.tools.size(); ++k) {
        const ToolReading& tool = now.tool[k];
        const Vec2 edge(tool.pose.position);
        if (tool.load < 20 && tool.pose.position.z > now.world.groundHeight(edge)) continue;
        const glm::ivec2 middle(glm::floor(edge / kPatch));
        for (int around = 0; around < 9; ++around) {
            const Patch patch{middle.x + around % 3 - 1, middle.y + around / 3 - 1};
            const auto place = std::lower_bound(sorted_.begin(), sorted_.end(), patch);
            if (place != sorted_.end() && *place == patch) continue;
            sorted_.insert(place, patch);
            patches_.push_back(patch);
            stoodAt_.push_back(now.machine.position.z);
        }
    }
}

void GroundWatcher::survey(const Scrutiny& now, std::size_t number) {
    constexpr int kAcross = static_cast<int>(kPatch / kSpacing);
    const Model& model = now.world.model();
    const Site& site = *model.site;
    const Patch& patch = patches_[number];
    const double yard = stoodAt_[number];  // the face of a pile is no trench
    for (int k = 0; k < kAcross * kAcross; ++k) {
        const Vec2 wanted = Vec2(patch[0], patch[1]) * kPatch + Vec2(glm::ivec2(k % kAcross, k / kAcross)) * kSpacing;
        const glm::ivec2 sample(glm::round(wanted / site.cell));
        if (sample.x < 0 || sample.y < 0 || sample.x >= site.columns || sample.y >= site.rows) continue;
        const Vec3 point(Vec2(sample) * site.cell, now.world.sampleHeight(sample.x, sample.y));
        const double rise = point.z - site.height(sample.x, sample.y);
        if (rise < -0.1 && point.z < yard - now.limits.trenchDepth / 3) surveyCut(now, point);
        if (std::max(rise, point.z - yard) < -now.limits.strayDepth && !mayDig(now, Vec2(point))) {
            round_.strayArea += square(kSpacing);
            round_.strayPlace = point;
        }

        // Soil that lies on the design is still being worked.
        if (rise < now.limits.spoilHeight || !nearEdge(now, Vec2(point), now.limits.spoilSetBack) ||
            designHeight(model.worksite.design, site, Vec2(point)))
            continue;
        round_.spoilArea += square(kSpacing);
        round_.spoilPlace = point;
    }
}

// A side is too steep where it climbs the limiting depth in less room than the limiting angle needs.
void GroundWatcher::surveyCut(const Scrutiny& now, const Vec3& floor) {
    const Limits& limits = now.limits;
    const double angle = std::min(limits.trenchSides[limits.soilType] + limits.trenchTolerance, kPi / 2);
    const double room = limits.trenchDepth / std::tan(angle);
    const Site& site = *now.world.model().site;
    for (int k = 0; k < std::ssize(kBearings); ++k) {
        const Vec2& way = kBearings[k];
        const Vec2 top = Vec2(floor) + room * way;
        if (startingHeight(site, top) - floor.z < limits.trenchDepth) continue;
        const double depth = firmGround(now.world, top) - floor.z;
        if (depth < limits.trenchDepth || excused(now, floor, top, depth, k)) continue;
        round_.steep.push_back({k, static_cast<int>(std::floor((floor.y * way.x - floor.x * way.y) / (2 * kSpacing)))});
        if (depth > round_.deepest) round_.steepPlace = floor;
        round_.deepest = std::max(round_.deepest, depth);
    }
}

void GroundWatcher::endRound(const Scrutiny& now, Referee& referee, bool last) {
    constexpr double kToCutBack = 5;  // s
    const Limits& limits = now.limits;
    std::sort(round_.steep.begin(), round_.steep.end());
    round_.steep.erase(std::unique(round_.steep.begin(), round_.steep.end()), round_.steep.end());
    std::array<int, kBearings.size()> places{};
    for (const auto& [bearing, place] : round_.steep) ++places[bearing];
    const double length = (*std::max_element(places.begin(), places.end()) - 0.5) * 2 * kSpacing;

    const double time = now.readings.time();
    const bool steep = persists(steepSince_, length > limits.trenchLength, time, last ? 0 : kToCutBack);
    if (steep && !steepCharged_) {
        referee.observe(
            now, Rule::trenchSides, round_.steepPlace,
            fmt::format("The cut is {:.1f} m deep, with {:.1f} m of side steeper than the {:.0f} degrees allowed in "
                        "type {} soil.",
                        round_.deepest, length, degrees(limits.trenchSides[limits.soilType]), "ABC"[limits.soilType]),
            60);
    }
    steepCharged_ = steep;
    const bool spoil = persists(spoilSince_, round_.spoilArea > limits.spoilArea, time, last ? 0 : limits.spoilTime);
    if (spoil && !spoilCharged_) {
        referee.observe(
            now, Rule::spoilSetBack, round_.spoilPlace,
            fmt::format("{:.1f} square metres of spoil have lain within {:g} m of the edge {}.", round_.spoilArea,
                        limits.spoilSetBack, last ? "until the end" : fmt::format("for {:g} s", limits.spoilTime)),
            60);
    }
    spoilCharged_ = spoil;

    // It is charged again each time that the area doubles.
    if (round_.strayArea <= std::max(limits.strayArea, 2 * strayCharged_)) return;
    strayCharged_ = round_.strayArea;
    referee.charge(
        now, Rule::strayDigging, round_.strayPlace,
        fmt::format("{:.1f} square metres have been dug more than {:g} m deep where no digging was asked for.",
                    round_.strayArea, limits.strayDepth));
}

std::optional<std::array<Vec2, 2>> GroundWatcher::workedBounds() const {
    if (patches_.empty()) return std::nullopt;
    std::array<Vec2, 2> bounds{Vec2(kInfinity), Vec2(-kInfinity)};
    for (const Patch& patch : patches_) {
        const Vec2 corner = Vec2(patch[0], patch[1]) * kPatch;
        bounds = {glm::min(bounds[0], corner), glm::max(bounds[1], corner + kPatch)};
    }
    return bounds;
}

}  // namespace berm
