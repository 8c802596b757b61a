// A solid as particles meet it.
#pragma once

#include <vector>

#include "physics/collision/solid.hpp"
#include "physics/multibody/body.hpp"
#include "physics/particles/surroundings.hpp"

namespace berm {

class Lumps {
public:
    Lumps() = default;
    explicit Lumps(const Solid& solid);

    // Of a point in the solid's frame, by the same rule as the particle solver's.
    Clearance clearance(const Vec3& point) const;

    // One for each convex piece. They point into this object.
    void appendPlates(const Body& body, double friction, std::vector<Plate>& plates) const;

private:
    struct Lump {
        Vec3 middle{0}, halfSize{0};  // of the box round it
        std::vector<Facet> facets;    // from that middle
    };

    std::vector<Lump> lumps_;
};

// Whether any particle's centre is within `reach` of a point.
bool anyParticleNear(const Particles& particles, const Vec3& point, double reach);

}  // namespace berm
