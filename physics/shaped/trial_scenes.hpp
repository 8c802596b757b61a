// The two trials of Nye et al. (2014), with the materials of their Table II. The lab runs them, and the benchmark.
#pragma once

#include <cstdint>

#include "physics/dem/enclosure.hpp"
#include "physics/dem/grain.hpp"
#include "physics/shaped/grain_shape.hpp"

namespace berm::dem {

inline constexpr double kTrialGrainSize = 0.017;  // taken as the bounding sphere's diameter, m
inline constexpr double kTrialStep = 1e-5;        // s
inline constexpr std::size_t kDepositionGrains = 9025, kDrumGrains = 15579;

// Any other number of grains than the paper's gives the same scene to scale.
struct TrialScene {
    GrainMaterial material;
    Grains grains;  // at rest on a grid, turned at random
    Enclosure enclosure;
    double width = 0;    // the bin's side or the drum's diameter, m
    double fastest = 0;  // about the hardest blow that a grain will take, m/s
};

// A block of grains falls into a square bin with twice its plan, whose floor has a corner at the origin. The paper
// gives neither the grid nor the floor's size.
TrialScene depositionScene(const std::shared_ptr<const GrainShape>& shape, std::size_t grains = kDepositionGrains,
                           std::uint64_t seed = 0);

// The drum turns about y through the origin, and lifts the grains toward -x. The paper's has a radius of 0.5 m and
// turns at pi rad/s; a smaller one has the same Froude number. Its length, 0.6 radii, is not the paper's, which gives
// none.
TrialScene drumScene(const std::shared_ptr<const GrainShape>& shape, std::size_t grains = kDrumGrains,
                     std::uint64_t seed = 0);

}  // namespace berm::dem
