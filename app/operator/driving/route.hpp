// Finds a way for an articulated machine to a berth, with as much shunting as that takes.
#pragma once

#include <cstdint>
#include <queue>
#include <unordered_set>
#include <vector>

#include "app/operator/driving/room.hpp"

namespace berm {

// A place on a route, and the way in which the machine comes to it.
struct RoutePoint {
    Berth berth;
    Way way = Way::ahead;
};

using Route = std::vector<RoutePoint>;

inline constexpr double kRouteSpacing = 0.5;  // the most between two points, m

// Hybrid A* (Dolgov, Thrun, Montemerlo and Diebel 2008) over short arcs, ahead and back. From each place that it
// reaches, it tries steering onto the goal's line. The work is spread over many steps.
class RouteSearch {
public:
    RouteSearch(const Articulation& articulation, const Berth& start, const Berth& goal);

    // Does one step's share, and returns true once the search is over.
    bool think(const World& world, const DrivingRoom& room);

    // Empty if none was found.
    Route route() const;

private:
    struct Node {
        RoutePoint end;
        int parent = -1;
        double bend = 0;  // that the arc from the parent steers for
        double cost = 0;  // m of easy driving
        int points = 0;   // on that arc
    };

    void begin(const World& world, const DrivingRoom& room);
    double guess(const RoutePoint& from) const;
    void appendArc(int from, Way way, double bend, int count, Route& points) const;
    bool appendRunIn(int from, Way way, Route& points) const;
    double costOf(int from, const World& world, const DrivingRoom& room) const;
    bool branch(int from, Way way, double bend, int count, const World& world, const DrivingRoom& room);
    void expand(int node, const World& world, const DrivingRoom& room);

    Articulation articulation_;
    Berth goal_;
    double radius_;                 // of an easy turn, m
    std::vector<Node> approaches_;  // places from which the goal is easily reached, and what that costs
    double tolerated_ = 0;
    std::vector<Node> nodes_;
    std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open_;
    std::unordered_set<std::uint64_t> seen_;
    int patience_ = 0;              // the places that may still be looked at
    Node best_{.cost = kInfinity};  // the run in to the goal
    Route trial_;
};

}  // namespace berm
