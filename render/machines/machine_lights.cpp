#include "render/machines/machine_lights.hpp"

#include <cmath>

#include "render/plan/shape_kit.hpp"

namespace berm::render {
namespace {

constexpr Coat kHousing{{0.08, 0.08, 0.085}, Finish::plastic};
constexpr double kFiring = 30;  // an engine that turns faster than this is running, rad/s

// sRGB.
Vec3 lensColour(Light::Kind kind) {
    if (kind == Light::Kind::beacon) return {1, 0.52, 0.04};
    return kind == Light::Kind::tail ? Vec3(0.9, 0.07, 0.04) : Vec3(0.96, 0.95, 0.88);
}

bool isReversing(const MachineModel& model, const MachineReading& reading) {
    const std::optional<Drive>& drive = model.powertrain.drive;
    return reading.speed < -0.1 || (drive && drive->driveLever >= 0 && reading.levers.at(drive->driveLever) < -0.05);
}

bool isBraking(const MachineModel& model, const MachineReading& reading) {
    const std::optional<Drive>& drive = model.powertrain.drive;
    return drive && drive->brakeLever >= 0 && reading.levers.at(drive->brakeLever) > 0.05;
}

}  // namespace

std::vector<Shape> lightShapes(const Light& light, Detail detail) {
    const double s = light.size;
    const Coat lens{lensColour(light.kind), Finish::lens};
    if (light.kind == Light::Kind::beacon) {
        const Pose upright{Vec3(0), glm::angleAxis(kPi / 2, Vec3(1, 0, 0))};
        return {kHousing.lathe({{0.46 * s, -0.1 * s}, {0.46 * s, 0.28 * s}}, upright),
                lens.lathe({{0.42 * s, 0.28 * s}, {0.38 * s, 1.1 * s}}, upright, 0.2 * s)};
    }
    const bool work = light.kind == Light::Kind::work;
    const double height = (work ? 0.68 : 0.5) * s;
    std::vector<Shape> shapes{kHousing.box({0.55 * s, s, height}),
                              lens.box({0.1 * s, 0.84 * s, height - 0.16 * s}, {{0.26 * s, 0, 0}})};
    if (work && detail == Detail::fine)
        shapes.push_back(kHousing.box(Vec3(0.3, 0.25, 0.5) * s, {{-0.15 * s, 0, -0.4 * s}}));
    return shapes;
}

float lightStrength(Light::Kind kind, const MachineModel& model, const MachineReading& reading, bool dark,
                    double time) {
    if (!reading.switches.ignition) return 0;
    switch (kind) {
        case Light::Kind::work:
            return dark ? 1 : 0;
        case Light::Kind::reverse:
            return isReversing(model, reading) ? 1 : 0;
        case Light::Kind::tail:
            return isBraking(model, reading) ? 1 : (dark ? 0.45F : 0);
        case Light::Kind::beacon:
            break;
    }
    const double sweep = std::cos(2 * kPi * time / kBeaconPeriod);
    return reading.revs > kFiring ? static_cast<float>(glm::smoothstep(-0.3, 0.7, sweep)) : 0;
}

Lamp lampOf(const Light& light, const Pose& pose, float strength) {
    const glm::vec3 colour = glm::pow(glm::vec3(lensColour(light.kind)), glm::vec3(2.2F)) * strength;
    const glm::vec3 lens = pose.toParent({0.4 * light.size, 0, 0}), ahead = pose.rotation * Vec3(1, 0, 0);
    switch (light.kind) {
        case Light::Kind::work:
            return {lens, ahead, colour, 0.75F};
        case Light::Kind::reverse:
            return {lens, ahead, 0.2F * colour, 1.1F};
        case Light::Kind::tail:
            return {lens, ahead, 0.04F * colour, 1.3F};
        case Light::Kind::beacon:
            break;
    }
    return {pose.toParent({0, 0, 0.8 * light.size}), {0, 0, 1}, 0.05F * colour, static_cast<float>(kPi)};
}

}  // namespace berm::render
