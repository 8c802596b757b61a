#include "app/operator/excavator/crawler.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/excavator/bucket_path.hpp"
#include "app/operator/tool_hands.hpp"
#include "app/training/in_plan.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

// As shares of a track's length.
constexpr double kLookAhead = 0.7, kRunIn = 1.3, kShortWay = 2;

constexpr double kSteerGain = 2.5;  // of full speed, for each radian
constexpr double kMostSteer = 0.6;
constexpr double kCreep = 0.1;                   // of full speed
constexpr double kSpinning = 0.55;               // slip
constexpr double kTurning = 0.06;                // rad/s
constexpr double kLongestSpin = 1, kRest = 0.8;  // s
constexpr double kCarryRake = radians(-35);      // against the tracks: the teeth are tucked in, and a load stays put
constexpr double kCarryGain = 4;                 // 1/s

double shareAlong(const Vec2& from, const Vec2& to, const Vec2& place) {
    return glm::dot(place - from, to - from) / std::max(glm::dot(to - from, to - from), 1e-12);
}

// On a crest the ends of the tracks are in the air. How far the bucket will drop when they come down, m.
double dropAtCrest(const World& world, std::size_t machine, double reach) {
    constexpr double kRough = 0.03;  // m
    const MachineReading& now = world.readings().machines[machine];
    const MachineModel& model = *world.model().machines[machine].model;
    double drop = kInfinity;
    for (const Track& track : model.tracks) {
        const Vec3 end = now.parts[0].toParent(
            {std::copysign(track.length / 2, std::cos(now.swing)), model.bodies[track.sprocket].pivot.y, 0});
        drop = std::min(drop, std::max(end.z - world.groundHeight(Vec2(end)) - kRough, 0.0) * 2 * reach / track.length);
    }
    return model.tracks.empty() ? 0 : drop;
}

}  // namespace

Crawler::Crawler(const MachineModel& model, const MachineReading& machine, CrawlerCourse course)
    : course_(std::move(course)) {
    for (const Track& track : model.tracks) length_ = std::max(length_, track.length);
    join(machine);
}

void Crawler::join(const MachineReading& machine) {
    const Vec2 place(machine.position);
    if (course_.via.empty()) return aimStraight(machine);
    backing_ = course_.reverse;
    points_ = course_.via;
    points_.push_back(course_.at);

    // A machine that stands on a later leg has done the earlier ones.
    double nearest = std::min(length_, glm::distance(place, points_[0]) - 0.1);
    std::ptrdiff_t done = 0;
    for (std::size_t k = 0; k + 1 < points_.size(); ++k) {
        const double share = std::clamp(shareAlong(points_[k], points_[k + 1], place), 0.0, 1.0);
        const double off = glm::distance(place, glm::mix(points_[k], points_[k + 1], share));
        if (off >= nearest) continue;
        nearest = off;
        done = static_cast<std::ptrdiff_t>(k) + 1;
    }
    points_.erase(points_.begin(), points_.begin() + done);
    points_.insert(points_.begin(), place);
}

void Crawler::aimStraight(const MachineReading& machine) {
    const Vec2 place(machine.position), way = course_.at - place;
    const bool near = glm::length(way) < kShortWay * length_;
    backing_ = near ? glm::dot(way, facing(machine.heading)) < 0 : course_.reverse;
    points_.clear();
    if (glm::length(way) < course_.within) return;
    points_ = {place, course_.at};
    if (!course_.heading) return;

    // Given the room, it comes in along its final heading, and has no turn to make on the spot.
    const Vec2 runIn = (backing_ ? -1 : 1) * kRunIn * length_ * facing(*course_.heading);
    if (glm::dot(way - runIn, runIn) > 0.5 * glm::length(way - runIn) * glm::length(runIn))
        points_.insert(points_.begin() + 1, course_.at - runIn);
}

double Crawler::left(const MachineReading& machine) const {
    if (points_.empty()) return 0;
    double sum =
        (1 - shareAlong(points_[0], points_[1], Vec2(machine.position))) * glm::distance(points_[0], points_[1]);
    for (std::size_t k = 2; k < points_.size(); ++k) sum += glm::distance(points_[k - 1], points_[k]);
    return sum;
}

// Pure pursuit (Coulter 1992). The last leg runs on past its end.
Vec2 Crawler::aim(const Vec2& place) const {
    double ahead =
        shareAlong(points_[0], points_[1], place) * glm::distance(points_[0], points_[1]) + kLookAhead * length_;
    for (std::size_t k = 1;; ++k) {
        const double leg = std::max(glm::distance(points_[k - 1], points_[k]), 1e-6);
        if (ahead < leg || k + 1 == points_.size()) return glm::mix(points_[k - 1], points_[k], ahead / leg);
        ahead -= leg;
    }
}

void Crawler::follow(const MachineReading& machine, Arm& arm, double pace) {
    const Vec2 place(machine.position);
    while (points_.size() > 2 && (shareAlong(points_[0], points_[1], place) > 1 ||
                                  glm::distance(place, points_[1]) < kLookAhead * length_ / 2))
        points_.erase(points_.begin());
    const double toGo = left(machine);
    if (points_.size() == 2 && toGo < course_.within / 5) return points_.clear();

    const double off = std::remainder(bearingOf(aim(place) - place) - machine.heading - (backing_ ? kPi : 0), 2 * kPi);

    // On a short leg there is no room to come round in a curve.
    const double sharpest = glm::mix(radians(8), radians(60), std::clamp(toGo / length_ - 0.5, 0.0, 1.0));
    const double speed = std::clamp(1.5 - 1.5 * std::abs(off) / sharpest, 0.0, std::min(kCreep + 1.2 * toGo, 1.0));
    const double steer = std::clamp(kSteerGain * off, -kMostSteer, kMostSteer);
    const double ahead = backing_ ? -speed : speed, scale = pace / std::max(speed + std::abs(steer), 1.0);
    arm.drive(scale * (ahead - steer), scale * (ahead + steer));
}

// A track that has broken loose is let stop, and take hold again. No turn can be made without skidding.
double Crawler::easeForSlip(const MachineReading& machine) {
    const bool turning = std::abs(std::remainder(machine.heading - heading_, 2 * kPi)) > kTurning * kStep;
    heading_ = machine.heading;
    resting_ = std::max(resting_ - kStep, 0.0);
    spinning_ = machine.slip > kSpinning && !turning && resting_ == 0 ? spinning_ + kStep : 0;
    if (spinning_ > kLongestSpin) resting_ = kRest;
    return resting_ > 0 ? 0 : 1;
}

bool Crawler::steer(const MachineReading& machine, Arm& arm, double pace) {
    pace *= easeForSlip(machine);
    if (!points_.empty()) {
        follow(machine, arm, pace);
        return false;
    }
    const double off = course_.heading ? std::remainder(*course_.heading - machine.heading, 2 * kPi) : 0;
    if (glm::distance(Vec2(machine.position), course_.at) > course_.within) {
        aimStraight(machine);
        return false;
    }
    if (std::abs(off) < course_.headingWithin) return std::abs(machine.speed) < 0.03;
    const double steer = pace * std::copysign(std::min(kCreep + kSteerGain * std::abs(off), kMostSteer), off);
    arm.drive(-steer, steer);
    return false;
}

double carryBucket(const World& world, std::size_t machine, Arm& arm, const Carry& carry) {
    const MachineReading& now = world.readings().machines[machine];
    const double reach = carry.reach * arm.longestReach(), rake = kCarryRake + now.pitch * std::cos(now.swing);
    const double turn = std::remainder(carry.swing - now.swing, 2 * kPi);
    const double height = heightOfTool(world, world.model().toolOf(machine).value_or(0));
    if (std::abs(turn) > radians(4) || std::abs(reach - arm.wrist().x) > 0.6 * arm.tipRadius()) {
        const double ground = world.groundHeight(arm.axis() + reach * facing(arm.bearing() + turn));
        moveBucket(world, arm, {{reach, ground + arm.tipRadius() + carry.height}, rake, arm.bearing() + turn});
        return 0;
    }

    // Over a trench or a bank's edge it stays up: the tracks are not going down there as steeply.
    const double lowest = now.position.z + reach * std::tan(now.pitch * std::cos(now.swing) - radians(17));
    const double bed = arm.lowest() - world.groundHeight(arm.axis() + arm.wrist().x * facing(arm.bearing()));
    const double tipping = dropAtCrest(world, machine, reach);
    const double error = std::max(carry.height + tipping - height, std::min(lowest - arm.lowest(), 1.5 - bed));
    const double turning = std::clamp(2 * (rake - arm.rake()), -0.8, 0.8) * (height > carry.height / 2 ? 1 : 0);
    arm.moveWrist({std::clamp(reach - arm.wrist().x, -0.5, 0.5) * (height > carry.height / 2 ? 1 : 0),
                   std::clamp(kCarryGain * error, -0.9, 1.2)},
                  turning);
    arm.swingBy(turn);
    return height < 0.08
               ? 0
               : std::clamp(1.4 - 10 * std::abs(error), std::abs(error) < 0.3 ? 0.2 : 0.0, tipping > 0.15 ? 0.4 : 1.0);
}

std::optional<CrawlerCourse> courseToReach(const MachineReading& machine, const Vec2& point, double nearest,
                                           double farthest) {
    const Vec2 place(machine.position), ahead = facing(machine.heading);
    const double distance = glm::distance(place, point);
    if (distance >= nearest && distance <= farthest) return std::nullopt;
    const double wanted = glm::mix(nearest, farthest, distance < nearest ? 0.3 : 0.7);

    // Along the tracks' own line if that will do, since a turn churns the ground.
    const double along = glm::dot(point - place, ahead), aside = square(distance) - square(along);
    if (aside > square(wanted)) return CrawlerCourse{.at = point + (place - point) * (wanted / distance)};
    return CrawlerCourse{.at = place + (along - std::copysign(std::sqrt(square(wanted) - aside), along)) * ahead};
}

}  // namespace berm
