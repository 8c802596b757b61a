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

private:
    struct Fall;

    static Fall fallFrom(const Terrain& terrain, Cell cell);
    bool bankFails(const Terrain& terrain, Cell cell) const;
    void slide(Terrain& terrain, Cell cell) const;

    double gravity_;
    double startDrop_, stopDrop_;  // over one cell, m
    int passes_;
    std::vector<Cell> cells_;
};

}  // namespace berm
