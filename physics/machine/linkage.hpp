// A machine's geometry, with no forces: where its bodies are for given hinge angles.
#pragma once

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

private:
    void findFrames();
    bool close(const Loop& loop);

    const MachineModel* model_;
    std::vector<Pose> frames_;
};

// Finds the angles at which a cylinder meets its end stops. False if it starts outside its stroke, or if a dead centre
// or a loop that cannot close comes before either stop.
bool findTravel(const MachineModel& model, Actuator& actuator);

}  // namespace berm
