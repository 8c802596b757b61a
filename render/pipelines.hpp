// One pipeline for each kind of thing that is drawn. All share one layout.
#pragma once

#include "render/gpu.hpp"
#include "render/settings.hpp"

namespace berm::render {

// Every device can draw to these. The shaders write display values, so the colour format does no conversion.
inline constexpr vk::Format kColourFormat = vk::Format::eB8G8R8A8Unorm;
inline constexpr vk::Format kShadowFormat = vk::Format::eD16Unorm;

// Not promised by Vulkan, but had by every desktop driver.
inline constexpr vk::Format kDepthFormat = vk::Format::eD32Sfloat;

struct Pipelines {
    Pipelines(const vk::raii::Device& device, const Settings& settings);

    vk::raii::DescriptorSetLayout setLayout = nullptr;  // the uniforms, then the shadow map and the two textures
    vk::raii::PipelineLayout layout = nullptr;
    vk::raii::Pipeline caster = nullptr, clodCaster = nullptr;
    vk::raii::Pipeline solid = nullptr, clod = nullptr, workedGround = nullptr, plainGround = nullptr;
    vk::raii::Pipeline sky = nullptr, glass = nullptr, overlay = nullptr;
};

}  // namespace berm::render
