#include "physics/machine/gear.hpp"

#include <algorithm>

#include "physics/machine/tracks.hpp"
#include "physics/machine/traction.hpp"
#include "physics/machine/tyres.hpp"

namespace berm {

void addGearRows(const MachineModel& model, const Ground& ground, std::span<const Body> bodies, MachineState& state,
                 BodySolver& solver) {
    std::vector<Tread>& treads = state.gear.treads;
    treads.resize(kTreadsPerTrack * model.tracks.size() + model.tyres.size());
    for (Tread& tread : treads) tread.row = -1;
    const MachineView machine{model, state, bodies};
    addTrackRows(machine, ground, treads, solver, state.stands);
    addTyreRows(machine, ground, std::span(treads).last(model.tyres.size()), solver, state.stands);
}

void finishGear(const BodySolver& solver, MachineState& state) {
    state.gear.slip = 0;
    for (Tread& tread : state.gear.treads) {
        readTread(solver, tread);
        if (tread.load > 0) state.gear.slip = std::max(state.gear.slip, tread.slip);
    }
}

}  // namespace berm
