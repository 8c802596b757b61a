// Widens an outside view so that it takes in the markers and wires near its subject.
#pragma once

#include "physics/worksite/worksite.hpp"
#include "render/plan/orbit.hpp"

namespace berm {
struct Aids;
}

namespace berm::render {

// It lags in simulated time, so a marker that comes or goes does not jolt the picture. Keep one for each view.
class Widening {
public:
    // `aids` may be null. Zooming in gives the markers up.
    Orbit apply(Orbit orbit, const Aids* aids, std::span<const OverheadLine> lines, double zoom, double time);

private:
    Vec3 shift_{0};
    double scale_ = 1;
    double time_ = -kInfinity;
};

}  // namespace berm::render
