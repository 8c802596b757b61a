#include "physics/worksite/plant.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

constexpr double kTurnRate = 4;  // of a person, rad/s

// The length of the chain of hinges out to a body.
double chainTo(const MachineModel& machine, int body) {
    double length = 0;
    for (; body > 0; body = machine.bodies[body].parent) {
        const Vec3& pivot = machine.bodies[body].pivot;
        length += std::hypot(pivot.x, pivot.y);
    }
    return length;
}

// How far it reaches from the middle of its edge, m.
double sizeOf(const ToolShape& tool) {
    double size = 0;
    for (const Vec2& point : tool.profile) size = std::max(size, glm::length(Vec3(point, tool.width / 2)));
    return size;
}

}  // namespace

Plant::Plant(const MachineModel& machine) : model_(&machine), bulk_(machine), points_(checkPoints(machine)) {
    for (const Bulk::Box& box : bulk_.boxes()) {
        reach_ =
            std::max(reach_, chainTo(machine, box.body) + glm::length(Vec2(box.pose.position)) + glm::length(box.half));
    }
}

void Plant::place(std::span<const Pose> frames, double speed) {
    reading_.parts.assign(frames.begin(), frames.end());
    speed_ = speed;
    boxes_.clear();
    fence_ = {};
    for (const Bulk::Box& box : bulk_.boxes()) fence_.add(boxes_.emplace_back(box.at(reading_)), box.half);
}

double Plant::facing() const {
    const Vec3 ahead = reading_.parts[model_->cabPart].rotation * Vec3(1, 0, 0);
    return std::atan2(ahead.y, ahead.x);
}

double Plant::distance(const Vec3& foot, double height) const {
    constexpr double kFar = 1, kSpacing = 0.2;  // m
    if (fence_.outside(Vec2(foot)) > kFar) return kInfinity;
    const int spans = static_cast<int>(height / kSpacing) + 1;
    double least = kInfinity;
    for (const MountedTool& tool : model_->tools) {
        const Pose pose = reading_.parts[tool.body] * tool.frame;
        if (glm::distance(foot, pose.position) > sizeOf(tool.shape) + height + kFar) continue;
        least =
            std::min(least, clearance(tool.shape, pose, {.path = {foot, foot + Vec3(0, 0, height)}, .diameter = 0}));
    }
    for (std::size_t k = 0; k < boxes_.size(); ++k) {
        if (bulk_.boxes()[k].tool) continue;  // its corners stand well out from a bucket's curve
        const Vec3& half = bulk_.boxes()[k].half;
        if (glm::distance(foot, boxes_[k].position) > glm::length(half) + height + kFar) continue;
        const Vec3 low = boxes_[k].toLocal(foot), high = boxes_[k].toLocal(foot + Vec3(0, 0, height));
        for (int n = 0; n <= spans; ++n) {
            const Vec3 point = glm::mix(low, high, static_cast<double>(n) / spans);
            least = std::min(least, glm::length(glm::max(glm::abs(point) - half, Vec3(0))));
        }
    }
    return least;
}

void face(PersonReading& person, const Vec2& point) {
    const Vec2 toward = point - Vec2(person.position);
    if (glm::length(toward) < 1e-6) return;
    const double turn = std::remainder(std::atan2(toward.y, toward.x) - person.heading, 2 * kPi);
    person.heading += std::clamp(turn, -kTurnRate * kStep, kTurnRate * kStep);
}

void stride(PersonReading& person, const Vec2& toward, double speed, const Ground& ground) {
    const Vec2 from(person.position);
    const double apart = glm::distance(from, toward), length = std::min(speed * kStep, apart);
    face(person, toward);
    const Vec2 to = length < apart ? from + length / apart * (toward - from) : toward;
    person.position = {to, ground.at(to).height};
    person.speed = length / kStep;
    person.walked += length;
}

}  // namespace berm
