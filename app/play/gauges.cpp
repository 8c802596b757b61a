#include "app/play/gauges.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

// Figures that change every step cannot be read, so they follow with these time constants, s.
constexpr double kForceLag = 0.15, kProfileLag = 0.5;

constexpr double kStalledPower = 0.02;  // of the machine's

void follow(double& shown, double value, double lag) {
    shown += (value - shown) * kStep / lag;
}

double startingHeight(const Site& site, const Vec3& point) {
    const auto nearest = [&](double at, int samples) {
        return static_cast<int>(std::clamp<long>(std::lround(at / site.cell), 0, samples - 1));
    };
    return site.height(nearest(point.x, site.columns), nearest(point.y, site.rows));
}

std::string_view layerAt(const Model& model, double depth) {
    if (model.layers.empty()) return "";
    if (depth <= 0) return "-";
    for (const SoilLayer& layer : model.layers) {
        depth -= layer.thickness;
        if (depth < 0) return layer.soil.name;
    }
    return model.soil.name;
}

}  // namespace

void updateGauges(Gauges& gauges, const Model& model, const Readings& readings) {
    gauges.time = readings.time();
    gauges.particles = readings.particles;
    gauges.moved = readings.moved;
    for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
        follow(gauges.profile.milliseconds[stage], readings.profile.milliseconds[stage], kProfileLag);
    }
    const std::optional<std::size_t> shown = model.machines.empty() ? 0 : model.toolOf(0);
    if (!shown || readings.tools.empty()) return;

    const ToolReading& reading = readings.tools[*shown];
    ToolGauges& tool = gauges.tool ? *gauges.tool : gauges.tool.emplace();
    tool.load = reading.load;
    tool.depth = startingHeight(*model.site, reading.pose.position) - reading.pose.position.z;
    tool.layer = layerAt(model, tool.depth);
    follow(tool.force, glm::length(reading.force), kForceLag);
    std::shift_left(tool.forceHistory.begin(), tool.forceHistory.end(), 1);
    tool.forceHistory.back() = static_cast<float>(glm::length(reading.force));
}

bool stalled(const MachineModel& model, const Levers& levers, const MachineReading& reading) {
    if (reading.power > kStalledPower * model.powertrain.power) return false;
    for (std::size_t k = 0; k < model.actuators.size(); ++k) {
        const Actuator& actuator = model.actuators[k];
        const bool pushing = actuator.kind == Actuator::Kind::cylinder && levers[actuator.lever] != 0;
        if (pushing && std::abs(reading.strains[k]) > 0.99) return true;
    }
    return false;
}

}  // namespace berm
