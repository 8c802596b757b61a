// The grains that a model's soil is to be made of, and what they will cost.
// docs/engineer/engines.md describes the engine.
#pragma once

#include <memory>
#include <vector>

#include "physics/dem/recipe.hpp"
#include "physics/world/model.hpp"

namespace berm {
namespace dem {
class GrainSolver;
}
namespace sph {
struct Settings;
}

struct GrainPlan {
    double diameter = 0;                    // the mean, m
    std::vector<dem::GrainRecipe> recipes;  // for each kind of soil, as Strata numbers them. They have one shape
    double solidFraction = 0;               // at which the whole bed is packed
    double depth = 0;                       // the mean, m
    double count = 0;                       // about how many there will be at one time
    double bytes = 0;                       // the most memory that a run takes

    // If the grains are the particles of a continuum: how it is solved, and their lattice at the start, m.
    std::shared_ptr<const sph::Settings> continuum;
    Vec3 pitch{0};
    double wholeCount = 0;        // that the whole site would take
    bool onDemand = false;        // they are made only where the active domain reaches
    double steepCount = 0;        // of those, the ones that are made at once, since their ground may give way
    double mostLive = kInfinity;  // at which the run stops, rather than run out of memory

    // The world starts with no grains. Its owner calls GrainGround::lay(), or follows a journal.
    bool laidLater = false;

    const std::shared_ptr<const dem::GrainShape>& shape() const { return recipes.front().material.shape; }

    // How far above the starting surface the bed is packed before it settles, where the soil is this deep, m.
    double overfill(double soilDepth) const;
};

// Of the soil above the rock, m.
double meanDepth(const Site& site);

// Quick, whatever the number of grains.
GrainPlan planGrains(const Model& model, double diameter);

// For the model's grains, among things that move at up to `speed`, m/s.
std::unique_ptr<dem::GrainSolver> makeGrainSolver(const Model& model, double speed);

}  // namespace berm
