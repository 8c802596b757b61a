// Any machine's tools, as seen from its seat: how high each is, what lifts it, and how far a part can safely move.
#pragma once

#include "physics/machine/linkage.hpp"
#include "physics/worksite/bulk.hpp"
#include "physics/world/world.hpp"

namespace berm {

// The least height of any part of one of the model's tools above the ground beneath that part, m.
double heightOfTool(const World& world, std::size_t tool);

class ToolHands {
public:
    // The model must outlive it.
    ToolHands(const Model& model, std::size_t machine);

    // Before the rest, in each step.
    void look(const World& world);

    // Tools are numbered within the machine.
    std::size_t tools() const { return lifts_.size(); }
    double height(std::size_t tool) const;
    const Actuator* lift(std::size_t tool) const { return lifts_[tool]; }  // null if nothing lifts it

    // Moves it at this speed, m/s, more slowly near a stop. False if it can go no farther that way.
    bool raise(std::size_t tool, double speed, Levers& levers);

    // Turns a loader's bucket flat. Returns whether it is, or has nothing that could.
    bool level(Levers& levers);

    struct Room {
        double travel = 0;  // of the actuator, m or rad
        int grounded = -1;  // the tool that would meet the ground there, if that is what ends it
    };

    // Up to `most`. It ends short of a stop, the ground, the machine's own cab and tracks, and overhead lines.
    Room room(const Actuator& actuator, double way, double most, double lineClearance);

private:
    double riseOf(const Actuator& actuator, std::size_t tool);
    double strokeLeft(const Actuator& actuator, double way);
    double nearestToItself(const MachineReading& posed, const Pose& tool) const;

    const MachineModel& model_;
    std::size_t machine_, firstTool_;
    Linkage linkage_;
    Bulk bulk_;
    std::vector<const Actuator*> lifts_;
    const World* world_ = nullptr;
};

}  // namespace berm
