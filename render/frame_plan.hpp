// All that the device needs to draw one frame. Positions are relative to the eye.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <memory>
#include <vector>

#include "render/clods.hpp"
#include "render/mesh.hpp"

namespace berm::render {

inline constexpr std::size_t kMostLayersDrawn = 32;

// The block `Frame` of shaders/frame.glsl, which says what each field holds.
struct FrameUniforms {
    glm::mat4 toScreen, toSun;
    glm::vec4 right, up, forward;
    glm::vec4 sun;
    glm::vec4 eye;
    glm::vec4 site;
    glm::vec4 machine;
    glm::vec4 soil;
    glm::vec4 ground;
    std::array<glm::vec4, kMostLayersDrawn> layers;
};

// The push constants of shaders/mesh.vert and shaders/ground.vert.
struct Placement {
    glm::vec4 rotation{0, 0, 0, 1};  // a quaternion, w last
    glm::vec4 position{0};
};

struct Draw {
    std::shared_ptr<const Mesh> mesh;  // it stays on the device from frame to frame
    Placement placement;
};

struct FramePlan {
    FrameUniforms uniforms{};
    std::vector<Draw> casters;  // of shadows, besides the clods
    std::vector<Draw> solids, workedGround, plainGround, glass, overlay;
    std::shared_ptr<const Mesh> clodMesh;
    std::vector<Clod> clods;
};

}  // namespace berm::render
