#include "app/recording/stretch.hpp"

#include <algorithm>
#include <utility>

#include "physics/core/hash.hpp"

namespace berm::rec {
namespace {

constexpr std::size_t kLevers = std::tuple_size_v<Levers>;
constexpr std::size_t kFirstSwitch = 64;  // the channels below it are levers
constexpr double kLargestControl = 1e6;

// The order gives the channels' numbers, so a new switch goes at the end.
template <class Some, class Visit>
void forEachSwitch(Some& s, const Visit& visit) {
    std::size_t channel = kFirstSwitch;
    const auto each = [&](auto&... values) { (visit(channel++, values), ...); };
    each(s.ignition, s.lock, s.belt, s.horn, s.inspect, s.hook, s.floating, s.kickOuts, s.throttle, s.gear, s.station,
         s.report, s.autoBlade, s.gradeOffset);
}

// Nothing that is not a number, and no -0 for 0, may be lost.
bool same(double a, double b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

void readChange(ByteReader& reader, Controls& controls) {
    const std::size_t machine = reader.count(), channel = reader.count();
    const double value = reader.real(-kLargestControl, kLargestControl);
    if (machine >= controls.machines.size()) throw Unsound();
    if (channel < kLevers) controls.machines[machine][channel] = value;
    forEachSwitch(controls.switches[machine], [&]<class Value>(std::size_t its, Value& held) {
        if (its == channel) held = static_cast<Value>(value);
    });
}

void readHazard(ByteReader& reader, Controls& controls) {
    const auto* kind = std::find(Hazard::kNames.begin(), Hazard::kNames.end(), reader.text());
    const std::size_t machine = reader.count();
    const auto lever = static_cast<int>(reader.integer());
    if (kind == Hazard::kNames.end() || machine >= controls.machines.size()) return;
    controls.hazards.push_back({static_cast<Hazard::Kind>(kind - Hazard::kNames.begin()), machine, lever});
}

}  // namespace

std::uint64_t motionHash(const Readings& readings) {
    ByteWriter writer;
    const auto add = [&](const Vec3& v) {
        for (int k = 0; k < 3; ++k) writer.real(v[k]);
    };
    writer.real(readings.moved);
    for (const ToolReading& tool : readings.tools) add(tool.pose.position);
    for (const MachineReading& machine : readings.machines) add(machine.position);
    Hasher hasher;
    hasher.addBytes(writer.bytes.data(), writer.bytes.size());
    return hasher.digest();
}

Controls startingControls(const Model& model) {
    Controls controls{std::vector<Levers>(model.machines.size())};
    for (const PlacedMachine& machine : model.machines) controls.switches.push_back(machine.switches);
    return controls;
}

void StretchWriter::add(const Controls& controls) {
    // The first step is told against fixed values, which no later release can move.
    const bool first = steps_++ == 0;
    if (first) last_ = {std::vector<Levers>(starting_.machines.size()), starting_.switches};
    std::size_t changes = 0;
    changes_.bytes.clear();
    for (std::size_t m = 0; m < last_.machines.size(); ++m) {
        const auto change = [&](std::size_t channel, double value) {
            ++changes;
            changes_.count(m);
            changes_.count(channel);
            changes_.real(value);
        };
        const Levers& levers = (m < controls.machines.size() ? controls : starting_).machines[m];
        for (std::size_t k = 0; k < kLevers; ++k) {
            if (!same(levers[k], last_.machines[m][k])) change(k, levers[k]);
        }
        last_.machines[m] = levers;
        const Switches& switches = (m < controls.switches.size() ? controls : starting_).switches[m];
        if (first || switches != last_.switches[m])
            forEachSwitch(switches,
                          [&](std::size_t channel, auto value) { change(channel, static_cast<double>(value)); });
        last_.switches[m] = switches;
    }
    written_.count(changes);
    written_.bytes += changes_.bytes;
    written_.count(controls.hazards.size());
    for (const Hazard& hazard : controls.hazards) {
        written_.text(Hazard::kNames.at(static_cast<std::size_t>(hazard.kind)));
        written_.count(hazard.machine);
        written_.integer(hazard.lever);
    }
}

std::string StretchWriter::take(const Hashes& hashes) {
    ByteWriter whole;
    whole.count(std::exchange(steps_, 0));
    whole.bytes += written_.bytes;
    written_.bytes.clear();
    whole.fixed(hashes.motion, 8);
    whole.count(hashes.state ? 1 : 0);
    if (hashes.state) whole.fixed(*hashes.state, 8);
    return whole.bytes;
}

Stretch readStretch(std::string_view bytes, const Model& model) {
    ByteReader reader(bytes);
    Stretch stretch;
    Controls controls = startingControls(model);
    for (std::size_t steps = reader.count(kStretch); steps > 0; --steps) {
        controls.hazards.clear();
        for (std::size_t n = reader.length(); n > 0; --n) readChange(reader, controls);
        for (std::size_t n = reader.length(); n > 0; --n) readHazard(reader, controls);
        stretch.steps.push_back(controls);
    }
    stretch.hashes.motion = reader.fixed(8);
    if (reader.count(1) == 1) stretch.hashes.state = reader.fixed(8);
    return stretch;
}

}  // namespace berm::rec
