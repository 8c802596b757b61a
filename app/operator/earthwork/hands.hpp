// The motions that an excavator's earthwork is made of. Each is called once a step, and says when it is done.
#pragma once

#include <vector>

#include "app/operator/earthwork/range.hpp"

namespace berm {

// A point of the cutting edge's way through the ground.
struct EdgePoint {
    Vec2 edge{0};
    double rake = 0;
    bool leaving = false;  // it is on the way out
    bool careful = false;  // it is near a buried service
};

// One pull of the bucket toward the machine.
struct Stroke {
    double bearing = 0;
    std::vector<EdgePoint> path;  // two or more, a short way apart
    double speed = 0;             // m/s
};

class EarthworkHands {
public:
    EarthworkHands(const Assignment& task, Arm arm);

    // At the start of each step. The world must outlive the next calls.
    void look(const World& world);

    const Assignment& task() const { return task_; }
    const World& world() const { return *world_; }
    const MachineReading& machine() const { return world_->readings().machines[task_.machine()]; }
    const ToolShape& bucket() const { return task_.model.tool(tool_); }
    const ArmRange& range() const { return range_; }
    const Arm& arm() const { return arm_; }
    Arm& arm() { return arm_; }

    double capacity() const { return capacity_; }  // of bank soil, m^3
    double load() const { return world_->readings().tools[tool_].load; }
    double fill() const { return load() / (capacity_ * task_.model.soil.density); }
    double levelRake() const { return levelRake_; }  // at which the bucket's mouth is level
    double hanging(double rake) const;               // from the wrist down to the bucket's lowest corner, m
    Vec2 planPoint(double bearing, double reach) const;
    double bearingOf(const Vec2& point) const;
    double turnTo(double bearing) const;

    // Through the air, over what lies between and under overhead lines. Returns how far the wrist has yet to go, m.
    double travel(const Posture& goal);

    void beginStroke();
    bool follow(const Stroke& stroke);
    bool stalled() const;

    // High enough over a point for the edge to swing clear as the bucket opens.
    Posture over(const Vec2& point) const;
    bool dump(const Posture& place);

private:
    double highestOnTheWay(double turn, double reach) const;
    double rakeRateTo(double rake) const;
    void moveUnderLines(const Vec2& velocity, double rake, double turn);

    Assignment task_;
    std::size_t tool_;
    Arm arm_;
    ArmRange range_;
    double capacity_ = 0, levelRake_ = 0;

    const World* world_ = nullptr;
    std::size_t passed_ = 0;  // points of the stroke
    double sincePassed_ = 0;  // s
    double eased_ = 0;        // how far the cut has been raised to keep the bucket moving, m
    double standing_ = 0;     // the machine's pitch as the stroke began, rad
};

}  // namespace berm
