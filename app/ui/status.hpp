// All that the panels show, as the physics thread leaves it after each tick.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "input/bindings.hpp"
#include "physics/core/math.hpp"
#include "physics/core/profile.hpp"
#include "physics/earthmoving/zone_view.hpp"
#include "physics/machine/controls.hpp"
#include "physics/world/cell_report.hpp"
#include "render/common/overlays.hpp"
#include "render/common/view.hpp"

namespace berm {

struct LessonStatus;
struct Score;

// Who has a machine's levers. `own` is the driver that a truck comes with, and `program` is on the pipe.
enum class Driver { user, demo, own, script, nobody, program };

// Of the machine that is sat in. What it has no use for is left out.
struct MachineGauges {
    double revs = 0;                 // rad/s
    double ratedRevs = 0;            // rad/s
    std::optional<double> pressure;  // the highest at a pump, smoothed, Pa
    double reliefPressure = 0;       // Pa
    double sinceRelief = kInfinity;  // since oil last went over a relief valve, s
    double fuel = 0;                 // used so far, L
    std::optional<int> gear;
    double speed = 0;                 // ahead, smoothed, m/s
    double slip = 0;                  // 0..1, smoothed
    bool onTyres = false;             // else on tracks
    std::optional<double> bedLoad;    // kg
    std::optional<double> slingLoad;  // kg, smoothed; none while nothing hangs
};

// Of that machine's tool, or with no machine of the first rig's.
struct ToolGauges {
    double load = 0;    // kg
    double force = 0;   // size of the soil's force, smoothed, N
    double depth = 0;   // of the edge below the starting ground, m
    std::string layer;  // the soil that lay at that depth; empty on a site with no layers
};

// The last steps, for plots.
struct History {
    static constexpr int kSeconds = 8, kSteps = kSeconds * kStepsPerSecond;
    using Series = std::array<float, kSteps>;  // one for each step, the newest last

    Series force{};                                   // size of the soil's on the tool, N
    Series pressure{};                                // the highest at a pump, Pa
    std::array<Series, kStageNames.size()> stages{};  // ms
};

struct Gauges {
    double time = 0;  // simulated, s
    std::size_t particles = 0;
    double particleDiameter = 0.1;  // the usual one, m
    double moved = 0;               // all soil cut loose, kg
    double stalledFor = 0;          // how long the machine's levers have pushed in vain, s
    std::optional<MachineGauges> machine;
    std::optional<ToolGauges> tool;
    Profile profile;  // smoothed
    History history;
};

// How much of the guidance's display is shown.
enum class GuidanceLayout { whole, lightBar, off };

// As the user has it. What the seat does not offer is off.
struct GuidanceChoice {
    GuidanceLayout layout = GuidanceLayout::off;
    bool colours = false;    // of cut and fill, on the ground
    bool autoBlade = false;  // there is one to switch on
    double heightUnit = 1;   // a metre or a foot, m
    bool hasHint = false;    // the planner knows this machine
    bool hint = false;       // its pass is shown
};

struct PlayStatus {
    Gauges gauges;
    double speed = 1;  // simulated over wall time in the last second, leaving out slow motion

    int restarts = 0;
    double movedEarlier = 0;  // soil cut loose before the last restart, kg

    std::size_t seat = 0, seats = 0;  // the machine that is sat in, and how many there are
    std::string machineName;
    std::optional<Driver> driver;  // none if there is no machine
    bool demoCanWork = true;
    std::shared_ptr<const Layout> layout;  // of its controls; null if there is no machine
    std::vector<double> levers;            // as they reach it, one for each of Layout::axes
    Switches switches;
    int direction = 1;                        // see Hands
    std::optional<std::size_t> pickedSwitch;  // see Hands
    std::string padName;                      // empty with no gamepad
    HandsStatus hands;
    GuidanceChoice guidance;

    View view = View::chase;
    bool paused = false;
    bool panelsShown = true;
    int picturesAskedFor = 0;

    std::optional<Action> armed;  // Restart or Quit, which one more press will carry out
    int slowness = 1;             // ticks to a step

    std::string notice;  // the last thing that the user should be told
    int notices = 0;     // how many there have been

    bool inspectorShown = false;
    Selection selection;
    std::optional<CellReport> cell;                  // the one selected, as it now is
    std::optional<ZoneFigures> zone;                 // likewise
    std::shared_ptr<const std::vector<Soil>> soils;  // as they now are, by kind

    // Both are null outside an exercise.
    std::shared_ptr<const LessonStatus> lesson;
    std::shared_ptr<const Score> score;  // renewed about once a second, and at the end
    bool exam = false;
    bool walking = false;  // a walk-round has the keys and buttons that work a menu
};

}  // namespace berm
