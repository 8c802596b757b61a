// The skills of a dozer's operator. Each looks at the machine as it is now, and sets one or two levers for this step.
#pragma once

#include <optional>

#include "app/operator/dozer/lane.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {

class DozerHands {
public:
    // Nothing unless the machine has a blade on tracks, and the levers drive, steer, lift, tilt and angle.
    static std::optional<DozerHands> of(const Model& model, std::size_t machine);

    // Starts a step, with every lever at rest.
    void look(const World& world);
    const Levers& levers() const { return levers_; }
    double drive() const { return levers_[drive_]; }

    const MachineReading& machine() const { return world_->readings().machines[machine_]; }
    const ToolReading& blade() const { return world_->readings().tools[blade_]; }
    const ToolShape& bladeShape() const { return model_->tools[0].shape; }
    double bladeReach() const { return bladeReach_; }  // of its edge, ahead of the machine's middle, m
    double weight() const { return model_->mass() * kGravity; }
    Vec2 facing() const { return {std::cos(machine().heading), std::sin(machine().heading)}; }
    Vec2 position() const { return Vec2(machine().position); }
    Vec2 edge() const { return Vec2(blade().pose.position); }
    double push() const { return -glm::dot(Vec2(blade().force), facing()); }  // N

    // What the blade carries without spilling over its top, in m^3. What spills there lands under the tracks.
    double workingLoad() const;

    // Whether it pushes near the most that its tracks can. Once `underWay`, also whether they slip, or it all but
    // stops.
    bool labouring(bool underWay) const;

    bool hasRipper() const { return ripper_.actuator != nullptr; }
    const ToolReading& ripper() const { return world_->readings().tools[blade_ + 1]; }
    const ToolShape& ripperShape() const { return model_->tools[1].shape; }
    double overGround(const ToolReading& tool) const;  // of the middle of its edge, m

    // Drives toward a point, backward if `drive` is below 0. It turns on the spot while the point is well to one side.
    void driveTo(const Vec2& point, double drive);
    void follow(const Lane& lane, double drive);

    // Holds the steering lever, as it is now set, to this share of its travel.
    void steerAtMost(double most);

    // Returns the angle that is left to turn, rad.
    double turnTo(const Vec2& direction);

    // Holds the edge at a height, level and square, however the tracks pitch and roll. `climb` is that height's rate.
    void holdBlade(double height, double climb = 0);

    // The same over a surface whose slope is `gradient`, with the edge tilted to it.
    void gradeBlade(double height, const Vec2& gradient, double climb = 0);

    // Leaves the lift and the tilt to the automatic blade.
    void letGoOfBlade();

    // Keeps the blade clear of the ground under and round it.
    void carryBlade();

    // Holds the ripper's points this far under the ground. Below 0 is over it.
    void holdRipper(double depth);

    // Carries the blade and raises the ripper. Returns whether both are clear of the ground.
    bool stow();

    // For ground with heaps and ramps: from now on the ripper is stowed as high as it goes.
    void stowHigh() { stowsHigh_ = true; }

    // From now on each lever is put past its mark until its piston is up to speed, for a finer grade.
    void leadValves() { leads_ = true; }

    // Eases the levers, as they are now set, so that no piston reaches the end of its stroke.
    void spareEndStops();

private:
    struct Axis {
        const Actuator* actuator = nullptr;
        double travel = 0;  // of the piston for a metre, or a radian, of what it moves
    };

    DozerHands() = default;
    void move(const Axis& axis, double speed);

    const MachineModel* model_ = nullptr;
    std::size_t machine_ = 0, blade_ = 0;
    int drive_ = 0, steer_ = 0;
    Axis lift_, tilt_, angle_, ripper_;
    double bladeReach_ = 0;
    bool stowsHigh_ = false, leads_ = false;

    const World* world_ = nullptr;
    Levers levers_{};
    double nose_ = 0, riding_ = 0;   // the height at which the tracks alone would hold the edge, m, and its rate
    double roll_ = 0, rolling_ = 0;  // rad, and rad/s
};

}  // namespace berm
