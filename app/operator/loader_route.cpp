#include "app/operator/loader_route.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kStride = 0.5;        // m
constexpr int kMostStrides = 40;       // of an arc
constexpr double kLeastLookAhead = 3;  // m
constexpr double kRunIn = 1.5;         // in which the steering comes straight, m
constexpr double kLockUsed = 0.85;     // by a plan, which leaves the rest for corrections
constexpr double kWidestAngle = radians(55);

// The machine as seen along the line on which it is to arrive.
struct Offset {
    double left = 0, aside = 0;  // m
    double angle = 0;            // rad
};

Offset offsetOf(const Course& from, const LoaderGoal& goal) {
    const Vec2 line = goal.at - from.at;
    const Course arrival{goal.at, goal.heading.value_or(std::atan2(line.y, line.x))};
    const Vec2 ahead = arrival.ahead();
    return {glm::dot(line, ahead) - goal.standOff, line.x * ahead.y - line.y * ahead.x,
            std::remainder(from.heading - arrival.heading, 2 * kPi)};
}

// The curvatures at the two ends of the cubic that joins the line `length` ahead.
Vec2 endCurvatures(const Offset& offset, double length) {
    const double angle = std::clamp(offset.angle, -1.2, 1.2), slope = std::tan(angle), aside = offset.aside / length;
    return Vec2(-(6 * aside + 4 * slope) * std::pow(std::cos(angle), 3), 6 * aside + 2 * slope) / length;
}

bool canDriveTo(const Course& from, const LoaderGoal& goal, double tightest,
                const std::function<bool(const Vec2&)>& isOpen) {
    const Offset offset = offsetOf(from, goal);
    const double length = offset.left - (goal.heading ? kRunIn : 0);
    if (length < kStride || std::abs(offset.angle) > kWidestAngle) return false;
    const Vec2 ends = glm::abs(endCurvatures(offset, length));
    const double needed = goal.heading ? std::max(ends.x, ends.y) : std::abs(offset.angle) / length;
    if (needed > kLockUsed * tightest) return false;
    const Vec2 way = glm::normalize(goal.at - from.at);
    for (int metres = 1; metres < offset.left; ++metres) {
        if (!isOpen(from.at + way * static_cast<double>(metres))) return false;
    }
    return true;
}

Course backed(const Course& from, double curvature, double length) {
    const Course midway{from.at, from.heading - curvature * length / 2};
    return {from.at - length * midway.ahead(), from.heading - curvature * length};
}

// Where no arc will do, the machine backs toward the line that it is to arrive on, and along that.
std::optional<Retreat> backOntoLine(const Course& from, const LoaderGoal& goal, double tightest, double tail,
                                    const std::function<bool(const Vec2&)>& isOpen) {
    Retreat retreat;
    Course course = from;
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

double distanceLeft(const Course& from, const LoaderGoal& goal) {
    return offsetOf(from, goal).left;
}

double curvatureTo(const Course& from, const LoaderGoal& goal) {
    const Offset offset = offsetOf(from, goal);
    if (!goal.heading) return -2 * offset.angle / kLeastLookAhead;
    return endCurvatures(offset, std::max(offset.left - kRunIn, kLeastLookAhead)).x;
}

std::optional<Retreat> planRetreat(const Course& from, const LoaderGoal& goal, double tightest, double tail,
                                   const std::function<bool(const Vec2&)>& isOpen) {
    if (canDriveTo(from, goal, tightest, isOpen)) return Retreat{};
    std::optional<Retreat> best;
    double shortest = kInfinity;
    for (const double straight : {0.0, 1.5, 3.0, 6.0, 10.0}) {
        const Course start = backed(from, 0, straight);
        if (straight > 0 && !isOpen(start.at - tail * start.ahead())) break;
        for (const double share : {0.0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1.0, -1.0}) {
            const double curvature = share * kLockUsed * tightest;
            Course course = start;
            for (int strides = 1; strides <= kMostStrides && straight + strides * kStride < shortest; ++strides) {
                course = backed(course, curvature, kStride);
                if (!isOpen(course.at - tail * course.ahead())) break;
                if (!canDriveTo(course, goal, tightest, isOpen)) continue;
                const double length = straight + strides * kStride, whole = length + glm::distance(course.at, goal.at);
                if (whole < shortest) best = Retreat{straight > 0 ? 0 : curvature, length};
                shortest = std::min(shortest, whole);
                break;
            }
        }
    }
    return best ? best : backOntoLine(from, goal, tightest, tail, isOpen);
}

}  // namespace berm
