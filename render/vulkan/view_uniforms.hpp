// What the shaders are told of the view that they draw.
#pragma once

#include <glm/mat4x4.hpp>

#include "render/plan/frame_plan.hpp"

namespace berm::render {

// The block `Frame` of shaders/frame.glsl, which says what each field holds. The alignment suits every device.
struct alignas(256) ViewUniforms {
    glm::mat4 toScreen{1};
    glm::vec4 right{0}, up{0}, forward{0};
    glm::vec4 eye{0};
    glm::vec4 screen{0};
    glm::vec4 origin{0};
    glm::vec4 section{0};
    glm::vec4 has{0};
    std::array<glm::mat4, kMostCascades> toSun{};
    glm::vec4 shadowTexel{0};
};

ViewUniforms viewUniforms(const FramePlan& plan, const Camera& camera, double aspect, PixelSize size);

}  // namespace berm::render
