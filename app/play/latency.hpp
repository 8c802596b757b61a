// How soon a lever's movement reaches the picture. It plays in a real window, by the real clock, and moves the stick of
// a simulated gamepad, which the joystick in the excavator's cab follows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/common/devices.hpp"
#include "render/common/picture.hpp"

namespace berm {

struct LatencyTrial {
    PixelSize size{960, 540};
    std::optional<Quality> quality;
    int threads = 0;  // 0 for playThreads()
    int moves = 60;
};

// The time from the step that a lever goes fully over in, to that in which the cutting edge has gone kMark.
struct ValveDelay {
    static constexpr double kMark = 0.01;  // m

    std::string lever;
    double time = 0;  // simulated, s
};

struct LatencyResult {
    std::string device;
    Quality quality = Quality::automatic;  // as it was chosen
    PixelSize size;
    double frame = 0;            // the mean time between two, s
    std::vector<double> delays;  // from each move to the end of the first frame that shows it, shortest first, s
    int mostFrames = 0;          // that were finished after a move, up to and with that one
    int disagreements = 0;       // frames whose pixels had the lever in one place, and whose step had it in the other
    std::size_t queued = 0;      // the most finished frames that can wait for the display
    std::vector<ValveDelay> valves;

    double mean() const;
    double quantile(double share) const;
};

// Call it on the main thread. Throws what play() throws, and std::runtime_error if the window is closed first.
LatencyResult measureLatency(const LatencyTrial& trial);

std::string latencyLines(const LatencyResult& result);

}  // namespace berm
