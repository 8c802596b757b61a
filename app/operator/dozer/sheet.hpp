// A dozer operator's cut and fill sheet for a design of any shape, and the course of the edge along a lane of it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "app/operator/dozer/hands.hpp"
#include "app/operator/skill.hpp"
#include "physics/world/edge_line.hpp"

namespace berm {

// A square of spots, an eighth of the blade's width apart. Its rows and columns are lanes, which can be run both ways.
class CutSheet {
public:
    struct Spot {
        double design = -kInfinity;  // where the step asks for one, m
        double start = 0, now = 0;   // the ground's height, m
        double lowest = -kInfinity;  // to which the rules allow digging, m
        bool graded = false;         // it counts toward the step
        bool barred = false;         // by the rim, or by something that stands there
    };

    // It covers the work within `reach` of `centre`, and room round that for ramps and spoil.
    CutSheet(const Assignment& task, const DozerHands& hands, const Vec2& centre, const Vec2& along, double reach);

    void survey(const World& world);

    double spacing() const { return spacing_; }
    int half() const { return half_; }  // rows and stations run from minus this to this
    const std::vector<Spot>& spots() const { return spots_; }

    // `way` is the number of quarter turns to the left from the sheet's own direction. Station 0 is the lane's start.
    Lane lane(int way, int row) const;
    const Spot& at(int way, int row, int station) const;

    // Ground before the design that stands up for less than this is a heap, and may be taken for fill, m.
    double heapWidth(int way) const;

private:
    void leaveOutFaces();  // those that are too steep to grade

    std::size_t machine_;
    Lane axis_;
    std::optional<Vec2> haul_;  // from the step's heap to the nearest of the work
    double spacing_;
    int half_ = 0;
    std::vector<Spot> spots_;
    std::vector<bool> onSite_;
};

// Where things stand that a dozer must keep clear of.
struct Obstacle {
    Vec2 at{0};
    double radius = 0;  // m
};
std::vector<Obstacle> obstaclesOf(const World& world, std::size_t machine);

// The lowest that the edge goes along a lane: on the design, with a ramp down into it and one up over the spoil.
struct EdgeCourse {
    struct Station {
        EdgeLine floor;
        double ground = 0, groundRise = 0;  // under the edge, m
        double roughness = 0;               // by which the slope under the tracks is more than they should meet
        bool onDesign = false;
        bool exact = false;  // the floor is the design's own
        bool barred = false;
        std::array<const CutSheet::Spot*, std::tuple_size_v<UnderEdge>> spots{};
    };

    Lane lane;  // from the first station
    double spacing = 0;
    std::vector<Station> stations;  // none if the lane misses the design
    int first = 0, last = 0;        // of those on the design

    const Station& nearest(double distance) const;
    EdgeLine floorAt(double distance) const;
};

EdgeCourse courseAlong(const CutSheet& sheet, int way, int row);

}  // namespace berm
