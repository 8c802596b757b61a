// The deposition of spheres, run by the program `lmp`.
#pragma once

#include <cstdint>

#include "physics/shaped/trial_scenes.hpp"

namespace berm {

enum class LammpsStyle {
    granular,  // pair_style granular, with Hertz, Mindlin and Tsuji's damping: the same law as Berm's
    history,   // gran/hertz/history: older and quicker, with its damping matched at one speed
};

struct LammpsResult {
    double seconds = 0;  // of processor time, in its loop of steps alone
    double height = 0;   // of the grains' centre of mass at the end, m
};

// Throws std::runtime_error, which says what to install if there is no `lmp`.
LammpsResult runLammps(const dem::TrialScene& scene, double step, std::int64_t steps, LammpsStyle style);

}  // namespace berm
