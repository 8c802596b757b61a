// What `berm lab level` found, and its report.
#pragma once

#include "app/lab/result.hpp"
#include "app/levelling/leveller.hpp"

namespace berm::lab {

// Times are the processor's, s. Errors are root mean squares, m.
struct Learning {
    std::size_t seen = 0, heldBack = 0;  // passes
    std::vector<double> losses;          // by epoch
    double seenError = 0;
    double error = 0, unchangedError = 0, geometricError = 0;  // on those held back
    double simulatingTime = 0, trainingTime = 0;
};

struct PileTrial {
    levelling::Pile pile;
    levelling::Relief target;
    std::vector<levelling::Stage> planned, automatic;

    std::size_t bestAutomatic() const;  // the stage that left the least, by which it is judged
};

struct ContinuumCheck {
    std::size_t pile = 0, particles = 0;
    double spacing = 0, time = 0;
    bool through = false;
    levelling::Relief ground;
};

struct LevelFindings {
    std::vector<PileTrial> trials;
    levelling::PassModel model;
    std::optional<Learning> learning;
    std::optional<ContinuumCheck> check;
    double levellingTime = 0;
};

Result reportOf(const LevelFindings& found);

// A picture of each pile's error, pass by pass.
std::string mapsOf(const LevelFindings& found);

}  // namespace berm::lab
