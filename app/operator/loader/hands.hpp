// What all of a loader operator's skills share: the cab, the floor, the clock of a phase, and how to hold the bucket.
#pragma once

#include "app/operator/loader/cab.hpp"
#include "app/operator/loader/pile.hpp"
#include "app/training/rulebook.hpp"
#include "physics/earthmoving/tool_geometry.hpp"

namespace berm {

// What a skill says after each step.
enum class Outcome { working, done, failed };

class LoaderHands {
public:
    static constexpr double kTravelSpeed = 1.9;  // m/s
    static constexpr double kPatience = 25;      // for any one phase, s
    static constexpr double kCarryRake = radians(-50), kDigRake = radians(2);
    static constexpr double kBounce = 0.12;  // of the bucket's hinge on the move, m

    // With `limits` it works by the book. With none it works flat out, and spares neither tyres nor stops.
    LoaderHands(const Model& model, std::size_t machine, LoaderCab cab, const std::optional<Limits>& limits);

    // These begin and end each step. The first is true if it was not at the levers in the step before.
    bool look(const World& world);
    void act(Controls& controls) const;

    const World& world() const { return *world_; }
    LoaderCab& cab() { return cab_; }
    const LoaderCab& cab() const { return cab_; }
    const std::optional<Limits>& limits() const { return limits_; }
    bool careful() const { return limits_.has_value(); }
    std::size_t number() const { return machine_; }
    const MachineReading& machine() const { return world_->readings().machines[machine_]; }
    const LoaderCourse& course() const { return cab_.course(); }

    const ToolGeometry& shape() const { return shape_; }
    const ToolReading& bucket() const { return world_->readings().tools[tool_]; }
    Vec3 edge() const { return bucket().pose.position; }
    double fullLoad() const { return fullLoad_; }  // struck, kg
    double fill() const { return bucket().load / fullLoad_; }

    void beginPhase();
    int steps() const { return steps_; }  // of the phase, this one included
    double age() const { return steps_ * kStep; }
    double stalled() const { return stalled_; }    // how long the machine has stood in it, s
    double relieved() const { return relieved_; }  // how long oil has been going over a relief valve, s
    double gone() const { return glm::distance(course().at, began_); }

    const WorkFloor& floor() const { return floor_; }
    double floorAhead() const { return floor_.at(Vec2(edge())); }  // under the cutting edge
    void takeFloor() { floor_ = floorUnder(*world_, course()); }
    bool isLevel(const Vec2& point) const;  // with the floor
    bool isFree(const Vec2& point) const;   // of other machines
    bool isOpen(const Vec2& point) const;   // both, and away from the rim, cones, stakes and people
    bool leaning() const;

    // Whether the arms can go down without meeting a truck or a pile.
    bool bucketIsClear() const;

    void hold(double pinHeight);  // racked back
    void carry();                 // racked back, at the height for travel
    double offCarry() const;      // how far it is from that height, m
    void level();
    void skim(double clearance);  // level, with the edge this far above the floor

    // Slowly, if it is careful and the bucket is not yet at the height for travel.
    void travel(double speed);

    // The speed from which the machine stops in this distance.
    static double speedFor(double distance);

private:
    void rackBack();
    double belowCarry() const;

    std::size_t machine_, tool_;
    LoaderCab cab_;
    std::optional<Limits> limits_;
    ToolGeometry shape_;
    double fullLoad_;

    const World* world_ = nullptr;
    std::int64_t lastStep_ = -2;
    WorkFloor floor_;
    int steps_ = 0;
    double stalled_ = 0, relieved_ = 0;
    Vec2 began_{0};
    double sag_ = 0;  // belowCarry() without the bounce, m
};

}  // namespace berm
