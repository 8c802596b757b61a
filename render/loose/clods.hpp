// Where each clod is drawn, and how it lies among the others.
#pragma once

#include "render/loose/clod_tracker.hpp"
#include "render/plan/ground_image.hpp"

namespace berm::render {

// With more than these, as at high soil detail, the drawing takes short cuts.
inline constexpr std::size_t kManyClods = 20'000;

struct Clod {
    const TrackedClod* tracked = nullptr;
    glm::vec3 position{0};  // from the eye, m
    float radius = 0;       // m
    glm::vec3 outward{0};   // away from its neighbours: the normal of the mass that it is part of, or short if alone
    float packing = 0;      // the share of the space round it that clods fill
    float proud = 0;        // how far it stands out from the face of its mass, m
};

// The clods that can be seen at an instant, nearest first. With `buriedToo`, those inside a mass are kept.
std::vector<Clod> arrangeClods(const ClodTracker& tracker, const Vec3& eye, double time, bool buriedToo = false);

// Loose grains make no lumps. This draws a clod of them into the face of its mass, or spreads it on the ground.
void slump(Clod& clod, const GroundImage& ground, const Vec3& eye);

}  // namespace berm::render
