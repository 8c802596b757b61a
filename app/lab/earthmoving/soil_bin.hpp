// A tool on a set path through a bin of one soil, for either engine.
#pragma once

#include <functional>
#include <memory>

#include "physics/world/model.hpp"

namespace berm::lab {

struct SoilBin {
    Vec2 size{0};                             // m
    double cell = 0.1;                        // m
    double depth = 0;                         // below z = 0, m
    std::function<double(double x)> surface;  // level at z = 0 if there is none
    Rig rig;

    // With a `grain` of 0 it is the real-time model's.
    std::shared_ptr<const Model> model(const Soil& soil, double grain) const;
};

}  // namespace berm::lab
