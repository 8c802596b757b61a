// What a surveyor would find of the ground that an earthmoving test has left.
#pragma once

#include <span>
#include <vector>

#include "app/lab/earthmoving/earthmoving_tests.hpp"

namespace berm::lab {

struct CutSurvey {
    double dug = 0;                           // the volume by which the ground is lower than it was, m^3
    double cutDepth = 0, pile = 0, berm = 0;  // m
    std::vector<Point> section, profile;      // the ground's change across the trench, and along its middle
};

// `change` is as Earthmoved has it.
CutSurvey surveyCut(const EarthmovingTest& test, const Site& site, std::span<const double> change);

}  // namespace berm::lab
