#include "physics/world/model.hpp"

#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

std::size_t toolsBefore(const Model& model, std::size_t machine) {
    std::size_t count = model.rigs.size();
    for (std::size_t k = 0; k < machine; ++k) count += model.machines[k].model->tools.size();
    return count;
}

std::size_t bedsBefore(const Model& model, std::size_t machine) {
    std::size_t count = model.beds.size();
    for (std::size_t k = 0; k < machine; ++k) count += model.machines[k].model->bed ? 1 : 0;
    return count;
}

}  // namespace

std::size_t Model::toolCount() const {
    return toolsBefore(*this, machines.size());
}

const ToolShape& Model::tool(std::size_t k) const {
    if (k < rigs.size()) return rigs[k].tool;
    std::size_t machine = 0;
    while (toolsBefore(*this, machine + 1) <= k) ++machine;
    return machines[machine].model->tools[k - toolsBefore(*this, machine)].shape;
}

std::optional<std::size_t> Model::toolOf(std::size_t machine) const {
    if (machines[machine].model->tools.empty()) return std::nullopt;
    return toolsBefore(*this, machine);
}

std::size_t Model::bedCount() const {
    return bedsBefore(*this, machines.size());
}

const BedShape& Model::bed(std::size_t k) const {
    if (k < beds.size()) return beds[k].shape;
    std::size_t machine = 0;
    while (bedsBefore(*this, machine + 1) <= k) ++machine;
    return machines[machine].model->bed->shape;
}

std::optional<std::size_t> Model::bedOf(std::size_t machine) const {
    if (!machines[machine].model->bed) return std::nullopt;
    return bedsBefore(*this, machine);
}

const Switches& switchesOf(const Model& model, const Controls& controls, std::size_t machine) {
    return machine < controls.switches.size() ? controls.switches[machine] : model.machines[machine].switches;
}

}  // namespace berm
