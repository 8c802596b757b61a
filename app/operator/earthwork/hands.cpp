#include "app/operator/earthwork/hands.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/excavator/bucket_path.hpp"
#include "app/operator/excavator/haulage.hpp"
#include "app/operator/machine_sense.hpp"
#include "app/training/in_plan.hpp"

namespace berm {
namespace {

constexpr double kGain = 3;         // 1/s
constexpr double kAirSpeed = 1.5;   // m/s
constexpr double kClearance = 0.3;  // m
constexpr double kDumpRake = radians(110);
constexpr double kCutRakeRate = 0.8, kAirRakeRate = 1.4;  // rad/s
constexpr double kLookAhead = 0.28;                       // along a stroke, s
constexpr double kThrow = 0.08;                           // of tipped soil beyond the wrist, in tip radii
constexpr double kCareful = 0.45;                         // of the usual speed
constexpr double kHeaped = 1.1;                           // a good load, as a share of the struck volume

// How far a point is along the segment that begins at `path[k]`, as a share of it.
double shareAlong(const std::vector<EdgePoint>& path, std::size_t k, const Vec2& point) {
    const Vec2 along = path[k + 1].edge - path[k].edge;
    return glm::dot(point - path[k].edge, along) / glm::dot(along, along);
}

EdgePoint pointAhead(const std::vector<EdgePoint>& path, std::size_t k, double distance) {
    for (; k + 1 < path.size(); ++k) {
        const EdgePoint &from = path[k], &to = path[k + 1];
        const double share = distance / glm::distance(from.edge, to.edge);
        if (share < 1) return {glm::mix(from.edge, to.edge, share), glm::mix(from.rake, to.rake, share), from.leaving};
        distance -= glm::distance(from.edge, to.edge);
    }
    return {path.back().edge + Vec2(0, distance), path.back().rake, true};
}

}  // namespace

EarthworkHands::EarthworkHands(const Assignment& task, Arm arm)
    : task_(task), tool_(task.model.toolOf(task.machine()).value_or(0)), arm_(std::move(arm)), range_(task) {
    capacity_ = kHeaped * struckArea(bucket()) * bucket().width / (1 + task.model.soil.swell);
    levelRake_ = -std::atan2(bucket().profile.back().y, bucket().profile.back().x);
}

void EarthworkHands::look(const World& world) {
    world_ = &world;
    arm_.look(machine(), world.readings().tools[tool_]);
    range_.look(machine(), arm_);
}

double EarthworkHands::hanging(double rake) const {
    double lowest = 0;
    for (const Vec2& corner : bucket().profile)
        lowest = std::min(lowest, corner.x * std::sin(rake) + corner.y * std::cos(rake));
    return -arm_.tipAt(rake).y - lowest;
}

Vec2 EarthworkHands::planPoint(double bearing, double reach) const {
    return arm_.axis() + reach * facing(bearing);
}

double EarthworkHands::bearingOf(const Vec2& point) const {
    return berm::bearingOf(point - arm_.axis());
}

double EarthworkHands::turnTo(double bearing) const {
    return std::remainder(bearing - arm_.bearing(), 2 * kPi);
}

double EarthworkHands::rakeRateTo(double rake) const {
    return std::clamp(kGain * (range_.rakeWithin(arm_.wrist(), rake) - arm_.rake()), -kAirRakeRate, kAirRakeRate);
}

// Of all that the bucket would pass over in this turn, on the wrist's way to this reach.
double EarthworkHands::highestOnTheWay(double turn, double reach) const {
    const double from = std::min(std::min(arm_.wrist().x, reach) - 0.4 * arm_.tipRadius(), arm_.edge().x);
    const double to = std::max(std::max(arm_.wrist().x, reach) + 0.3 * arm_.tipRadius(), arm_.edge().x);
    const double radius = 0.4 * bucket().width;
    const int rays = 1 + static_cast<int>(std::abs(turn) * to / (2 * radius));
    const int rings = 1 + static_cast<int>((to - from) / (2 * radius));
    double highest = -kInfinity;
    for (int i = 0; i <= rays; ++i) {
        for (int j = 0; j <= rings; ++j) {
            const Vec2 point = planPoint(arm_.bearing() + turn * i / rays, from + (to - from) * j / rings);
            highest = std::max(highest, heightNear(*world_, point, radius));
        }
    }
    return highest;
}

// An arm is lowest when it is stretched out. So where the way is barred, it reaches out, stops rising, or stops
// turning.
void EarthworkHands::moveUnderLines(const Vec2& velocity, double rake, double turn) {
    constexpr double kForesight = 0.55, kOut = 0.9;  // s, m/s
    const double sweep = 0.1 + std::abs(arm_.swingRate());
    const double out = arm_.wrist().x < range_.farthest(arm_.wrist().y) - kOut * kForesight ? kOut : 0;
    const double level = std::min(velocity.y, 0.0);
    for (const double swing : {turn, 0.0}) {
        for (const Vec2& way : {velocity, Vec2(0, velocity.y), Vec2(out, velocity.y), Vec2(out, level)}) {
            const double bearing = arm_.bearing() + std::clamp(swing, -sweep, sweep);
            if (range_.headroom({arm_.wrist() + kForesight * way, arm_.rake(), bearing}) < 0) continue;
            arm_.moveWrist(way, rakeRateTo(rake));
            return arm_.swingBy(swing);
        }
    }
    arm_.moveWrist({out, -0.3}, 0);
}

double EarthworkHands::travel(const Posture& goal) {
    Vec2 wrist = goal.wrist;
    const double turn = wayRound(*world_, arm_, goal.bearing), aside = std::abs(turn) * arm_.wrist().x;
    const bool linedUp = aside < 0.12 * bucket().width && std::abs(arm_.swingRate()) < 0.15;
    const bool above = linedUp && std::abs(wrist.x - arm_.wrist().x) < 0.2 * arm_.tipRadius() &&
                       std::abs(range_.rakeWithin(wrist, goal.rake) - arm_.rake()) < radians(25);
    const double hang = std::max(arm_.wrist().y - arm_.lowest(), hanging(goal.rake));
    if (!above) wrist.y = std::max(wrist.y, highestOnTheWay(turn, wrist.x) + kClearance + hang);
    wrist.x = std::min(wrist.x, range_.farthest(std::max(wrist.y, arm_.wrist().y)));

    // Sideways, it sets off once it is out of the ground nearby, and climbs over the rest as it goes.
    const double near = 0.15 + 0.9 * std::abs(arm_.swingRate());
    const bool clear = above || arm_.lowest() > highestOnTheWay(std::clamp(turn, -near, near), arm_.wrist().x) - 0.05;
    Vec2 velocity = glm::clamp(kGain * (wrist - arm_.wrist()), -kAirSpeed, kAirSpeed);
    if (!clear) velocity.x *= 0.2;
    const bool opensIntoGround = !clear && goal.rake > arm_.rake();
    moveUnderLines(velocity, opensIntoGround ? arm_.rake() : goal.rake, clear || linedUp ? turn : 0);
    return glm::length(Vec3(goal.wrist - arm_.wrist(), aside));
}

void EarthworkHands::beginStroke() {
    passed_ = 0;
    sincePassed_ = eased_ = 0;
    standing_ = machine().pitch;
}

bool EarthworkHands::stalled() const {
    return sincePassed_ > 1.5;
}

// Pure pursuit of a point a little way along the path, which gives the rake too.
bool EarthworkHands::follow(const Stroke& stroke) {
    const std::vector<EdgePoint>& path = stroke.path;
    const bool labouring = arm_.strain() > 0.95 || std::abs(machine().pitch - standing_) > radians(1.5);
    eased_ = std::max(0.0, eased_ + (labouring ? 0.25 : -0.08) * kStep);
    const Vec2 edge = arm_.edge() - Vec2(0, eased_);

    sincePassed_ += kStep;
    for (; passed_ + 1 < path.size() && shareAlong(path, passed_, edge) >= 1; ++passed_) sincePassed_ = 0;
    if (passed_ + 1 == path.size()) return true;

    const double gone = shareAlong(path, passed_, edge) * glm::distance(path[passed_].edge, path[passed_ + 1].edge);
    const double pace = path[passed_].careful ? kCareful : 1;
    const double speed = pace * std::max(stroke.speed, path[passed_].leaving ? 0.6 * arm_.tipRadius() : 0);
    const EdgePoint aim = pointAhead(path, passed_, std::max(gone, 0.0) + kLookAhead * speed);
    const double rakeRate = (range_.rakeWithin(arm_.wrist(), aim.rake) - arm_.rake()) / kLookAhead;
    const double excess = std::max(1.0, std::abs(rakeRate) / (pace * (aim.leaving ? kAirRakeRate : kCutRakeRate)));
    arm_.moveEdge(speed / excess * glm::normalize(aim.edge - edge), rakeRate / excess);
    arm_.swingBy(turnTo(stroke.bearing));
    return false;
}

Posture EarthworkHands::over(const Vec2& point) const {
    const double bearing = bearingOf(point), reach = glm::distance(point, arm_.axis()) - kThrow * arm_.tipRadius();
    double top = -kInfinity;
    for (int k = -3; k <= 3; ++k) {
        for (const double side : {-0.6, 0.0, 0.6}) {
            const Vec2 at = planPoint(bearing + side * bucket().width / reach, reach + 0.2 * k * arm_.tipRadius());
            top = std::max(top, heightToClear(*world_, at));
        }
    }
    const double height = top + arm_.tipRadius() + kClearance;
    return {{std::min(reach, range_.farthest(height)), height}, levelRake_, bearing};
}

bool EarthworkHands::dump(const Posture& place) {
    moveUnderLines(glm::clamp(kGain * (place.wrist - arm_.wrist()), -0.6, 0.6), kDumpRake, turnTo(place.bearing));
    return arm_.rake() > std::min(radians(55), range_.rakeWithin(arm_.wrist(), kDumpRake) - radians(5)) &&
           fill() < 0.02;
}

}  // namespace berm
