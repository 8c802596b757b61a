// What the shaders know of a site's soils.
#pragma once

#include <array>
#include <vector>

#include "render/plan/frame_plan.hpp"
#include "render/plan/ground_image.hpp"

namespace berm::render {

inline constexpr std::size_t kMostLayersDrawn = 32;
inline constexpr int kGradeLevels = 10;

// Mirrors Soils in shaders/soils.glsl, which says what each holds.
struct SoilUniforms {
    glm::vec4 site{0}, machine{0}, crust{0}, counts{0}, marks{0}, tint{0};
    std::array<glm::vec4, kMostSoils> colours{}, traits{};
    std::array<glm::vec4, kMostLayersDrawn> layers{}, layerTraits{};
    std::array<glm::vec4, 2> photos{};
    glm::vec4 photoTexels{0}, grade{0}, gradeLook{0};
    std::array<glm::vec4, kGradeLevels> gradeWindows{};
    std::array<glm::vec4, 5> gradeColours{};
};

class SoilBlock {
public:
    SoilBlock(const GroundImage& ground, bool rich);

    // Binds the soils' textures, and returns their uniforms, less `marks`, `machine`, `tint`, the photo's and the
    // grade's.
    SoilUniforms plan(FramePlan& plan) const;

private:
    const GroundImage& ground_;
    SoilUniforms uniforms_;
    std::shared_ptr<const Texture> yard_, grains_;
};

// The linear colour of a soil's surface when it has lain in the sun.
glm::vec3 crustColour(const glm::vec3& fresh, const SoilLook& look);

}  // namespace berm::render
