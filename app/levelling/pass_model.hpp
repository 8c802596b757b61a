// A learnt model of what one pass of the dozer does to the ground. docs/engineer/levelling.md describes it.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "app/levelling/strip.hpp"
#include "physics/soil/soil.hpp"

namespace berm::levelling {

// All that the model is told of a soil.
struct SoilTraits {
    SoilTraits() = default;
    explicit SoilTraits(const Soil& soil);

    float friction = 0, cohesion = 0, stiffness = 0, compression = 0;  // each about -1 to 1
    float swell = 0;
};

struct Pass {
    SoilTraits soil;
    Terrain before;
    BladePath path;
    Relief after;
};

struct PassModel {
    static constexpr double kBladeWidth = 3.88;  // of the dozer that it stands for, m

    // Each layer's inputs and outputs. Three make the sweep of the blade, and two what the tracks then do.
    static constexpr std::array<std::array<int, 2>, 5> kShapes{{{27, 32}, {32, 32}, {32, 8}, {27, 32}, {32, 1}}};

    static PassModel untrained(std::uint64_t seed);

    // `after` is not read.
    Relief predict(const Pass& pass) const;

    std::array<std::vector<float>, kShapes.size()> layers;  // by columns
};

// The ground cut down to the edge, with no fill.
Relief geometricCut(const Pass& pass);

// The share of a cell that the blade passes over, and that a track's rut takes.
float coverOf(int across);
float trackCoverOf(int across);

// A file of format 1. The reader throws an InputError.
std::string fileOf(const PassModel& model);
PassModel readPassModel(const std::filesystem::path& file);
std::filesystem::path shippedPassModel();

}  // namespace berm::levelling
