// How much room a machine takes, for placing a camera.
#pragma once

#include <vector>

#include "physics/collision/shape.hpp"
#include "physics/world/model.hpp"
#include "physics/world/readings.hpp"

namespace berm::render {

class MachineExtent {
public:
    struct Box {
        Vec3 low{kInfinity}, high{-kInfinity};

        void add(const Vec3& point);
        void addCorners(const Pose& pose, std::vector<Vec3>& corners) const;
    };

    static Box boxRound(const std::vector<Shape>& shapes);

    MachineExtent(const Model& model, std::size_t machine);

    // It works by driving, as a loader, dozer or truck does, and not by swinging an arm.
    bool drives() const { return drives_; }

    // The length of its arm, over that of a 21 t excavator's.
    double armScale() const { return armScale_; }

    // Adds the corners of a box round each of its bodies and tools, and its bed.
    void addCorners(const Readings& readings, std::vector<Vec3>& corners) const;

private:
    std::size_t machine_, firstTool_;
    std::optional<std::size_t> bedNumber_;
    std::vector<Box> parts_, tools_;
    Box bed_;
    bool drives_ = false;
    double armScale_ = 1;
};

}  // namespace berm::render
