// What a soil says of its own grains. Whatever it leaves out follows from its bulk values.
#pragma once

#include <memory>
#include <optional>

namespace berm {
namespace dem {
struct GrainShape;
}

struct StatedGrains {
    std::shared_ptr<const dem::GrainShape> shape;  // null for the nonsmooth solver's spheres
    std::optional<double> friction, rollingResistance, cohesion, youngsModulus, restitution, surfaceEnergy;
    std::optional<double> solidFraction;
};

}  // namespace berm
