// The parts of a track, from its sizes. Places are from the sprocket's axle, in the axes of the body that holds it.
#pragma once

#include "physics/machine/gear_model.hpp"
#include "render/plan/mesh.hpp"

namespace berm::render {

// One shoe with its links. Its origin is at the grousers' tips, with z toward the inside of the belt.
std::vector<Shape> shoeShapes(const Track& track, Detail detail);

// Where each shoe is once the sprocket has turned through `angle`.
std::vector<Pose> shoePoses(const Track& track, double angle);

// The rest are for a track that has rollers. Wheels are about their own axles.
std::vector<Shape> sprocketShapes(const Track& track, Detail detail);
std::vector<Shape> idlerShapes(const Track& track, Detail detail);
std::vector<Shape> rollerShapes(const Track& track, Detail detail);
std::vector<Shape> trackFrameShapes(const Track& track);

// Those under the frame, then those that carry the top run.
std::vector<Pose> rollerPoses(const Track& track, double angle);

}  // namespace berm::render
