// A prop as a footing: the pressure that the soil under it bears, by how far it has sunk.
#pragma once

#include "physics/earthmoving/subsoil.hpp"
#include "physics/world/prop_shape.hpp"

namespace berm {

// What a prop remembers of the ground under it.
struct PropSeat {
    Vec3 soundedAt{kInfinity};  // the point of the surface under which the curve was taken
    CompactionCurve curve;
    double rate = 0;  // at which it has lately sunk, m/s
};

class PropFooting {
public:
    // On the terrain. Takes the seat's curve afresh if the prop shows, and it or its ground has moved.
    static PropFooting onTerrain(const PropShape& shape, const Pose& pose, const Terrain& terrain, double gravity,
                                 bool covered, PropSeat& seat);

    // On a bed's load, which shears and does not compact.
    static PropFooting onLoad(const PropShape& shape, const Material& soil, double gravity);

    double pressureAt(double depth) const;  // at rest, Pa
    double gain() const { return gain_; }   // from the rate of sinking

private:
    explicit PropFooting(const StripCapacity& capacity) : capacity_(capacity) {}

    StripCapacity capacity_;
    const CompactionCurve* curve_ = nullptr;
    double give_ = 0;  // the share of its depth that is elastic, m
    double gain_ = 1;
};

}  // namespace berm
