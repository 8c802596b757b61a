// The resting soil as bodies and as particles meet it.
#pragma once

#include "physics/collision/ground.hpp"
#include "physics/particles/surroundings.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

class Bearing;

class TerrainGround final : public Ground {
public:
    explicit TerrainGround(const Terrain& terrain, const Bearing* bearing = nullptr)
        : terrain_(terrain), bearing_(bearing) {}

    GroundSample at(const Vec2& point) const override;
    double height(const Vec2& point) const override { return terrain_.surface(point).height; }
    double rollingResistance(std::uint64_t sole) const override;
    Vec2 extent() const override { return terrain_.site().extent(); }

private:
    const Terrain& terrain_;
    const Bearing* bearing_;
};

class TerrainFloor final : public Floor {
public:
    explicit TerrainFloor(const Terrain& terrain) : terrain_(terrain) {}

    void touch(const Particles& particles, std::size_t first, std::span<FloorContact> contacts) const override;

private:
    const Terrain& terrain_;
};

}  // namespace berm
