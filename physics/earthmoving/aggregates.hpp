// The aggregates: the soil of each zone and each load as a rigid body, through which all its force reaches the tool.
#pragma once

#include <span>

#include "physics/earthmoving/loose_soil.hpp"
#include "physics/earthmoving/tool.hpp"
#include "physics/earthmoving/zone.hpp"
#include "physics/multibody/solver.hpp"

namespace berm {

// Tags all loose soil with the tool that it belongs to, and sums it into that tool's aggregates, fill and load.
// `members` is working memory.
void gatherSoil(std::span<Tool> tools, std::span<const Body> bodies, const Strata& strata, LooseSoil& loose,
                std::vector<Membership>& members);

// Makes the bodies of a tool's aggregates, and adds their contacts with the tool and the failure plane.
void addAggregateRows(Tool& tool, double particleDiameter, std::span<Body> bodies, BodySolver& solver);

// After the solve, and before the bodies move.
void finishAggregates(Tool& tool, std::span<const Body> bodies, const BodySolver& solver);

// The soil of a wedge is a sliding block, which is what drives a slice of ground up into a bucket. Its particles are
// loose and would only heap up ahead, so those below the standing surface take the aggregate's forward speed.
void guideWedge(const Tool& tool, const Body& wedge, Particles& particles);

}  // namespace berm
