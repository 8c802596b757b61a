// How rigid things are drawn: by shaders/mesh.vert and shaders/solid.frag, with a Finish in each vertex's surface.w.
#pragma once

#include "render/plan/frame_plan.hpp"

namespace berm::render {

inline constexpr Technique kSolid{"mesh.vert", "solid.frag"};
inline constexpr Technique kGlass{"mesh.vert", "solid.frag", Layer::blended, 50, 1};
inline constexpr Technique kImported{"mesh.vert", "solid.frag", Layer::opaque, 0, 2, true};

// The instance with soil of a linear colour on it: dust all over, and mud toward the ground. `ground` is the ground's
// height above the frame's origin, m. `amount` runs from 0, clean, to 1.
inline Instance soiled(Instance instance, const glm::vec3& soil, float ground, float amount = 1) {
    instance.a = {soil, amount};
    instance.b.x = ground;
    return instance;
}

// With mud at any height, as on a bucket: 1 is as much as at the ground.
inline Instance caked(Instance instance, float share) {
    instance.b.z = share;
    return instance;
}

// With its lenses lit: 0 is off, and 1 fully on.
inline Instance lit(Instance instance, float strength) {
    instance.b.y = strength;
    return instance;
}

// The noise by which dirt and wear are spread, for Slot::grime.
std::shared_ptr<const Texture> makeGrimeTexture();

}  // namespace berm::render
