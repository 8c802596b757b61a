// Small lumps strewn on worked ground. They are for the look alone: the physics knows nothing of them.
#pragma once

#include <vector>

#include "render/clods.hpp"

namespace berm::render {

// Thick on loose soil, and thinning out round the work, with none on pressed ground. They are placed by the site's
// coordinates, so that they stay put when a patch is remade or gives way to one of another level. `mesh` is that of a
// GroundPatch, `size` metres wide, and the crumbs share its origin.
std::vector<Clod> scatterCrumbs(const Mesh& mesh, const Vec3& origin, double size);

}  // namespace berm::render
