// The pipeline of each technique, made when it is first needed. All share one layout.
#pragma once

#include <map>
#include <tuple>

#include "render/common/settings.hpp"
#include "render/plan/frame_plan.hpp"
#include "render/vulkan/gpu.hpp"

namespace berm::render {

// Every device can draw to these. The shaders write display values, so the colour format does no conversion.
inline constexpr vk::Format kColourFormat = vk::Format::eB8G8R8A8Unorm;
inline constexpr vk::Format kShadowFormat = vk::Format::eD16Unorm;
inline constexpr vk::Format kOcclusionFormat = vk::Format::eR8Unorm;

// Not promised by Vulkan, so a device without it is passed over.
inline constexpr vk::Format kDepthFormat = vk::Format::eD32Sfloat;

// The bindings of set 0. Set 1 has only a draw's own texture.
inline constexpr std::uint32_t kViewBinding = 0, kShadowBinding = 1, kOcclusionBinding = 2, kDepthBinding = 3,
                               kFirstBlockBinding = 4, kFirstSlotBinding = 8, kBindingCount = 19;

// The shadows, the occlusion, the depth, the slots and a draw's own: every device gives a shader 16 textures.
static_assert(3 + kBindingCount - kFirstSlotBinding + 1 <= 16);

vk::DescriptorType bindingType(std::uint32_t binding);

// What a pipeline draws into.
enum class Output {
    colour,
    shadow,     // depth alone, from the sun
    depth,      // depth alone, from the eye
    occlusion,  // one channel, from a triangle that covers the picture and has no mesh
};

class Pipelines {
public:
    Pipelines(const vk::raii::Device& device, const Settings& settings);

    vk::Pipeline get(const Technique& technique, Output output, bool lamps = false);

    vk::DescriptorSetLayout setLayout(int set) const { return *setLayouts_.at(set); }
    vk::PipelineLayout layout() const { return *layout_; }

private:
    vk::raii::Pipeline make(const Technique& technique, Output output, bool lamps) const;

    const vk::raii::Device& device_;
    Settings settings_;
    std::vector<vk::raii::DescriptorSetLayout> setLayouts_;
    vk::raii::PipelineLayout layout_ = nullptr;
    std::map<std::tuple<const Technique*, Output, bool>, vk::raii::Pipeline> made_;
};

}  // namespace berm::render
