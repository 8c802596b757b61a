// What the camera takes in when there is no machine to follow.
#pragma once

#include <optional>

#include "physics/world/model.hpp"
#include "render/plan/ground_image.hpp"

namespace berm::render {

// A ball to keep in sight.
struct Framing {
    Vec3 centre{0};
    double radius = 0;   // m
    double bearing = 0;  // of the best line of sight, rad
};

// All the rigs, beds, blocks and props, and the ground beneath them. Nothing if there are none.
std::optional<Framing> frameBodies(const Model& model, const Readings& readings, const GroundImage& ground);

// The steepest face of the starting ground, from its low side. Nothing if the site is level, or is better seen
// whole: wide ground, or ground with a photo.
std::optional<Framing> frameSteepest(const Site& site);

// The ground that has moved, or as much of it as lies near the steepest face. Until any has, that face.
Framing frameMoved(const Framing& steepest, const GroundImage& ground);

}  // namespace berm::render
