// A rough body that falls straight into a level bin of the continuum.
#pragma once

#include <vector>

#include "app/lab/experiment.hpp"
#include "physics/collision/convex.hpp"
#include "physics/sph/settings.hpp"

namespace berm::lab {

struct DropBin {
    sph::Settings settings;
    double density = 0;  // in bulk, kg/m^3
    Vec3 size{0};        // m

    // An even number each way in plan, so that at any spacing the body lands between four particles.
    Vec3 counts() const;
    double particles() const;
    double work() const;  // that a drop adds to the progress
};

struct FallingBody {
    Convex shape;       // its lowest point is at the origin
    double mass = 0;    // kg
    double height = 0;  // of that point above the soil, m
};

struct Penetration {
    std::vector<Point> depths;  // of the lowest point, by the time since it touched
    bool stopped = false;       // or else it was still sinking at the end

    double depth() const { return depths.back().y; }
};

Penetration dropInto(const DropBin& bin, const FallingBody& body, const Request& request, Workers& workers,
                     Progress& progress);

}  // namespace berm::lab
