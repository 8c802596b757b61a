#include "app/run/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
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

Trace::Trace(const Model& model)
    : origin_(model.origin),
      rigs_(model.rigs.size()),
      beds_(model.beds.size()),
      blocks_(model.blocks.size()),
      fuel_(model.machines.size()) {}

std::string Trace::header() const {
    std::string text = "t,particles";
    const auto add = [&](const char* thing, std::size_t count, std::initializer_list<const char*> names) {
        for (std::size_t k = 0; k < count; ++k) {
            for (const char* name : names) text += fmt::format(",{}{}.{}", thing, k, name);
        }
    };
    add("rig", rigs_, {"x", "y", "z", "fx", "fy", "fz", "load"});
    add("machine", fuel_.size(),
        {"x", "y", "z", "heading_deg", "pitch_deg", "roll_deg", "swing_deg", "edge_x", "edge_y", "edge_z", "fx", "fy",
         "fz", "load", "engine_kw", "fuel_l"});
    add("bed", beds_, {"x", "y", "z", "tip_deg", "fx", "fy", "fz", "load"});
    add("block", blocks_, {"x", "y", "z", "pitch_deg", "roll_deg"});
    return text + '\n';
}

std::string_view Trace::row(const Readings& readings) {
    row_.clear();
    const auto out = std::back_inserter(row_);
    fmt::format_to(out, "{:.6f},{}", readings.time(), readings.particles);
    for (std::size_t k = 0; k < rigs_; ++k) {
        addPoint(readings.tools[k].pose.position);
        addSoil(readings.tools[k].force, readings.tools[k].load);
    }
    for (std::size_t k = 0; k < fuel_.size(); ++k) {
        const MachineReading& machine = readings.machines[k];
        const ToolReading& tool = readings.tools[rigs_ + k];
        addPoint(machine.position);
        fmt::format_to(out, ",{:.4f},{:.4f},{:.4f},{:.4f}", degrees(machine.heading), degrees(machine.pitch),
                       degrees(machine.roll), degrees(machine.swing));
        addPoint(tool.pose.position);
        addSoil(tool.force, tool.load);
        fuel_[k] += fuelInStep(machine.power / 1000);
        fmt::format_to(out, ",{:.3f},{:.6f}", machine.power / 1000, fuel_[k]);
    }
    for (const BedReading& bed : readings.beds) addBed(bed);
    for (const Pose& block : readings.blocks) addBlock(block);
    row_ += '\n';
    return row_;
}

void Trace::addPoint(const Vec3& local) {
    const Vec3 point = origin_ + local;
    fmt::format_to(std::back_inserter(row_), ",{:.6f},{:.6f},{:.6f}", point.x, point.y, point.z);
}

void Trace::addSoil(const Vec3& force, double load) {
    fmt::format_to(std::back_inserter(row_), ",{:.3f},{:.3f},{:.3f},{:.4f}", force.x, force.y, force.z, load);
}

void Trace::addBed(const BedReading& bed) {
    const Mat3 axes = glm::mat3_cast(bed.pose.rotation);
    addPoint(bed.pose.position);
    fmt::format_to(std::back_inserter(row_), ",{:.4f}", degrees(std::atan2(axes[0].z, axes[2].z)));
    addSoil(bed.force, bed.load);
}

// Pitch and roll are a machine's: positive with the nose up, and with the left side up.
void Trace::addBlock(const Pose& centre) {
    const Mat3 axes = glm::mat3_cast(centre.rotation);
    addPoint(centre.position);
    fmt::format_to(std::back_inserter(row_), ",{:.4f},{:.4f}", degrees(std::asin(std::clamp(axes[0].z, -1.0, 1.0))),
                   degrees(std::atan2(axes[1].z, axes[2].z)));
}

}  // namespace berm
