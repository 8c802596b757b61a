// A machine's geometry, with no forces: where its bodies are for given hinge angles.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "physics/machine/machine_model.hpp"

namespace berm {

class Linkage {
public:
    // In the model's start angles, at the origin. The model must outlive this.
    explicit Linkage(const MachineModel& model);

    Pose root;                   // the first body's frame
    std::vector<double> angles;  // of each body's hinge, rad

    // Sets the angles of the bodies that follow loops, and finds every frame. Returns the index of a loop that cannot
    // close, or -1.
    int assemble();

    const Pose& frame(int body) const { return frames_[body]; }
    Vec3 point(const Mount& mount) const { return frames_[mount.body].toParent(mount.point); }
    Pose tool(int number = 0) const { return frames_[model_->tools[number].body] * model_->tools[number].frame; }
    double length(const Cylinder& cylinder) const {
        return glm::distance(point(cylinder.base), point(cylinder.rodEnd));
    }

    // The actuator's travel for a radian of its joint, in the present angles.
    double leverage(const Actuator& actuator);

    // Each actuator's length, m. A motor's is 0.
    std::vector<double> lengths() const;

    // The functions below move the linkage from its present angles, which must assemble, and leave it assembled.

    // Turns the cylinder's joint, with the other hinges held, until it has this length. False if something ends the
    // turn first: a hinge's stop, or else what jam() then gives.
    bool setLength(const Actuator& actuator, double length);

    // The same for every cylinder, with a length for each of the model's actuators.
    bool pose(std::span<const double> lengths);

    // Turns a hinge while the cylinders of the other hinges keep their lengths, or give way to their joints' stops.
    // False if a stop or a jam ends the turn first.
    bool turnTo(int body, double angle);

    // What no real linkage could get past.
    struct Jam {
        int loop = -1;                       // that would not close, or
        const Actuator* cylinder = nullptr;  // that came to a dead centre
    };
    const std::optional<Jam>& jam() const { return jam_; }  // the first that was met

private:
    bool turnBy(int body, double turn);
    double beyondStops() const;
    void findFrames();
    bool close(const Loop& loop);

    const MachineModel* model_;
    std::vector<Pose> frames_;
    std::optional<Jam> jam_;
};

// Finds the angles at which a cylinder's joint ends its travel from the start, at the end of the stroke or at a hinge's
// stop. False if it starts outside its stroke, or if it jams before either end.
bool findTravel(const MachineModel& model, Actuator& actuator);

// Runs each cylinder from end to end, at places all along the travel of each other one.
std::optional<Linkage::Jam> findJam(const MachineModel& model);

}  // namespace berm
