// An excavator as its operator thinks of it: where the bucket is, and which levers move it a given way.
#pragma once

#include <array>
#include <optional>

#include "physics/machine/linkage.hpp"
#include "physics/world/readings.hpp"

namespace berm {

// Points in the arm's plane are (reach from the swing axis, height in the world), in metres.
class Arm {
public:
    // Nothing for a machine that lacks an excavator's levers. The model must outlive the arm.
    static std::optional<Arm> of(const MachineModel& model);

    // Takes in this step's readings, and puts every lever at rest.
    void look(const MachineReading& machine, const ToolReading& tool);

    Vec2 axis() const { return axis_; }          // the swing axis, in plan
    double bearing() const { return bearing_; }  // of the arm, rad
    double swingRate() const { return swingRate_; }
    Vec2 wrist() const { return pins_[2]; }  // the bucket's hinge
    Vec2 edge() const { return pins_[3]; }
    double rake() const { return rake_; }
    double lowest() const { return lowest_; }  // the height of the bucket's lowest corner
    double strain() const { return strain_; }  // of the hardest-worked cylinder, 1 at relief
    double tipRadius() const { return glm::distance(wrist(), edge()); }
    double longestReach() const { return longestReach_; }

    bool boomAtTop() const;

    // From now on it stops each cylinder a little short of its end, where oil would go over the relief valve.
    void keepOffStops() { stopMargin_ = radians(1.5); }

    // The nearest rake to this that the bucket can turn to, with the boom and the stick as they are.
    double possibleRake(double rake) const;

    // The nearest place to this that the wrist can be, without the arm quite straight.
    Vec2 inReach(const Vec2& wrist) const;

    // From the wrist to the edge, were the bucket at this rake.
    Vec2 tipAt(double rake) const;

    // These set levers. A motion too fast for one cylinder is slowed as a whole, so that it keeps its path.
    void moveWrist(const Vec2& velocity, double rakeRate);
    void moveEdge(const Vec2& velocity, double rakeRate);
    void swingBy(double angle);  // as fast as leaves room to stop
    void drive(double left, double right);

    const Levers& levers() const { return levers_; }

private:
    enum Function { kBoom, kStick, kBucket, kSwing, kLeftTrack, kRightTrack, kFunctions };

    Arm(const MachineModel& model, const std::array<int, kFunctions>& actuators);
    const Actuator& actuator(int function) const { return model_->actuators[actuators_[function]]; }
    void set(int function, double speed);

    const MachineModel* model_;
    std::array<int, kFunctions> actuators_;
    Linkage linkage_;
    double longestReach_ = 0;
    double stopMargin_ = 0;  // rad

    Levers levers_{};
    std::array<Vec2, 4> pins_{};  // boom foot, elbow, wrist, edge
    Vec2 axis_{0};
    double bearing_ = 0, swingRate_ = 0, rake_ = 0, lowest_ = 0, strain_ = 0;
    double swingInertia_ = 1;  // kg m^2
};

}  // namespace berm
