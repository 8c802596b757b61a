#include "app/operator/excavator/scoop.hpp"
#include "app/operator/machine_sense.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kCuttingRake = radians(10), kFullRake = radians(3);
constexpr double kDragSpeed = 0.65;  // m/s
constexpr double kGain = 3;          // 1/s

double rakeRateTo(const Arm& arm, double rake, double most) {
    return std::clamp(kGain * (rake - arm.rake()), -most, most);
}

}  // namespace

Scoop::Scoop(const Model& model, std::size_t tool) {
    const ToolShape& bucket = model.tool(tool);
    biteArea_ = 1.5 * struckArea(bucket);
    fullLoad_ = 1.2 * struckArea(bucket) * bucket.width * model.soil.looseDensity();
    levelRake_ = -std::atan2(bucket.profile.back().y, bucket.profile.back().x);
}

bool Scoop::drag(Arm& arm, const MachineReading& machine, const Bite& bite, double fill, double age) {
    const bool labouring = arm.strain() > 0.95 || std::abs(machine.position.z - standing_) > 0.08;
    if (age < 2 * kStep) {
        standing_ = machine.position.z;
        eased_ = 0;
    }
    eased_ = std::max(0.0, eased_ + (labouring ? 0.25 : -0.05) * kStep);

    // The plate stays steeper than the path, so that the heel does not ride on the cut.
    const double above = arm.edge().y - (bite.level + eased_);
    const double rake =
        glm::mix(glm::mix(kCuttingRake, kFullRake, std::min(fill, 1.0)), kEntryRake, std::clamp(above / 0.3, 0.0, 1.0));
    const double descent =
        std::clamp(std::atan2(kGain * above, kDragSpeed), radians(-45), std::max(arm.rake() - radians(5), 0.0));
    arm.moveEdge(-kDragSpeed * Vec2(std::cos(descent), std::sin(descent)), rakeRateTo(arm, rake, 0.6));
    return fill > 0.85 || arm.edge().x < bite.exit + 0.15;
}

// About the wrist, sinking a little to bite under the soil ahead, unless that stalls the bucket.
bool Scoop::curl(Arm& arm) const {
    arm.moveWrist({0, arm.strain() > 0.95 ? 0.7 : -0.1}, rakeRateTo(arm, levelRake_, 1.2));
    return arm.rake() < levelRake_ + radians(30);
}

}  // namespace berm
