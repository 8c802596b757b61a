#include "render/plan/frame_plan.hpp"

namespace berm::render {

Frustum FramePlan::seen() const {
    Frustum frustum;
    for (const Camera& camera : screens) frustum.add(camera.matrix(aspect), camera.eye);
    for (const Inset& inset : insets) frustum.add(inset.camera.matrix(inset.aspect()), inset.camera.eye);
    return frustum;
}

Frustum FramePlan::sunlit() const {
    return cascades.empty() ? Frustum() : Frustum(cascades.back().matrix, origin);
}

}  // namespace berm::render
