// Where an excavator's arm can go: its joints' stops, and the room under overhead lines.
#pragma once

#include <array>

#include "app/operator/excavator/arm.hpp"
#include "app/operator/skill.hpp"
#include "physics/worksite/bulk.hpp"

namespace berm {

// Points are in the arm's plane, as Arm has them.
struct Posture {
    Vec2 wrist{0};
    double rake = 0, bearing = 0;  // rad
};

class ArmRange {
public:
    // For a machine that has an Arm.
    explicit ArmRange(const Assignment& task);

    // Both must outlive the next calls.
    void look(const MachineReading& reading, const Arm& arm);

    // These keep a few degrees clear of every stop.
    bool reaches(const Vec2& wrist) const;
    double farthest(double wristHeight) const;  // of the wrist, m
    double rakeWithin(const Vec2& wrist, double rake) const;

    // How much nearer to an overhead line the machine could be in this posture, with a margin kept, m.
    double headroom(const Posture& posture) const;

private:
    enum Joint { kBoom, kStick, kBucket };

    std::array<double, 3> anglesAt(const Vec2& wrist, double rake) const;

    const MachineModel& machine_;
    const std::vector<OverheadLine>& lines_;
    const Limits& limits_;
    Bulk bulk_;
    std::array<int, 3> bodies_{};
    std::array<double, 3> least_{}, most_{};  // rad

    const MachineReading* reading_ = nullptr;
    double bearing_ = 0;
    Vec2 foot_{0};
    double boom_ = 0, stick_ = 0;      // from pin to pin, m
    std::array<double, 3> offsets_{};  // from the angle between two links to that of their hinge, rad
};

}  // namespace berm
