// A rigid thing as it is drawn: its meshes at each detail, made when they are first wanted.
#pragma once

#include <functional>

#include "physics/machine/appearance.hpp"
#include "render/plan/frame_plan.hpp"

namespace berm::render {

using Shapes = std::vector<Shape>;

class Figure {
public:
    Figure() = default;
    explicit Figure(std::function<Shapes(Detail)> shapes) : shapes_(std::move(shapes)) {}
    explicit Figure(Shapes shapes);  // the coarse mesh leaves out the smallest
    explicit Figure(const ImportedMesh& imported);

    // A third, rough mesh casts all but a fine figure's near shadows. It also stands in for a coarse one that is far
    // off.
    void draw(FramePlan& plan, Detail detail, const Instance& instance);
    void draw(FramePlan& plan, Detail detail, std::vector<Instance> instances, const Ball& bounds);

private:
    const std::vector<Draw>& drawsAt(Detail detail);
    const std::vector<Draw>& roughDraws();
    void add(FramePlan& plan, Detail detail, const Draw& placed);

    std::function<Shapes(Detail)> shapes_;  // null for an imported mesh, which has one detail
    std::array<std::optional<std::vector<Draw>>, 2> draws_;
    std::optional<std::vector<Draw>> rough_;
};

}  // namespace berm::render
