#include "app/run/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace berm {
namespace {

// An estimate for a 20 t machine, as there is no model of the engine: a straight Willans line. A diesel burns about
// 0.25 L for each kWh at its shaft, and about half of that work reaches the cylinders and motors.
constexpr double kIdleFuel = 5;       // at working speed with no load, L/h
constexpr double kFuelPerWork = 0.5;  // L/kWh

double fuelInStep(double kilowatts) {
    return (kIdleFuel + kFuelPerWork * std::max(kilowatts, 0.0)) * kStep / 3600;
}

}  // namespace

Trace::Trace(const Model& model) : origin_(model.origin), rigs_(model.rigs.size()), fuel_(model.machines.size()) {}

std::string Trace::header() const {
    std::string text = "t,particles";
    for (std::size_t k = 0; k < rigs_; ++k) {
        for (const char* name : {"x", "y", "z", "fx", "fy", "fz", "load"}) text += fmt::format(",rig{}.{}", k, name);
    }
    for (std::size_t k = 0; k < fuel_.size(); ++k) {
        for (const char* name : {"x", "y", "z", "heading_deg", "pitch_deg", "roll_deg", "swing_deg", "edge_x", "edge_y",
                                 "edge_z", "fx", "fy", "fz", "load", "engine_kw", "fuel_l"}) {
            text += fmt::format(",machine{}.{}", k, name);
        }
    }
    return text + '\n';
}

std::string_view Trace::row(const Readings& readings) {
    row_.clear();
    const auto out = std::back_inserter(row_);
    fmt::format_to(out, "{:.6f},{}", readings.time(), readings.particles);
    for (std::size_t k = 0; k < rigs_; ++k) {
        addPoint(readings.tools[k].pose.position);
        addSoil(readings.tools[k]);
    }
    for (std::size_t k = 0; k < fuel_.size(); ++k) {
        const MachineReading& machine = readings.machines[k];
        const ToolReading& tool = readings.tools[rigs_ + k];
        addPoint(machine.position);
        fmt::format_to(out, ",{:.4f},{:.4f},{:.4f},{:.4f}", degrees(machine.heading), degrees(machine.pitch),
                       degrees(machine.roll), degrees(machine.swing));
        addPoint(tool.pose.position);
        addSoil(tool);
        fuel_[k] += fuelInStep(machine.power / 1000);
        fmt::format_to(out, ",{:.3f},{:.6f}", machine.power / 1000, fuel_[k]);
    }
    row_ += '\n';
    return row_;
}

void Trace::addPoint(const Vec3& local) {
    const Vec3 point = origin_ + local;
    fmt::format_to(std::back_inserter(row_), ",{:.6f},{:.6f},{:.6f}", point.x, point.y, point.z);
}

void Trace::addSoil(const ToolReading& tool) {
    fmt::format_to(std::back_inserter(row_), ",{:.3f},{:.3f},{:.3f},{:.4f}", tool.force.x, tool.force.y, tool.force.z,
                   tool.load);
}

}  // namespace berm
