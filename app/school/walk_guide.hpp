// A walk round the machine, by keys or a pad.
#pragma once

#include "app/school/lesson_status.hpp"
#include "physics/world/world.hpp"

namespace berm {

class WalkGuide {
public:
    WalkGuide(const Model& model, std::size_t machine);

    // From the seat, any move but `sit` climbs down. Going on from the last point leads to the first that was missed,
    // or else back to the seat. Whoever steps the world lets Switches::report go again.
    void make(WalkMove move, const World& world, Switches& switches) const;

    WalkStatus status(const World& world, const Switches& switches) const;

private:
    std::size_t machine_;
    std::shared_ptr<const std::vector<CheckPoint>> points_;
    std::uint32_t defects_ = 0;
};

}  // namespace berm
