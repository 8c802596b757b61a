// The room that a machine takes, as boxes, for measuring how near it comes to things.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/machine/machine_reading.hpp"
#include "physics/worksite/worksite.hpp"

namespace berm {

struct MachineModel;
struct ToolShape;

class Bulk {
public:
    struct Box {
        int body = 0;
        bool tool = false;
        Pose pose;     // of its middle, in the body's frame
        Vec3 half{0};  // m

        Pose at(const MachineReading& reading) const { return reading.parts[body] * pose; }
        std::array<Vec3, 8> corners(const MachineReading& reading) const;
        double distance(const MachineReading& reading, const Vec3& point) const;
    };

    explicit Bulk(const MachineModel& machine);

    std::span<const Box> boxes() const { return boxes_; }

    // Round the cab and its roof.
    const Box& cab() const { return cab_; }

    // How far behind the swing axis the upper body reaches, m. 0 for a machine that does not swing.
    double tailRadius() const { return tailRadius_; }

    // From the nearest part, m. 0 inside one.
    double distance(const MachineReading& reading, const Vec3& point) const;
    double distance(const MachineReading& reading, const OverheadLine& line) const;

private:
    std::vector<Box> boxes_;
    Box cab_;
    double tailRadius_ = 0;
};

// From a tool's cutting edge and plates to the outside of a service, m. At or below 0 they touch.
double clearance(const ToolShape& tool, const Pose& pose, const Service& service);

}  // namespace berm
