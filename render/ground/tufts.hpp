// Grass and pebbles that stand on undisturbed ground near the eye.
#pragma once

#include <map>
#include <vector>

#include "render/plan/frame_plan.hpp"
#include "render/plan/ground_image.hpp"

namespace berm::render {

// They are baked in square plots. A plot is remade only when something in it has been dug up or buried.
class Tufts {
public:
    // `reach` is how far off they are drawn, m. They shrink away toward it, so that none pops into view.
    Tufts(const GroundImage& ground, double reach) : ground_(ground), reach_(reach) {}

    void noteChange(const SampleRange& range);
    // `graded` if the plan has a map of cut and fill.
    void plan(const Frustum& seen, bool graded, FramePlan& plan);

private:
    struct Plot {
        std::shared_ptr<const Mesh> mesh;  // null if it is bare
        Vec3 origin{0};
        std::vector<Vec2> roots;
        bool doubtful = false;  // its ground has changed
    };

    bool undisturbed(const Vec2& point) const;
    Plot sow(const glm::ivec2& square) const;

    const GroundImage& ground_;
    double reach_;
    std::map<std::pair<int, int>, Plot> plots_;
};

}  // namespace berm::render
