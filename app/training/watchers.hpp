// Each watches for the breaking of some of the rules. docs/instructor/scoring.md says how each is measured.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "app/training/referee.hpp"

namespace berm {

// Starting, stopping and the walk-round.
class CabWatcher {
public:
    explicit CabWatcher(const Scrutiny& now) : before_(now.machine.switches), ran_(before_.ignition) {}
    void watch(const Scrutiny& now, Referee& referee);

    // When a walk-round has been finished.
    static void judgeWalk(const Scrutiny& now, Referee& referee);

private:
    Switches before_;
    bool ran_, wasOnFoot_ = false;
    double hootedAt_ = -kInfinity;
};

// How the machine itself is driven and treated.
class HandlingWatcher {
public:
    explicit HandlingWatcher(const Scrutiny& now)
        : heading_(now.machine.heading), strokes_(now.model.actuators.size()) {}
    void watch(const Scrutiny& now, Referee& referee);

private:
    struct Stroke {
        double rush = 0;  // its speed of late, as a signed share of full speed
        bool atEnd = false;
    };

    void watchTravel(const Scrutiny& now, Referee& referee);
    void watchLoadOnSlope(const Scrutiny& now, Referee& referee);
    void watchTilt(const Scrutiny& now, Referee& referee);
    void watchSpin(const Scrutiny& now, Referee& referee, bool turning);
    void watchRipper(const Scrutiny& now, Referee& referee, bool turning);
    void watchEndStops(const Scrutiny& now, Referee& referee);
    void watchSweeping(const Scrutiny& now, Referee& referee);

    double heading_;  // rad
    std::vector<Stroke> strokes_;
    int slams_ = 0;
    double astray_ = 0;  // travelled with the bucket out of its band, m
    int metresCharged_ = 0;
    bool forward_ = true;
    double carried_ = 0;  // when that began, kg
    double steep_ = 0, noseDown_ = 0, spinning_ = 0, sweeping_ = 0, wrenching_ = 0, relieving_ = 0;  // s
};

// People, services, lines, cones and whatever else is near.
class SurroundingsWatcher {
public:
    explicit SurroundingsWatcher(const Scrutiny& now) : swing_(now.machine.swing) {}
    void watch(const Scrutiny& now, Referee& referee);

private:
    void watchServices(const Scrutiny& now, Referee& referee);
    void watchLines(const Scrutiny& now, Referee& referee);
    void watchKnocks(const Scrutiny& now, Referee& referee);
    void watchSling(const Scrutiny& now, Referee& referee);

    double swing_;                                 // rad
    std::int64_t servicesDue_ = 0, linesDue_ = 0;  // the step before which nothing can come too near
    std::vector<bool> knocked_;                    // cones, then stakes
    std::optional<std::size_t> hanging_;           // the prop that the sling bore in the last step
};

class TruckWatcher {
public:
    void watch(const Scrutiny& now, Referee& referee);

private:
    struct Truck {
        bool underTool = false, droveUnder = false;  // its cab
        std::optional<double> beside;                // soil on the ground round it at the last look, m^3
        double load = 0;                             // then, kg
        double spilt = 0;                            // and not yet charged, m^3
    };

    void watchCab(const Scrutiny& now, Referee& referee, std::size_t machine);
    void watchSpill(const Scrutiny& now, Referee& referee, std::size_t machine, std::size_t bed);

    std::vector<Truck> trucks_;         // one for each machine
    std::optional<double> loadUpHigh_;  // the most in the bucket since it came too high over a body, kg
};

// Trench sides and edges. It surveys the ground near where the tool has been, a patch at a time.
class GroundWatcher {
public:
    void watch(const Scrutiny& now, Referee& referee);

    // When the last step is done: what is left wrong is charged, for however short a time it has been so.
    void finish(const Scrutiny& now, Referee& referee);

    // Round all the patches. Nothing if the tool has not worked.
    std::optional<std::array<Vec2, 2>> workedBounds() const;

private:
    using Patch = std::array<int, 2>;

    // What one round of all the patches has found.
    struct Round {
        std::vector<std::array<int, 2>> steep;  // a bearing, and a place along the side that faces that way
        double deepest = 0;                     // of the steep places, m
        double spoilArea = 0, strayArea = 0;    // m^2
        Vec3 steepPlace{0}, spoilPlace{0}, strayPlace{0};
    };

    void noteTool(const Scrutiny& now);
    void survey(const Scrutiny& now, std::size_t number);
    void surveyCut(const Scrutiny& now, const Vec3& floor);
    void endRound(const Scrutiny& now, Referee& referee, bool last);

    std::vector<Patch> patches_;   // in the order in which they were met
    std::vector<double> stoodAt_;  // the machine's level when it met each, m
    std::vector<Patch> sorted_;
    std::size_t next_ = 0;
    Round round_;
    std::optional<double> steepSince_, spoilSince_;  // s
    bool steepCharged_ = false, spoilCharged_ = false;
    double strayCharged_ = 0;  // m^2
};

}  // namespace berm
