#include "app/operator/earthwork/range.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kStopMargin = radians(4);
constexpr double kLineMargin = 0.35;  // m

double angleOf(const Vec2& v) {
    return std::atan2(v.y, v.x);
}

}  // namespace

ArmRange::ArmRange(const Assignment& task)
    : machine_(*task.model.machines[task.machine()].model),
      lines_(task.model.worksite.lines),
      limits_(task.exercise.rules.limits),
      bulk_(machine_) {
    constexpr std::array<std::string_view, 3> kLevers{"boom", "stick", "bucket"};
    for (const Actuator& actuator : machine_.actuators) {
        const auto joint = std::find(kLevers.begin(), kLevers.end(), machine_.levers[actuator.lever]) - kLevers.begin();
        if (joint > kBucket) continue;
        bodies_[joint] = actuator.joint;
        least_[joint] = actuator.leastAngle + kStopMargin;
        most_[joint] = actuator.mostAngle - kStopMargin;
    }
}

void ArmRange::look(const MachineReading& reading, const Arm& arm) {
    reading_ = &reading;
    bearing_ = arm.bearing();
    const auto pin = [&](int joint) {
        const Vec3& point = reading.parts[bodies_[joint]].position;
        return Vec2(glm::dot(Vec2(point) - arm.axis(), Vec2(std::cos(bearing_), std::sin(bearing_))), point.z);
    };
    foot_ = pin(kBoom);
    const Vec2 boom = pin(kStick) - foot_, stick = arm.wrist() - pin(kStick);
    boom_ = glm::length(boom);
    stick_ = glm::length(stick);
    const double bend = std::remainder(angleOf(stick) - angleOf(boom), 2 * kPi);
    const std::array<double, 3> between{angleOf(boom), bend, arm.rake() - angleOf(boom) - bend};
    for (const int joint : {kBoom, kStick, kBucket}) offsets_[joint] = reading.angles[bodies_[joint]] - between[joint];
}

// By the law of cosines, with the elbow up.
std::array<double, 3> ArmRange::anglesAt(const Vec2& wrist, double rake) const {
    const Vec2 span = wrist - foot_;
    const double cosine = (glm::dot(span, span) - square(boom_) - square(stick_)) / (2 * boom_ * stick_);
    const double bend = -std::acos(std::clamp(cosine, -1.0, 1.0));
    const double boom = angleOf(span) - std::atan2(stick_ * std::sin(bend), boom_ + stick_ * std::cos(bend));
    return {boom + offsets_[kBoom], bend + offsets_[kStick], rake - boom - bend + offsets_[kBucket]};
}

bool ArmRange::reaches(const Vec2& wrist) const {
    const std::array<double, 3> angles = anglesAt(wrist, 0);
    return wrist.x <= farthest(wrist.y) && angles[kBoom] >= least_[kBoom] && angles[kBoom] <= most_[kBoom] &&
           angles[kStick] >= least_[kStick];
}

double ArmRange::farthest(double wristHeight) const {
    constexpr double kStraightest = radians(-30);  // beyond which the wrist hardly answers to the stick
    const double bend = std::min(most_[kStick] - offsets_[kStick], kStraightest);
    const double spanSquared = square(boom_) + square(stick_) + 2 * boom_ * stick_ * std::cos(bend);
    return foot_.x + std::sqrt(std::max(spanSquared - square(wristHeight - foot_.y), 0.0));
}

double ArmRange::rakeWithin(const Vec2& wrist, double rake) const {
    const double angle = anglesAt(wrist, rake)[kBucket];
    return rake + std::clamp(angle, least_[kBucket], most_[kBucket]) - angle;
}

double ArmRange::headroom(const Posture& posture) const {
    if (lines_.empty()) return kInfinity;
    MachineReading posed = *reading_;
    const std::array<double, 3> angles = anglesAt(posture.wrist, rakeWithin(posture.wrist, posture.rake));
    for (const int joint : {kBoom, kStick, kBucket}) posed.angles[bodies_[joint]] = angles[joint];
    if (machine_.swingBody >= 0) posed.angles[machine_.swingBody] += posture.bearing - bearing_;
    for (std::size_t k = 1; k < machine_.bodies.size(); ++k) {
        const BodyModel& body = machine_.bodies[k];
        posed.parts[k] = posed.parts[body.parent] * Pose{body.pivot, glm::angleAxis(posed.angles[k], body.axis)};
    }
    double room = kInfinity;
    for (const OverheadLine& line : lines_) {
        const double more = limits_.linePerKilovolt * std::max(line.kilovolts - limits_.lineKilovolts, 0.0);
        room = std::min(room, bulk_.distance(posed, line) - limits_.lineClearance - more - kLineMargin);
    }
    return room;
}

}  // namespace berm
