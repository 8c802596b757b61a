// What one particle is drawn as: a body of fines, which joins its neighbours' in one mass, with lumps and crumbs in it.
#pragma once

#include "physics/soil/soil.hpp"
#include "render/plan/mesh.hpp"

namespace berm::render {

// A level below 0: one piece, with the fewest faces.
inline constexpr int kSpeck = -1;

// Each piece is a ball of unit radius. A vertex's `surface` is the piece's centre and size, in the particle's radii.
// Its `cover` is the piece's number, how far it is fines and no lump, how angular it is, and a number of the vertex's
// own. At level 0 there is one piece, which is part way between fines and lump.
Mesh clodMesh(SoilGrain grain, int level);

// The particle itself, of unit radius.
Mesh particleBall(int level);

}  // namespace berm::render
