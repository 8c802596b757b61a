// What a recording holds for those who play it.
#pragma once

#include <optional>

#include "app/recording/chunks.hpp"
#include "app/recording/ground_track.hpp"

namespace berm {

// It is never copied, since its chunks point into its bytes.
struct Contents {
    std::string bytes;
    std::vector<rec::Chunk> chunks;     // the sound ones
    std::vector<rec::Chunk> stretches;  // one for each second
    std::vector<rec::Chunk> views;      // in order of step
    rec::GroundTrack ground;
    std::optional<std::uint64_t> finalHash;  // after the last events
};

}  // namespace berm
