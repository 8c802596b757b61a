#include "app/run/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostProps = 200;  // with five columns each, a spreadsheet can still open the file

}  // namespace

Trace::Trace(const Model& model)
    : origin_(model.origin),
      rigs_(model.rigs.size()),
      beds_(model.beds.size()),
      blocks_(model.blocks.size()),
      props_(std::min(model.props.size(), kMostProps)),
      carriers_(model.machines.size()) {
    for (std::size_t k = 0; k < carriers_.size(); ++k)
        carriers_[k] = {model.toolOf(k), model.bedOf(k), model.machines[k].model->liftingEye.has_value()};
}

std::string Trace::header() const {
    std::string text = "t,particles";
    const auto add = [&](const char* thing, std::size_t count, std::initializer_list<const char*> names) {
        for (std::size_t k = 0; k < count; ++k) {
            for (const char* name : names) text += fmt::format(",{}{}.{}", thing, k, name);
        }
    };
    add("rig", rigs_, {"x", "y", "z", "fx", "fy", "fz", "load"});
    add("machine", carriers_.size(),
        {"x",  "y",  "z",    "heading_deg", "pitch_deg", "roll_deg",   "swing_deg", "edge_x", "edge_y", "edge_z", "fx",
         "fy", "fz", "load", "engine_kw",   "fuel_l",    "engine_rpm", "pump_mpa",  "gear",   "speed",  "slip"});
    add("bed", beds_, {"x", "y", "z", "tip_deg", "fx", "fy", "fz", "load"});
    add("block", blocks_, {"x", "y", "z", "pitch_deg", "roll_deg"});
    add("prop", props_, {"x", "y", "z", "pitch_deg", "roll_deg"});
    for (std::size_t k = 0; k < carriers_.size(); ++k) {
        if (carriers_[k].sling) text += fmt::format(",machine{0}.hook_load,machine{0}.hook_force", k);
    }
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
    for (std::size_t k = 0; k < carriers_.size(); ++k) {
        const MachineReading& machine = readings.machines[k];
        const ToolReading tool = carriers_[k].read(readings, machine);
        addPoint(machine.position);
        fmt::format_to(out, ",{:.4f},{:.4f},{:.4f},{:.4f}", degrees(machine.heading), degrees(machine.pitch),
                       degrees(machine.roll), degrees(machine.swing));
        addPoint(tool.pose.position);
        addSoil(tool.force, tool.load);
        fmt::format_to(out, ",{:.3f},{:.6f},{:.1f},{:.3f},{},{:.4f},{:.3f}", machine.power / 1000, machine.fuel,
                       machine.revs * 30 / kPi, machine.pressure / 1e6, machine.gear, machine.speed, machine.slip);
    }
    for (std::size_t k = 0; k < beds_; ++k) addBed(readings.beds[k]);
    for (const Pose& block : readings.blocks) addBlock(block);
    for (std::size_t k = 0; k < props_; ++k) addBlock(readings.props[k].pose);
    for (std::size_t k = 0; k < carriers_.size(); ++k) {
        if (carriers_[k].sling)
            fmt::format_to(out, ",{:.1f},{:.1f}", readings.slings[k].mass, readings.slings[k].tension);
    }
    row_ += '\n';
    return row_;
}

// A truck has no edge, and gives the rear of its bed's floor in its place.
ToolReading Trace::Carrier::read(const Readings& readings, const MachineReading& machine) const {
    if (tool) return readings.tools[*tool];
    if (!bed) return {.pose = {machine.position}};
    return {.pose = readings.beds[*bed].pose, .force = readings.beds[*bed].force, .load = readings.beds[*bed].load};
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
