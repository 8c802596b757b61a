// How loud the user wants it.
#pragma once

namespace berm {

// Positions of two sliders, from 0 to 1. The amplitude goes with the square, so half way is 12 dB down.
struct SoundVolumes {
    double master = 0.8;
    double alarms = 0.5;  // horns, and travel and reversing alarms

    bool operator==(const SoundVolumes&) const = default;
};

}  // namespace berm
