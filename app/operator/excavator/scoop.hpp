// Fills an excavator's bucket: in at a slant, a level drag toward the machine, and a curl.
#pragma once

#include "app/operator/excavator/arm.hpp"
#include "app/operator/excavator/trench.hpp"

namespace berm {

class Scoop {
public:
    static constexpr double kEntryRake = radians(55), kDumpRake = radians(115);

    Scoop(const Model& model, std::size_t tool);

    double biteArea() const { return biteArea_; }    // in side view, that fills it, m^2
    double fullLoad() const { return fullLoad_; }    // kg
    double levelRake() const { return levelRake_; }  // at which its mouth is level

    // These set the arm's levers, and return whether that part is over. `age` is the time since the drag began, s.
    bool drag(Arm& arm, const MachineReading& machine, const Bite& bite, double fill, double age);
    bool curl(Arm& arm) const;

private:
    double biteArea_ = 0, fullLoad_ = 0, levelRake_ = 0;
    double eased_ = 0;     // how far the cut has been raised to keep the bucket moving, m
    double standing_ = 0;  // the machine's height as the drag began, m
};

}  // namespace berm
