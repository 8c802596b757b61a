// Where one column of resting soil meets the outside of a tool.
#pragma once

#include <optional>

#include "physics/earthmoving/tool.hpp"
#include "physics/terrain/terrain.hpp"

namespace berm {

// Columns this near a tool's underside are held, so that no slide runs into the tool, m.
inline constexpr double kHeldGap = 0.1;

// By the shortest way out.
struct ColumnTouch {
    enum Face { kUnderside, kRear, kFront, kSide };

    Face face = kUnderside;

    double depth = 0;      // m; negative for a gap
    Vec3 normal{0, 0, 1};  // the way that it pushes the tool
    Vec3 point{0};
    double underside = 0;  // the height of the tool over the column, m
    double wall = 0;       // the height of soil that the tool would have to shove, m
    double side = 0;       // how far across the tool the column is, m
    bool onSole = false;   // it is between a blade's edge and heel
    bool beneath = false;  // the column is within the tool's plan

    int patch = 0;  // that it is pooled in: by the way that it pushes, and the quarter of the tool's plan

    bool steep() const { return normal.z < 0.5; }
};

// Nothing if the column is more than `margin` from the tool's plan, or well below it.
std::optional<ColumnTouch> touchColumn(const Tool& tool, const Body& body, const Terrain& terrain, Cell cell,
                                       double margin);

}  // namespace berm
