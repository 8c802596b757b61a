// What the soil model needs to know of a tool, all of it derived from the profile.
#pragma once

#include <optional>
#include <vector>

#include "physics/collision/tool_shape.hpp"
#include "physics/earthmoving/tool_outline.hpp"
#include "physics/multibody/body.hpp"
#include "physics/particles/surroundings.hpp"

namespace berm {

class ToolGeometry {
public:
    explicit ToolGeometry(ToolShape shape);

    const ToolShape& shape() const { return shape_; }

    // The volume between the profile and its chord, m^3: a bucket's struck capacity, and 0 for a flat blade.
    double capacity() const { return capacity_; }

    // The chord from the cutting edge to the profile's far end: its angle to the bottom plate, rad, and its length.
    double chordAngle() const { return chordAngle_; }
    double chordLength() const { return glm::length(shape_.profile.back()); }

    // No point of the profile is farther than this from the cutting edge, m.
    double reach() const { return reach_; }

    // The soil that the tool moves when it is full, m^3.
    double fullLoad() const;

    ToolOutline outline() const { return {shape_.profile, shape_.width, shape_.sides}; }

    // The plates that particles meet, for a tool at `pose` on `body`.
    void appendPlates(const Pose& pose, const Body& body, std::vector<Plate>& plates) const;

private:
    ToolShape shape_;
    double capacity_ = 0, chordAngle_ = 0, reach_ = 0;
    std::vector<Plate> plates_;  // in the tool's frame
};

// Where a vertical line meets a tool's profile.
struct Crossing {
    double height = 0;  // above the cutting edge, m
    Vec2 normal{0};     // the plate's, unit and upward, as (ahead, up)
};

// A tool as it stands in the world. Points are measured from the cutting edge: ahead of it and across it, both level,
// and straight up from it.
struct EdgeFrame {
    Pose pose;
    Vec2 ahead{1, 0}, across{0, 1};
    double halfWidth = 0;        // in plan, m
    double tilt = 0;             // the edge's rise for each metre across
    double rake = 0;             // rad
    bool onItsSide = false;      // the edge is too steep to cut with
    double rear = 0, front = 0;  // the least and greatest distance ahead of any point of the profile, m
    double bottom = 0;           // the least height of any, m
    // A plate of the profile, or its chord, from the rear forward. Upright ones are left out.
    struct Run {
        double rear, front, height, slope;
        bool facesUp, chord;
    };

    // (ahead, across) of a point in plan, and back.
    BERM_SHARED Vec2 plan(const Vec2& point) const {
        const Vec2 offset = point - Vec2(pose.position);
        return {glm::dot(offset, ahead), glm::dot(offset, across)};
    }
    BERM_SHARED double edgeHeight(double side) const { return pose.position.z + side * tilt; }
    BERM_SHARED Vec3 toWorld(double forward, double side, double up) const {
        return {Vec2(pose.position) + forward * ahead + side * across, edgeHeight(side) + up};
    }

    struct Place {
        bool enclosed = false;  // between the profile and its chord
        bool overTool = false;  // the nearest plate below has its soil side up
        bool onBack = false;    // it has its outside up
    };

    // Of a point (ahead, up). This runs for every particle in every step.
    BERM_SHARED static Place placeAmong(std::span<const Run> runs, const Vec2& point) {
        double nearest = -kInfinity;
        Place place;
        for (const Run& run : runs) {
            if (point.x < run.rear || point.x >= run.front) continue;
            const double height = run.height + run.slope * (point.x - run.rear);
            if (height > point.y) continue;
            place.enclosed = !place.enclosed;
            if (run.chord || height < nearest) continue;
            nearest = height;
            place.overTool = run.facesUp;
            place.onBack = !run.facesUp;
        }
        return place;
    }
};

// The same, with its plates.
struct ToolStance : EdgeFrame {
    std::vector<Run> runs;
    Run sole{};  // from the edge to the heel; of no length if there is none

    void set(const ToolGeometry& tool, const Pose& newPose);

    // The lowest plate at a distance ahead.
    std::optional<Crossing> underside(double forward) const;

    Place placeOf(const Vec2& point) const { return placeAmong(runs, point); }
};

}  // namespace berm
