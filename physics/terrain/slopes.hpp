// Avalanching: resting soil that is steeper than it can stand slides downhill.
#pragma once

#include <vector>

#include "physics/terrain/terrain.hpp"

namespace berm {

class Slopes {
public:
    // Queues the columns of the starting ground that are too steep.
    Slopes(Terrain& terrain, double gravity);

    // Lets the queued columns slide for one step.
    void relax(Terrain& terrain);

    // For ground that a body carries: the rise of its plane for each metre along x and y, as gravity sees it. The
    // caller queues the columns when this changes.
    void setTilt(const Vec2& tilt) { tilt_ = tilt; }

private:
    struct Fall;

    Fall fallFrom(const Terrain& terrain, Cell cell) const;
    bool bankFails(const Terrain& terrain, Cell cell) const;
    void slide(Terrain& terrain, Cell cell) const;

    double gravity_;
    Vec2 tilt_{0};
    double leastDrop_;  // over one cell, at which any of the site's soils slides, m
    int passes_;
    std::vector<Cell> cells_;
};

}  // namespace berm
