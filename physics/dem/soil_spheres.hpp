// The spheres for a soil's bulk values, and what they reach.
#pragma once

#include <span>
#include <string>

#include "physics/dem/sphere_family.hpp"
#include "physics/soil/soil.hpp"

namespace berm::dem {

struct SoilSpheres {
    BulkValues wanted;
    SphereChoice spheres;
    BulkValues reached;
};

inline BulkValues bulkValuesOf(const Soil& soil) {
    return {soil.frictionAngle, soil.cohesion, soil.dilatancy, soil.youngsModulus};
}

// What `berm lab calibrate` found for the library's soils. `reached` was measured on fresh samples.
std::span<const SoilSpheres> shippedSpheres();

// The shipped one with these values, or else chooseSpheres() and what is expected of them.
SoilSpheres spheresFor(const BulkValues& wanted);

// A sentence that names the soil, if its strength or dilatancy is beyond any spheres. Otherwise nothing.
std::string shortfallOf(const SoilSpheres& found, const std::string& soil);

}  // namespace berm::dem
