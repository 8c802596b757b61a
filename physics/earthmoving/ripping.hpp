// Shanks: tools too narrow to carry soil. They break it out in a V, which heaves and stays where it was.
#pragma once

#include "physics/earthmoving/tool.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

// One shank's cut.
struct Tine {
    double width = 0, depth = 0;  // m
    double rake = 0;              // alpha, rad
    double friction = 0;          // delta, rad
    double room = kInfinity;      // that a crescent has to each side before it meets its neighbour's, m
};

struct TineFailure {
    double force = 0;  // P, at delta to the face's normal, N
    double side = 0;   // s: how far the soil breaks out to each side of the shank at the surface, m
};

// The weakest of McKyes and Ali's (1977) wedges: a flat one ahead of the shank, with a crescent on each side.
TineFailure weakestCrescents(Tine tine, const Material& soil, double gravity);

// Loosens the columns that the shanks passed in the last step.
void ripSoil(const Tool& tool, Terrain& terrain);

// Appends the contacts of the shanks' faces, backs and sides.
void meetSoilWithShanks(Tool& tool, const Body& body, const Terrain& terrain, double gravity);

}  // namespace berm
