// Travelling in an excavator: the tracks follow a course, and the arm carries the bucket low.
#pragma once

#include <optional>
#include <vector>

#include "app/operator/excavator/arm.hpp"
#include "physics/world/world.hpp"

namespace berm {

struct CrawlerCourse {
    std::vector<Vec2> via;
    Vec2 at{0};                         // for the swing axis
    std::optional<double> heading;      // of the tracks once there, rad
    bool reverse = false;               // sprockets first. A short way to a place behind is always backed
    double within = 0.25;               // m
    double headingWithin = radians(3);  // rad
};

// Works only the track levers, and steers round nothing: the course must be clear.
class Crawler {
public:
    // It joins the course wherever the machine now stands.
    Crawler(const MachineModel& model, const MachineReading& machine, CrawlerCourse course);

    // After Arm::look(). `pace` is the share of full speed to keep to. Returns whether it has arrived and stopped.
    bool steer(const MachineReading& machine, Arm& arm, double pace = 1);

    bool backing() const { return backing_; }
    double left(const MachineReading& machine) const;  // along the course, m

private:
    void join(const MachineReading& machine);
    void aimStraight(const MachineReading& machine);
    Vec2 aim(const Vec2& place) const;
    void follow(const MachineReading& machine, Arm& arm, double pace);
    double easeForSlip(const MachineReading& machine);

    CrawlerCourse course_;
    double length_ = 1;         // of a track, m
    std::vector<Vec2> points_;  // the first two are the ends of the present leg; empty once it is there
    bool backing_ = false;
    double heading_ = 0;                 // a step ago, rad
    double spinning_ = 0, resting_ = 0;  // s
};

struct Carry {
    double height = 0.25;  // of the bucket's lowest point, m
    double reach = 0.54;   // of the wrist, as a share of the arm's. Farther out, the boom is lower
    double swing = 0;      // of the cab against the tracks, rad
};

// Works the arm and the swing, after Arm::look(). Returns the pace at which the machine may travel: 0 until the bucket
// is in its place, and less than 1 while the arm is catching up with the ground.
double carryBucket(const World& world, std::size_t machine, Arm& arm, const Carry& carry = {});

// The course to the nearest place from which a point is between these distances from the swing axis, m. Nothing if it
// is so already.
std::optional<CrawlerCourse> courseToReach(const MachineReading& machine, const Vec2& point, double nearest,
                                           double farthest);

}  // namespace berm
