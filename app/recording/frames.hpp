// The contents of a VIEW chunk: what was to be seen, several times a second.
#pragma once

#include <optional>
#include <vector>

#include "app/recording/grains.hpp"
#include "physics/worksite/aids.hpp"
#include "physics/world/model.hpp"

namespace berm::rec {

inline constexpr std::int64_t kStepsToAFrame = 4, kStepsToAFullFrame = 12;

// The last of a chunk is full, and has the markers.
struct Frame {
    Snapshot snapshot;  // if it is not full, only the readings
    bool full = false;
    Grains grains;  // once it has been read, in place of the particles
    std::vector<Marker> markers;
};

// It changes nothing in them.
std::string writeFrames(std::vector<Frame>& frames);

// `start` is the model's own first snapshot, which gives what the chunk leaves out. Throws Unsound.
std::vector<Frame> readFrames(std::string_view bytes, std::int64_t step, const Snapshot& start, int soilKinds);

}  // namespace berm::rec
