#include "render/vulkan/view_uniforms.hpp"

namespace berm::render {
namespace {

constexpr double kTexturePeriod = 1024;  // m. Every texture on the ground repeats a whole number of times in this

}  // namespace

ViewUniforms viewUniforms(const FramePlan& plan, const Camera& camera, double aspect, PixelSize size) {
    const Vec3 eye = camera.eye - plan.origin;
    glm::dmat4 toScreen = camera.matrix(aspect);
    toScreen[3] = toScreen * glm::dvec4(-eye, 1);
    ViewUniforms uniforms{.toScreen = toScreen,
                          .right = {camera.right() * camera.halfHeight * aspect, 0},
                          .up = {camera.up * camera.halfHeight, 0},
                          .forward = {camera.middleRay(), 0},
                          .eye = {eye, 2 * camera.halfHeight / size.height},
                          .screen = {size.width, size.height, 1.0 / size.width, 1.0 / size.height},
                          .origin = {glm::mod(plan.origin, kTexturePeriod), plan.time},
                          .section = plan.section};
    for (int k = 0; k < std::ssize(plan.cascades); ++k) {
        uniforms.toSun.at(k) = plan.cascades[k].matrix;
        uniforms.shadowTexel[k] = static_cast<float>(plan.cascades[k].texel);
    }
    return uniforms;
}

}  // namespace berm::render
