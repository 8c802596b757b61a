// Turns snapshots into plans of frames. It knows nothing of Vulkan.
#pragma once

#include <memory>
#include <vector>

#include "render/director.hpp"
#include "render/frame_plan.hpp"
#include "render/ground_tree.hpp"

namespace berm::render {

class Scene {
public:
    Scene(std::shared_ptr<const Model> model, const Settings& settings);

    void accept(Snapshot snapshot);

    // `blend` 0 is the step before the last snapshot, and 1 the last snapshot.
    FramePlan plan(View view, const CameraAdjustment& adjustment, double blend, PixelSize size);

private:
    struct Body {
        std::shared_ptr<const Mesh> solid, glass;
    };

    struct Bed {
        Body body;
        std::shared_ptr<const BedImage> image;  // that `soil` was made from
        std::shared_ptr<const Mesh> soil;       // null if there is none
    };

    static Body makeBody(const std::vector<Shape>& shapes);
    void planSoils(FrameUniforms& uniforms, const Vec3& eye) const;
    void planBodies(FramePlan& plan, const Readings& shown, const Vec3& eye) const;
    void planProps(FramePlan& plan, const Readings& shown, const Vec3& eye);
    void planGround(FramePlan& plan, const Vec3& eye, const Frustum& seen, const Frustum& sunlit);

    std::shared_ptr<const Model> model_;
    Settings settings_;
    GroundTree ground_;
    Director director_;
    std::vector<Body> tools_, blocks_;
    std::vector<std::shared_ptr<const Mesh>> props_;  // each is made when it first comes to light
    std::vector<Bed> beds_;
    std::vector<std::vector<Body>> parts_;  // of each machine
    std::shared_ptr<const Mesh> clodMesh_;
    Snapshot last_;
    Readings before_;
};

}  // namespace berm::render
