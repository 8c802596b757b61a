// The resting soil as bodies and as particles meet it.
#pragma once

#include "physics/collision/ground.hpp"
#include "physics/particles/surroundings.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

class TerrainGround final : public Ground {
public:
    explicit TerrainGround(const Terrain& terrain) : terrain_(terrain) {}

    GroundSample at(const Vec2& point) const override;
    Vec2 extent() const override { return terrain_.site().extent(); }

private:
    const Terrain& terrain_;
};

class TerrainFloor final : public Floor {
public:
    explicit TerrainFloor(const Terrain& terrain) : terrain_(terrain) {}

    void touch(const Particles& particles, std::size_t first, std::span<FloorContact> contacts) const override;

private:
    const Terrain& terrain_;
};

}  // namespace berm
