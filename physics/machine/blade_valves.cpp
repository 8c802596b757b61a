#include "physics/machine/blade_valves.hpp"

#include <string_view>

#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

int cylinderOn(const MachineModel& model, std::string_view lever) {
    for (int k = 0; k < std::ssize(model.actuators); ++k) {
        const Actuator& actuator = model.actuators[k];
        if (actuator.kind == Actuator::Kind::cylinder && model.levers[actuator.lever] == lever) return k;
    }
    return -1;
}

}  // namespace

BladeValves bladeValves(const MachineModel& model) {
    if (model.tools.empty() || model.tools[0].shape.sides || model.tools[0].shape.shanks > 0) return {};
    return {cylinderOn(model, "lift"), cylinderOn(model, "tilt")};
}

}  // namespace berm
