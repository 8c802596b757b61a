// What is drawn of one step. It shares nothing that changes with the simulation. Local axes.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "physics/earthmoving/zone_view.hpp"
#include "physics/terrain/site.hpp"
#include "physics/world/readings.hpp"

namespace berm {

// Samples (x, y) * kTileSize onward, by rows from the south. Those beyond the site's rim mean nothing.
struct TileImage {
    int x = 0, y = 0;
    std::array<float, kTileSize * kTileSize> height;      // m
    std::array<float, kTileSize * kTileSize> loose;       // depth of loosened soil at the surface, m
    std::array<float, kTileSize * kTileSize> sunk;        // how far compaction has lowered the layers, m
    std::array<float, kTileSize * kTileSize> compaction;  // w at the surface: 1 in the bank, less when loose
    std::array<std::array<std::uint8_t, 3>, kTileSize * kTileSize>
        looseColour;                                        // sRGB, of what the loose soil is made of
    std::array<std::uint8_t, kTileSize * kTileSize> crack;  // 255 as the wall falls
};

struct ParticleImage {
    std::array<float, 3> position;  // from Snapshot::particleOrigin, m
    float radius;                   // m
    std::array<float, 3> velocity;  // m/s: a step ago the particle was at position - velocity * kStep
    std::uint32_t id;
    std::uint32_t kind : 3;   // of soil, as Strata numbers them
    std::uint32_t turn : 29;  // of a shaped grain: see grain_image.hpp. 0 is none
};

struct Snapshot {
    Readings readings;
    Vec3 particleOrigin{0};
    std::vector<ParticleImage> particles;
    ZoneView zones;
    std::vector<std::shared_ptr<const BedImage>> beds;  // one for each

    // The tiles that changed since the snapshot before this one. A tile never sent is as the Site has it.
    std::vector<std::shared_ptr<const TileImage>> tiles;
};

}  // namespace berm
