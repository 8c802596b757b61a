#include "app/operator/driving/route.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/driving/distance.hpp"
#include "app/training/in_plan.hpp"

namespace berm {
namespace {

constexpr int kArcPoints = 5, kShortArcPoints = 2;
constexpr double kTightSpot = 5;  // within this of the start, it shunts by short arcs where long ones do not fit, m
constexpr double kBendPerPoint = radians(7);
constexpr double kUsedBend = 0.87;  // of the most. The rest is kept for corrections
constexpr int kPlacesInStep = 10, kMostPlaces = 5000, kPlacesToImprove = 250;

// Costs, in metres of driving straight ahead.
constexpr double kReversing = 3;  // for each metre
constexpr double kShunt = 8;
constexpr double kSteering = 3;    // for each radian
constexpr double kIntruding = 20;  // for each metre driven, and each metre of intrusion
constexpr double kHaste = 1.5;     // for each metre that seems to be left

constexpr double kLastStraight = 10;  // of an approach in reverse, m

// How nearly a route must end on its goal.
constexpr double kAside = 0.3, kAskew = radians(6), kBent = radians(12);

// Places that are alike have the same. Those at the ends of short arcs are told apart more finely.
std::uint64_t keyOf(const RoutePoint& point, int points) {
    const auto bin = [](double value) { return static_cast<std::uint64_t>(std::llround(value)) & 0xffffU; };
    const Berth& berth = point.berth;
    const bool fine = points == kShortArcPoints;
    const double cell = fine ? 0.5 : 1.5, sector = radians(fine ? 5 : 15);
    return bin(berth.axle.x / cell) << 48U | bin(berth.axle.y / cell) << 32U |
           bin(std::remainder(berth.heading, 2 * kPi) / sector) << 16U |
           bin(4 * std::round(berth.bend / radians(50)) + (fine ? 2 : 0) + (point.way == Way::ahead ? 1 : 0));
}

double steered(double bend, double wanted) {
    return bend + std::clamp(wanted - bend, -kBendPerPoint, kBendPerPoint);
}

}  // namespace

RouteSearch::RouteSearch(const Articulation& articulation, const Berth& start, const Berth& goal)
    : articulation_(articulation),
      goal_(goal),
      radius_((articulation.front + articulation.rear * std::cos(0.75 * articulation.mostBend)) /
              std::sin(0.75 * articulation.mostBend)),
      nodes_{{.end = {start}}},
      patience_(kMostPlaces) {
    articulation_.mostBend *= kUsedBend;
    open_.emplace(0, 0);
}

// It may drive straight onto the goal, or pull up ahead of it or to either side and back in.
void RouteSearch::begin(const World& world, const DrivingRoom& room) {
    tolerated_ = std::max(DrivingRoom::kTolerated, room.intrusion(world, nodes_[0].end.berth) + 0.1);
    const auto offer = [&](const Berth& berth, double cost) {
        if (room.intrusion(world, berth) < tolerated_) approaches_.push_back({.end = {berth}, .cost = cost});
    };
    offer(articulation_.rolled({goal_.axle, goal_.heading}, -kLastStraight, 0), kLastStraight);
    const Vec2 corner = goal_.axle + kLastStraight * facing(goal_.heading);
    for (const double turn : {0.0, -0.7, 0.7, -1.4, 1.4}) {
        const Vec2 chord = 2 * radius_ * std::sin(std::abs(turn) / 2) * facing(goal_.heading + turn / 2);
        offer({corner + chord, goal_.heading + turn}, kShunt + kReversing * (kLastStraight + radius_ * std::abs(turn)));
    }
}

// Of the cost that is left, as if nothing were in the way.
double RouteSearch::guess(const RoutePoint& from) const {
    const Berth& berth = from.berth;
    const double askew = std::abs(std::remainder(berth.heading - goal_.heading, 2 * kPi));
    double least = kShunt + kReversing * (glm::distance(berth.axle, goal_.axle) + radius_ * askew);
    for (const Node& approach : approaches_) {
        least = std::min(least, (from.way == Way::back ? kShunt : 0) +
                                    drivingDistance(berth, approach.end.berth, radius_) + approach.cost);
    }
    return least;
}

// A machine that stands still can steer before it moves off.
void RouteSearch::appendArc(int from, Way way, double bend, int count, Route& points) const {
    Berth berth = nodes_[from].end.berth;
    if (from == 0 || way != nodes_[from].end.way) {
        berth = articulation_.rolled(berth, 0, bend);
        points.push_back({berth, way});
    }
    for (int left = count; left > 0; --left) {
        berth = articulation_.rolled(berth, signOf(way) * kRouteSpacing,
                                     steered(berth.bend, glm::mix(berth.bend, bend, 1.0 / left)));
        points.push_back({berth, way});
    }
}

// Whether steering onto the goal's line ends on the goal.
bool RouteSearch::appendRunIn(int from, Way way, Route& points) const {
    Berth berth = nodes_[from].end.berth;
    const Vec2 along = signOf(way) * facing(goal_.heading);
    const auto left = [&] { return glm::dot(goal_.axle - berth.axle, along); };
    const double distance = glm::distance(berth.axle, goal_.axle);
    if (left() < 0.7 * distance) return false;
    if (from == 0 || way != nodes_[from].end.way) points.push_back({berth, way});
    for (auto steps = static_cast<int>((distance + 25) / kRouteSpacing); left() > 0.05; --steps) {
        if (steps == 0) return false;
        berth = articulation_.rolled(berth, signOf(way) * std::min(kRouteSpacing, left()),
                                     steered(berth.bend, articulation_.bendOnto(berth, goal_, way)));
        points.push_back({berth, way});
    }
    return !points.empty() && glm::distance(berth.axle, goal_.axle) < kAside && std::abs(berth.bend) < kBent &&
           std::abs(std::remainder(berth.heading - goal_.heading, 2 * kPi)) < kAskew;
}

// Of reaching the end of trial_, which leads on from a node. It is infinite if there is no room.
double RouteSearch::costOf(int from, const World& world, const DrivingRoom& room) const {
    const Node& start = nodes_[from];
    const Way way = trial_.back().way;
    double cost = start.cost + (from > 0 && way != start.end.way ? kShunt : 0), bend = start.end.berth.bend;
    for (std::size_t k = 0; k < trial_.size(); ++k) {
        const Berth& berth = trial_[k].berth;
        cost += kRouteSpacing * (way == Way::back ? kReversing : 1) + kSteering * std::abs(berth.bend - bend);
        bend = berth.bend;
        if (k % 2 == 1 && k + 1 < trial_.size()) continue;
        const double intrusion = room.intrusion(world, berth);
        cost += 2 * kRouteSpacing * kIntruding * intrusion;
        if (intrusion > tolerated_ || cost > best_.cost) return kInfinity;
    }
    return cost;
}

// False if the arc has no room.
bool RouteSearch::branch(int from, Way way, double bend, int count, const World& world, const DrivingRoom& room) {
    trial_.clear();
    appendArc(from, way, bend, count, trial_);
    if (seen_.contains(keyOf(trial_.back(), count))) return true;
    const double cost = costOf(from, world, room);
    if (std::isinf(cost)) return false;
    open_.emplace(cost + kHaste * guess(trial_.back()), nodes_.size());
    nodes_.push_back({trial_.back(), from, bend, cost, count});
    return true;
}

void RouteSearch::expand(int node, const World& world, const DrivingRoom& room) {
    const bool tight = glm::distance(nodes_[node].end.berth.axle, nodes_[0].end.berth.axle) < kTightSpot;
    for (const Way way : {Way::ahead, Way::back}) {
        trial_.clear();
        const double whole = appendRunIn(node, way, trial_) ? costOf(node, world, room) : kInfinity;
        if (whole < best_.cost) {
            best_ = {.end = trial_.back(), .parent = node, .cost = whole};
            patience_ = std::min(patience_, kPlacesToImprove * (whole < kHaste * guess(nodes_[0].end) ? 1 : 5));
        }
        for (const double share : {0.0, -0.5, 0.5, -1.0, 1.0}) {
            const double bend = share * articulation_.mostBend;
            if (!branch(node, way, bend, kArcPoints, world, room) && tight)
                branch(node, way, bend, kShortArcPoints, world, room);
        }
    }
}

bool RouteSearch::think(const World& world, const DrivingRoom& room) {
    if (seen_.empty()) begin(world, room);
    for (int looked = 0; looked < kPlacesInStep;) {
        if (open_.empty() || patience_ == 0) return true;
        const int node = open_.top().second;
        open_.pop();
        if (!seen_.insert(keyOf(nodes_[node].end, nodes_[node].points)).second) continue;
        --patience_;
        ++looked;
        expand(node, world, room);
    }
    return false;
}

Route RouteSearch::route() const {
    if (best_.parent < 0) return {};
    std::vector<int> chain;
    for (int node = best_.parent; node > 0; node = nodes_[node].parent) chain.push_back(node);
    Route points;
    std::for_each(chain.rbegin(), chain.rend(), [&](int node) {
        appendArc(nodes_[node].parent, nodes_[node].end.way, nodes_[node].bend, nodes_[node].points, points);
    });
    appendRunIn(best_.parent, best_.end.way, points);
    return points;
}

}  // namespace berm
