// What is done in the same way in any cab: starting, parking and stopping.
#pragma once

#include <optional>

#include "app/operator/excavator/bucket_path.hpp"
#include "app/operator/tool_hands.hpp"

namespace berm {

// Presses the brake pedal, if there is one, while the machine rolls. Returns whether it stands still.
bool brakeToRest(const World& world, std::size_t machine, Controls& controls);

// Belt, lock lever shut, horn, ignition, throttle, lock lever open: one at a time, so that a trainee can follow.
class StartUp {
public:
    explicit StartUp(std::size_t machine) : machine_(machine) {}

    // Returns whether the machine is ready for work, and then touches nothing.
    bool work(const World& world, Controls& controls);

private:
    std::size_t machine_;
    double pause_ = 0;  // before the next action, s
    bool warned_ = false;
};

// Stop, tools on the ground, throttle down, lock lever shut, engine off.
class ShutDown {
public:
    // The model must outlive it.
    ShutDown(const Model& model, std::size_t machine);

    // Returns whether it is done.
    bool work(const World& world, Controls& controls);

private:
    bool grounded() const;
    bool placeBucket(const World& world, Levers& levers);
    bool lowerTools(Levers& levers);

    std::size_t machine_;
    ToolHands hands_;
    std::optional<Arm> arm_;
    std::optional<BucketGoal> spot_;
    StartUp startUp_;
    bool placed_ = false, lowered_ = false;
    double age_ = 0, pause_ = 0;  // s
};

}  // namespace berm
