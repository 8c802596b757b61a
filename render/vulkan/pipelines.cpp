#include "render/vulkan/pipelines.hpp"

#include <array>

#include "render/vulkan/shader_code.hpp"

namespace berm::render {
namespace {

using Stage = vk::ShaderStageFlagBits;

constexpr std::array<vk::VertexInputBindingDescription, 2> kStreams{
    {{0, sizeof(Vertex), vk::VertexInputRate::eVertex}, {1, sizeof(Instance), vk::VertexInputRate::eInstance}}};

constexpr vk::Format kVec3 = vk::Format::eR32G32B32Sfloat, kVec4 = vk::Format::eR32G32B32A32Sfloat;

constexpr std::array<vk::VertexInputAttributeDescription, 8> kAttributes{{{0, 0, kVec3, offsetof(Vertex, position)},
                                                                          {1, 0, kVec3, offsetof(Vertex, normal)},
                                                                          {2, 0, kVec4, offsetof(Vertex, surface)},
                                                                          {3, 0, kVec4, offsetof(Vertex, cover)},
                                                                          {4, 1, kVec4, offsetof(Instance, rotation)},
                                                                          {5, 1, kVec4, offsetof(Instance, position)},
                                                                          {6, 1, kVec4, offsetof(Instance, a)},
                                                                          {7, 1, kVec4, offsetof(Instance, b)}}};

vk::PipelineVertexInputStateCreateInfo inputState(Output output) {
    if (output == Output::occlusion) return {};
    return {.vertexBindingDescriptionCount = kStreams.size(),
            .pVertexBindingDescriptions = kStreams.data(),
            .vertexAttributeDescriptionCount = kAttributes.size(),
            .pVertexAttributeDescriptions = kAttributes.data()};
}

// Shadows are cast by both sides of a surface, since a trench's wall has no back. Nearer is deeper, so the bias is
// negative.
vk::PipelineRasterizationStateCreateInfo rasterState(const Technique& technique, Output output) {
    const bool twoSided = technique.twoSided || output == Output::shadow;
    return {.cullMode = twoSided ? vk::CullModeFlagBits::eNone : vk::CullModeFlagBits::eBack,
            .frontFace = vk::FrontFace::eCounterClockwise,
            .depthBiasEnable = output == Output::shadow,
            .depthBiasConstantFactor = -3,
            .depthBiasSlopeFactor = -1,
            .lineWidth = 1};
}

vk::PipelineColorBlendAttachmentState blendState(Layer layer) {
    using Channel = vk::ColorComponentFlagBits;
    return {.blendEnable = layer > Layer::sky,
            .srcColorBlendFactor = vk::BlendFactor::eSrcAlpha,
            .dstColorBlendFactor = layer == Layer::glow ? vk::BlendFactor::eOne : vk::BlendFactor::eOneMinusSrcAlpha,
            .dstAlphaBlendFactor = vk::BlendFactor::eOne,
            .colorWriteMask = Channel::eR | Channel::eG | Channel::eB | Channel::eA};
}

vk::Format depthFormat(Output output) {
    if (output == Output::occlusion) return vk::Format::eUndefined;
    return output == Output::shadow ? kShadowFormat : kDepthFormat;
}

}  // namespace

vk::DescriptorType bindingType(std::uint32_t binding) {
    if (binding == kViewBinding) return vk::DescriptorType::eUniformBufferDynamic;
    const bool block = binding >= kFirstBlockBinding && binding < kFirstSlotBinding;
    return block ? vk::DescriptorType::eUniformBuffer : vk::DescriptorType::eCombinedImageSampler;
}

Pipelines::Pipelines(const vk::raii::Device& device, const Settings& settings) : device_(device), settings_(settings) {
    std::array<vk::DescriptorSetLayoutBinding, kBindingCount> shared{};
    for (std::uint32_t k = 0; k < kBindingCount; ++k)
        shared.at(k) = {k, bindingType(k), 1, Stage::eVertex | Stage::eFragment};
    const vk::DescriptorSetLayoutBinding own{0, vk::DescriptorType::eCombinedImageSampler, 1, Stage::eFragment};
    setLayouts_.push_back(
        device.createDescriptorSetLayout({.bindingCount = kBindingCount, .pBindings = shared.data()}));
    setLayouts_.push_back(device.createDescriptorSetLayout({.bindingCount = 1, .pBindings = &own}));
    const std::array sets{setLayout(0), setLayout(1)};
    layout_ = device.createPipelineLayout({.setLayoutCount = sets.size(), .pSetLayouts = sets.data()});
}

vk::Pipeline Pipelines::get(const Technique& technique, Output output, bool lamps) {
    const std::tuple key(&technique, output, lamps && output == Output::colour);
    auto found = made_.find(key);
    if (found == made_.end()) found = made_.emplace(key, make(technique, output, std::get<bool>(key))).first;
    return *found->second;
}

vk::raii::Pipeline Pipelines::make(const Technique& technique, Output output, bool lamps) const {
    const bool depthOnly = output == Output::shadow || output == Output::depth;

    // The constants of shaders/frame.glsl.
    const std::array<std::int32_t, 5> values{settings_.level, technique.variant, depthOnly ? 1 : 0, settings_.cascades,
                                             lamps ? 1 : 0};
    const std::array<vk::SpecializationMapEntry, 5> entries{{{0, 0, 4}, {1, 4, 4}, {2, 8, 4}, {3, 12, 4}, {4, 16, 4}}};
    const vk::SpecializationInfo constants{entries.size(), entries.data(), sizeof(values), values.data()};
    std::vector<vk::raii::ShaderModule> modules;
    std::vector<vk::PipelineShaderStageCreateInfo> stages;
    const auto addStage = [&](Stage stage, std::string_view name) {
        const std::span<const std::uint32_t> code = shaderCode(name);
        modules.push_back(device_.createShaderModule({.codeSize = code.size_bytes(), .pCode = code.data()}));
        stages.push_back(
            {.stage = stage, .module = *modules.back(), .pName = "main", .pSpecializationInfo = &constants});
    };
    addStage(Stage::eVertex, technique.vertex);
    if (!depthOnly) addStage(Stage::eFragment, technique.fragment);

    const auto input = inputState(output);
    const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology = vk::PrimitiveTopology::eTriangleList};
    const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
    const auto raster = rasterState(technique, output);
    const vk::PipelineMultisampleStateCreateInfo multisample{
        .rasterizationSamples = static_cast<vk::SampleCountFlagBits>(output == Output::colour ? settings_.samples : 1)};
    const vk::PipelineDepthStencilStateCreateInfo depth{
        .depthTestEnable = technique.layer != Layer::overlay,
        .depthWriteEnable = technique.layer == Layer::opaque || technique.hides,
        .depthCompareOp = vk::CompareOp::eGreaterOrEqual};
    const auto attachment = blendState(technique.layer);
    const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = depthOnly ? 0U : 1U,
                                                      .pAttachments = &attachment};
    const std::array changing{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const vk::PipelineDynamicStateCreateInfo dynamic{.dynamicStateCount = 2, .pDynamicStates = changing.data()};
    const vk::PipelineRenderingCreateInfo targets{
        .colorAttachmentCount = blend.attachmentCount,
        .pColorAttachmentFormats = output == Output::occlusion ? &kOcclusionFormat : &kColourFormat,
        .depthAttachmentFormat = depthFormat(output)};
    return device_.createGraphicsPipeline(nullptr, {.pNext = &targets,
                                                    .stageCount = static_cast<std::uint32_t>(stages.size()),
                                                    .pStages = stages.data(),
                                                    .pVertexInputState = &input,
                                                    .pInputAssemblyState = &assembly,
                                                    .pViewportState = &viewport,
                                                    .pRasterizationState = &raster,
                                                    .pMultisampleState = &multisample,
                                                    .pDepthStencilState = &depth,
                                                    .pColorBlendState = &blend,
                                                    .pDynamicState = &dynamic,
                                                    .layout = *layout_});
}

}  // namespace berm::render
