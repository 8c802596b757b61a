// A machine as the people and things on a site meet it.
#pragma once

#include <span>
#include <vector>

#include "physics/collision/ground.hpp"
#include "physics/worksite/check_points.hpp"
#include "physics/worksite/fence.hpp"
#include "physics/worksite/worksite_reading.hpp"

namespace berm {

class Plant {
public:
    // The model must outlive it.
    explicit Plant(const MachineModel& machine);

    // Of its bodies. `speed` is that of the fastest, m/s.
    void place(std::span<const Pose> frames, double speed);

    const MachineModel& model() const { return *model_; }
    const Bulk& bulk() const { return bulk_; }
    const std::vector<CheckPoint>& points() const { return points_; }
    const MachineReading& reading() const { return reading_; }  // with only the parts that are bodies
    const Fence& fence() const { return fence_; }
    Vec2 position() const { return Vec2(reading_.parts.front().position); }
    double facing() const;  // of the seat, rad
    bool still() const { return speed_ < 0.1; }

    // How far from its position any part can ever be, m.
    double reach() const { return reach_; }

    // From an upright line that stands on `foot`, m. Beyond a metre it is only some greater number.
    double distance(const Vec3& foot, double height) const;

private:
    const MachineModel* model_;
    Bulk bulk_;
    std::vector<CheckPoint> points_;
    double reach_ = 0;

    MachineReading reading_;
    std::vector<Pose> boxes_;
    Fence fence_;
    double speed_ = 0;
};

// Turns a person toward a point, for one step.
void face(PersonReading& person, const Vec2& point);

// Moves a person straight toward a point over the ground, for one step.
void stride(PersonReading& person, const Vec2& toward, double speed, const Ground& ground);

}  // namespace berm
