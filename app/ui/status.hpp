// All that the panels show, as the physics thread leaves it after each tick.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "physics/core/math.hpp"
#include "physics/core/profile.hpp"
#include "render/view.hpp"

namespace berm {

// Who has the first machine's levers.
enum class Driver { user, demo, script, nobody };

// Of the first machine's tool, or with no machine of the first rig's.
struct ToolGauges {
    static constexpr int kHistorySeconds = 8;

    double load = 0;    // kg
    double force = 0;   // size of the soil's force, smoothed, N
    double depth = 0;   // of the edge below the starting ground, m
    std::string layer;  // the soil that lay at that depth; empty on a site with no layers
    std::array<float, kHistorySeconds * kStepsPerSecond> forceHistory{};  // one for each step, the newest last, N
};

struct Gauges {
    double time = 0;  // simulated, s
    std::size_t particles = 0;
    double moved = 0;       // all soil cut loose, kg
    double stalledFor = 0;  // how long the first machine's levers have pushed in vain, s
    std::optional<ToolGauges> tool;
    Profile profile;  // smoothed
};

struct PlayStatus {
    Gauges gauges;
    double speed = 1;  // simulated over wall time, in the last second

    int restarts = 0;
    double movedEarlier = 0;  // soil cut loose before the last restart, kg

    std::optional<Driver> driver;  // none if there is no machine
    std::vector<double> levers;    // as they reach the machine, one for each of Bindings::axes
    std::string padName;           // empty with no gamepad

    View view = View::chase;
    bool paused = false;
    bool panelsShown = true;
    int picturesAskedFor = 0;
};

}  // namespace berm
