// The surroundings as the solver reads them: floats, measured from the particles' origin.
#pragma once

#include <array>

#include "physics/core/lane_records.hpp"
#include "physics/particles/surroundings.hpp"

namespace berm::meso {

using lanes::Float3, lanes::Index, lanes::kBatch, lanes::Octet, lanes::Quad, lanes::Row, lanes::Rows, lanes::Spot;

struct Frame {
    Float3 origin;
    std::array<Float3, 3> axes;
};

struct WallSurface {
    Float3 normal;
    float offset;  // m
    float friction;
};

struct PlateSurface {
    struct Edge {
        float x, y;    // where it starts, m
        float dx, dy;  // its direction, unit
        float length;  // m
    };

    Frame start, end;  // of the step
    Frame rate;        // (end - start) / h
    Float3 spin;       // rad/s
    Float3 low, high;  // the box round it, in its own frame; high[2] is its half thickness
    float topSpeed;    // of its fastest corner, m/s
    float friction;
    std::span<const Facet> facets;
    int edgeCount;
    std::array<Edge, Plate::kMaxCorners> edges;
};

Float3 toFloats(const Vec3& vector);
WallSurface surfaceOf(const Wall& wall, const Vec3& origin);
PlateSurface surfaceOf(const Plate& plate, const Vec3& origin);

}  // namespace berm::meso
