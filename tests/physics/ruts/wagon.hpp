// Four tyres under a rigid frame, on real terrain. It has no engine: the test turns its wheels.
#pragma once

#include <algorithm>

#include "tests/physics/bodies/ground_trial.hpp"

namespace berm::test {

// Holds a body's speed along a direction at 0.
inline void tether(GroundTrial& trial, const Vec3& way) {
    Row row = rowAlong(trial.state.bodies, 0, kNoBody, trial.body().position, way);
    row.key = rowKey(RowOwner::rig, 1, 0);
    row.kind = Row::Kind::velocity;
    trial.state.solver.add(row);
}

class Wagon : public GroundTrial {
public:
    static constexpr double kRadius = 0.8, kWidth = 0.6, kWheelbase = 3.4, kTread = 2.2, kWheelMass = 500;

    struct Build {
        double mass = 18000;
        double centreHeight = 1;
        Vec2 at{6.03, 6.02};
        double heading = 0;
    };

    Wagon(const Soil& soil, std::shared_ptr<const Site> site, const Build& build)
        : GroundTrial({.soil = soil, .site = std::move(site), .machines = {{modelOf(build), build.at, build.heading}}}),
          start(build.at),
          ahead(std::cos(build.heading), std::sin(build.heading)) {
        moreRows = [this] { addDrive(); };
    }

    // Takes it up to a speed at 3 m/s^2, and on until its middle has passed `place`, m ahead of its start.
    void driveTo(double place, double speed) {
        const double way = place > gone() ? 1 : -1;
        for (int k = 0; k < 30 * kStepsPerSecond && way * (place - gone()) > 0; ++k) {
            treadSpeed += std::clamp(way * speed - treadSpeed, -3 * kStep, 3 * kStep);
            step();
        }
    }

    double gone() const { return glm::dot(Vec2(body().position) - start, ahead); }

    // `aside` is outward from the line of the left wheels.
    double groundAt(double along, double aside = 0) const {
        return height(start + along * ahead + (kTread / 2 + aside) * Vec2(-ahead.y, ahead.x));
    }
    double meanGround(double from, double aside = 0) const {
        double sum = 0;
        for (int k = 0; k < 40; ++k) sum += groundAt(from + 0.05 * k, aside) / 40;
        return sum;
    }

    Vec2 start, ahead;
    double treadSpeed = 0;
    bool coasting = false, tied = false;

private:
    static std::shared_ptr<MachineModel> modelOf(const Build& build) {
        auto built = std::make_shared<MachineModel>();
        built->bodies.push_back({.name = "frame",
                                 .mass = build.mass - 4 * kWheelMass,
                                 .centre = {0, 0, build.centreHeight},
                                 .size = {5, 2, 1.5}});
        for (const double x : {0.5, -0.5}) {
            for (const double y : {0.5, -0.5}) {
                built->tyres.push_back({static_cast<int>(built->bodies.size()), kRadius, kWidth, 0.33, 375e3});
                built->bodies.push_back({.name = "wheel",
                                         .mass = kWheelMass,
                                         .size = {1.4, 0.6, 1.4},
                                         .parent = 0,
                                         .pivot = {x * kWheelbase, y * kTread, kRadius},
                                         .axis = {0, 1, 0}});
            }
        }
        built->parts.resize(built->bodies.size());
        return built;
    }

    void addDrive() {
        if (tied) tether(*this, Vec3(ahead, 0));
        if (coasting) return;
        const MachineView view{*model.machines[0].model, state.machines[0], state.bodies};
        for (const Tyre& tyre : view.model.tyres) {
            Row row = rowAboutHinge(view.hinge(tyre.wheel), state.bodies);
            row.key = rowKey(RowOwner::rig, 0, tyre.wheel);
            row.kind = Row::Kind::velocity;
            row.speed = treadSpeed / kRadius;
            row.lower = -1e6, row.upper = 1e6;
            state.solver.add(row);
        }
    }
};

}  // namespace berm::test
