// The meshes of one kind of machine's cab. All but the moving ones are measured from the eye.
#pragma once

#include <memory>

#include "render/cab/cab_controls.hpp"

namespace berm::render {

struct CabMeshes {
    using Shared = std::shared_ptr<const Mesh>;

    CabMeshes(const MachineModel& machine, CabModel described, bool fine);

    CabModel cab;
    Shared outside, inside, glass, driver, wiper;  // any may be null
    std::vector<CabControl> controls;
    std::vector<Shared> handles;  // one for each control
    std::vector<Shared> mirrors;  // each one's glass, in the frame of its pane
    Shared screen, rearPicture;   // on the monitor, each about its own middle
};

}  // namespace berm::render
