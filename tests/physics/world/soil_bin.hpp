// Rigs in a bin of soil, for tests.
#pragma once

#include <utility>

#include "physics/world/world.hpp"
#include "tests/physics/earthmoving/theory.hpp"
#include "tests/physics/terrain/sites.hpp"

namespace berm::test {

inline std::shared_ptr<Model> binWith(const Soil& soil, Rig rig,
                                      std::shared_ptr<const Site> site = flatSite({14, 10})) {
    return std::make_shared<Model>(Model{.soil = soil, .site = std::move(site), .rigs = {std::move(rig)}});
}

// A blade that slides into the ground along its own face in the first second, to x = 3, and then follows `travel`:
// pairs of a time and the distance gone.
inline Rig cuttingRig(double width, const Cut& cut, const std::vector<Vec2>& travel, double heading = 0) {
    const auto at = [&](double time, double ahead, double height) {
        return Waypoint{
            time, {3 + ahead * std::cos(heading), 5 + ahead * std::sin(heading), height}, heading, cut.rake};
    };
    Rig rig{blade(width, degrees(cut.toolFriction)),
            {at(0, -(cut.depth + 0.05) / std::tan(cut.rake), 0.05), at(1, 0, -cut.depth)}};
    for (const Vec2& point : travel) rig.path.push_back(at(point.x, point.y, -cut.depth));
    return rig;
}

// Digs for 7 s, holds its load from 9 to 12 s, carries it to x = 11 by 16 s, and has dumped it by 20 s.
inline Rig scoopingRig() {
    const auto at = [](double time, double x, double z, double rakeDeg) {
        return Waypoint{time, {x, 5, z}, 0, radians(rakeDeg)};
    };
    return {bucket(),
            {at(0, 2, 0.05, 40), at(1, 2.7, -0.35, 35), at(5, 5, -0.35, 15), at(6, 5.6, 0, -20), at(7, 5.8, 0.8, -65),
             at(9, 5.8, 2, -65), at(12, 5.8, 2, -65), at(16, 11, 2, -65), at(17, 11, 2, -65), at(20, 11, 1.2, 110)}};
}

inline void runUntil(World& world, double time) {
    while (world.readings().time() < time - kStep / 2) world.step({});
}

inline const ToolReading& toolOf(const World& world) {
    return world.readings().tools[0];
}

// The soil's mean force on the first tool from now until `time`.
inline Vec3 meanForceUntil(World& world, double time) {
    Vec3 sum(0);
    double steps = 0;
    for (; world.readings().time() < time - kStep / 2; ++steps) {
        world.step({});
        sum += toolOf(world).force;
    }
    return sum / steps;
}

// The resting soil above z = 0, less what is missing below it, east of `west`, m^3.
inline double volumeOf(const World& world, double west = 0) {
    const Site& site = *world.model().site;
    double sum = 0;
    for (int j = 0; j < site.rows; ++j) {
        for (int i = static_cast<int>(west / site.cell); i < site.columns; ++i) sum += world.sampleHeight(i, j);
    }
    return sum * square(site.cell);
}

}  // namespace berm::test
