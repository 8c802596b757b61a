#include "app/operator/loader/route.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kStride = 0.5;        // m
constexpr int kMostStrides = 40;       // of an arc
constexpr double kLeastLookAhead = 3;  // m
constexpr double kRunIn = 1.5;         // in which the steering comes straight, m
constexpr double kLockUsed = 0.85;     // by a plan, which leaves the rest for corrections
constexpr double kWidestAngle = radians(55), kWidestTurn = radians(100);  // of a gentle curve, and of any
constexpr int kLongestWay = 400;                                          // strides
constexpr double kHalfTrack = 1.1;                                        // m
constexpr double kMostAside = 1, kMostAskew = radians(22);                // on arrival, m and rad

// The machine as seen along the line on which it is to arrive.
struct Offset {
    double left = 0, aside = 0;  // m
    double angle = 0;            // rad
};

Offset offsetOf(const LoaderCourse& from, const LoaderGoal& goal) {
    const Vec2 line = goal.at - from.at;
    const LoaderCourse arrival{goal.at, goal.heading.value_or(std::atan2(line.y, line.x))};
    const Vec2 ahead = arrival.ahead();
    return {glm::dot(line, ahead) - goal.standOff, line.x * ahead.y - line.y * ahead.x,
            std::remainder(from.heading - arrival.heading, 2 * kPi)};
}

// The curvatures at the two ends of the cubic that joins the line `length` ahead.
Vec2 endCurvatures(const Offset& offset, double length) {
    const double angle = std::clamp(offset.angle, -1.2, 1.2), slope = std::tan(angle), aside = offset.aside / length;
    return Vec2(-(6 * aside + 4 * slope) * std::pow(std::cos(angle), 3), 6 * aside + 2 * slope) / length;
}

LoaderCourse backed(const LoaderCourse& from, double curvature, double length) {
    const LoaderCourse midway{from.at, from.heading - curvature * length / 2};
    return {from.at - length * midway.ahead(), from.heading - curvature * length};
}

// The least length along the line in which two arcs bring the machine onto it (Dubins 1957), m.
double lengthToJoin(const Offset& offset, double radius) {
    const double toward = offset.aside > 0 ? -offset.angle : offset.angle;
    const double cosine = std::clamp((1 + std::cos(toward) - std::abs(offset.aside) / radius) / 2, 0.0, 1.0);
    return radius * (2 * std::max(std::sqrt(1 - square(cosine)), std::sin(toward)) - std::sin(toward));
}

// Makes for the line as directly as it can, and turns onto it on one arc.
double curvatureOntoLine(const Offset& offset, double tightest) {
    const double aside = offset.aside + kRunIn * std::sin(offset.angle);
    const double onArc = std::acos(std::max(1 - kLockUsed * tightest * std::abs(aside), 0.0));
    return (-std::copysign(std::min(onArc, std::abs(aside) / kRunIn), aside) - offset.angle) / kRunIn;
}

// Follows the way that `curvatureTo` would steer, and looks at the ground under both sides of the machine.
bool canDriveTo(LoaderCourse course, const LoaderGoal& goal, double tightest,
                const std::function<bool(const Vec2&)>& isOpen) {
    const Offset start = offsetOf(course, goal);
    const double lock = kLockUsed * tightest;
    const double needed = goal.heading ? lengthToJoin(start, 1 / lock) + kRunIn : std::abs(start.angle) / lock;
    if (start.left < std::max(needed, kStride) || std::abs(start.angle) > (goal.heading ? kWidestTurn : kWidestAngle))
        return false;
    for (int strides = 1; strides <= kLongestWay && distanceLeft(course, goal) > kStride; ++strides) {
        course = backed(course, std::clamp(curvatureTo(course, goal, tightest), -lock, lock), -kStride);
        if (strides % 2 != 0) continue;
        const Vec2 ahead = course.ahead(), side = kHalfTrack * Vec2(-ahead.y, ahead.x);
        if (!isOpen(course.at + side) || !isOpen(course.at - side)) return false;
    }
    return !goal.heading || isInLine(course, goal, 0.5);
}

// Where no arc will do, the machine backs toward the line that it is to arrive on, and along that.
std::optional<Retreat> backOntoLine(const LoaderCourse& from, const LoaderGoal& goal, double tightest, double tail,
                                    const std::function<bool(const Vec2&)>& isOpen) {
    Retreat retreat;
    LoaderCourse course = from;
    for (int strides = 1; strides <= 2 * kMostStrides; ++strides) {
        const Offset offset = offsetOf(course, goal);
        const double wanted = std::clamp(offset.aside / (2 * kLeastLookAhead), -0.6, 0.6);
        const double curvature = std::clamp((offset.angle - wanted) / 2, -tightest, tightest);
        if (strides == 1) retreat.curvature = curvature;
        retreat.length += kStride;
        course = backed(course, curvature, kStride);
        if (!isOpen(course.at - tail * course.ahead())) break;
        if (canDriveTo(course, goal, tightest, isOpen)) return retreat;
    }
    return std::nullopt;
}

}  // namespace

double distanceLeft(const LoaderCourse& from, const LoaderGoal& goal) {
    return offsetOf(from, goal).left;
}

bool isInLine(const LoaderCourse& from, const LoaderGoal& goal, double share) {
    const Offset offset = offsetOf(from, goal);
    return std::abs(offset.aside) < share * kMostAside && std::abs(offset.angle) < share * kMostAskew;
}

double curvatureTo(const LoaderCourse& from, const LoaderGoal& goal, double tightest) {
    const Offset offset = offsetOf(from, goal);
    if (!goal.heading) return -2 * offset.angle / kLeastLookAhead;
    const Vec2 ends = endCurvatures(offset, std::max(offset.left - kRunIn, kLeastLookAhead));
    const bool gentle =
        std::abs(offset.angle) < kWidestAngle && std::max(std::abs(ends.x), std::abs(ends.y)) < kLockUsed * tightest;
    return gentle ? ends.x : curvatureOntoLine(offset, tightest);
}

std::optional<Retreat> planRetreat(const LoaderCourse& from, const LoaderGoal& goal, double tightest, double tail,
                                   const std::function<bool(const Vec2&)>& isOpen) {
    if (canDriveTo(from, goal, tightest, isOpen)) return Retreat{};
    std::optional<Retreat> best;
    double shortest = kInfinity;
    for (const double straight : {0.0, 1.5, 3.0, 6.0, 10.0}) {
        const LoaderCourse start = backed(from, 0, straight);
        if (straight > 0 && !isOpen(start.at - tail * start.ahead())) break;
        for (const double share : {0.0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1.0, -1.0}) {
            const double curvature = share * kLockUsed * tightest;
            LoaderCourse course = start;
            for (int strides = 1; strides <= kMostStrides; ++strides) {
                course = backed(course, curvature, kStride);
                if (!isOpen(course.at - tail * course.ahead())) break;
                const double length = straight + strides * kStride, whole = length + glm::distance(course.at, goal.at);
                if (whole >= shortest) break;
                if (!canDriveTo(course, goal, tightest, isOpen)) continue;
                best = Retreat{straight > 0 ? 0 : curvature, length};
                shortest = whole;
                break;
            }
        }
    }
    return best ? best : backOntoLine(from, goal, tightest, tail, isOpen);
}

}  // namespace berm
