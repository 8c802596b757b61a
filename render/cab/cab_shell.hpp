// The body of a cab: pillars, panels, doors, roof, lining and glass. Places are measured from the eye.
#pragma once

#include "physics/machine/cab_model.hpp"
#include "render/cab/cab_former.hpp"

namespace berm::render {

// A vertex of `glass` has as its surface: its place on its pane, across and up from the wiper's pivot or the pane's
// foot, m; the wiper's reach, or 0 on a pane with none; and the pane's width. Its cover is its place as a share of the
// pane's width and height.
void addShell(const CabShell& shell, double floor, const Former& outside, const Former& inside, Mesh& glass);

// The middle of a front pillar at a height. `side` is 1 on the left and -1 on the right.
Vec3 frontPillar(const CabShell& shell, double side, double z);

// The wiper stands along z, and turns about x.
void addWiper(const CabShell& shell, const Former& former);

// It rests by the right pillar, and sweeps a quarter turn and back as `phase` goes from 0 to 2 pi.
Pose wiperPose(const CabShell& shell, double phase);

}  // namespace berm::render
