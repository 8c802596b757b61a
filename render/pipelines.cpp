#include "render/pipelines.hpp"

#include <array>

#include "render/frame_plan.hpp"
#include "render/shader_code.hpp"

namespace berm::render {
namespace {

// How many of kAttributes the vertex shader reads.
enum class Input : std::uint32_t { none = 0, position = 1, vertex = 3, clod = 5 };

enum class Layer {
    shadow,   // depth alone
    opaque,   // hides what is behind
    glass,    // blended, and hidden by what is in front
    overlay,  // blended over everything
};

struct Recipe {
    Spirv vertex, fragment;
    Input input = Input::vertex;
    Layer layer = Layer::opaque;
    bool variant = false;
};

constexpr std::array<vk::VertexInputBindingDescription, 2> kBindings{
    {{0, sizeof(Vertex), vk::VertexInputRate::eVertex}, {1, sizeof(Clod), vk::VertexInputRate::eInstance}}};

constexpr std::array<vk::VertexInputAttributeDescription, 5> kAttributes{
    {{0, 0, vk::Format::eR32G32B32Sfloat, offsetof(Vertex, position)},
     {1, 0, vk::Format::eR32G32B32Sfloat, offsetof(Vertex, normal)},
     {2, 0, vk::Format::eR32G32B32A32Sfloat, offsetof(Vertex, surface)},
     {3, 1, vk::Format::eR32G32B32A32Sfloat, offsetof(Clod, position)},
     {4, 1, vk::Format::eR32G32B32A32Sfloat, offsetof(Clod, outward)}}};

vk::PipelineVertexInputStateCreateInfo inputState(Input input) {
    return {.vertexBindingDescriptionCount = input == Input::none   ? 0U
                                             : input == Input::clod ? 2U
                                                                    : 1U,
            .pVertexBindingDescriptions = kBindings.data(),
            .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(input),
            .pVertexAttributeDescriptions = kAttributes.data()};
}

// Shadows are cast by both sides of a surface, since a trench's wall has no back. Nearer is deeper, so the bias is
// negative.
vk::PipelineRasterizationStateCreateInfo rasterState(Layer layer) {
    const bool twoSided = layer == Layer::shadow || layer == Layer::overlay;
    return {.cullMode = twoSided ? vk::CullModeFlagBits::eNone : vk::CullModeFlagBits::eBack,
            .frontFace = vk::FrontFace::eCounterClockwise,
            .depthBiasEnable = layer == Layer::shadow,
            .depthBiasConstantFactor = -3,
            .depthBiasSlopeFactor = -1,
            .lineWidth = 1};
}

vk::PipelineColorBlendAttachmentState blendState(Layer layer) {
    using Channel = vk::ColorComponentFlagBits;
    return {.blendEnable = layer != Layer::opaque,
            .srcColorBlendFactor = vk::BlendFactor::eSrcAlpha,
            .dstColorBlendFactor = vk::BlendFactor::eOneMinusSrcAlpha,
            .dstAlphaBlendFactor = vk::BlendFactor::eOne,
            .colorWriteMask = Channel::eR | Channel::eG | Channel::eB | Channel::eA};
}

vk::raii::Pipeline makePipeline(const vk::raii::Device& device, vk::PipelineLayout layout, const Settings& settings,
                                const Recipe& recipe) {
    const std::array<vk::Bool32, 2> switches{settings.rich, recipe.variant};  // kRich and kVariant in the shaders
    const std::array<vk::SpecializationMapEntry, 2> entries{{{0, 0, 4}, {1, 4, 4}}};
    const vk::SpecializationInfo constants{2, entries.data(), sizeof(switches), switches.data()};
    std::vector<vk::raii::ShaderModule> modules;
    std::vector<vk::PipelineShaderStageCreateInfo> stages;
    const auto addStage = [&](vk::ShaderStageFlagBits stage, Spirv code) {
        modules.push_back(device.createShaderModule({.codeSize = code.size_bytes(), .pCode = code.data()}));
        stages.push_back(
            {.stage = stage, .module = *modules.back(), .pName = "main", .pSpecializationInfo = &constants});
    };
    const bool shadow = recipe.layer == Layer::shadow;
    addStage(vk::ShaderStageFlagBits::eVertex, recipe.vertex);
    if (!shadow) addStage(vk::ShaderStageFlagBits::eFragment, recipe.fragment);

    const auto input = inputState(recipe.input);
    const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology = vk::PrimitiveTopology::eTriangleList};
    const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
    const auto raster = rasterState(recipe.layer);
    const vk::PipelineMultisampleStateCreateInfo multisample{
        .rasterizationSamples = static_cast<vk::SampleCountFlagBits>(shadow ? 1 : settings.samples)};
    const vk::PipelineDepthStencilStateCreateInfo depth{.depthTestEnable = recipe.layer != Layer::overlay,
                                                        .depthWriteEnable = shadow || recipe.layer == Layer::opaque,
                                                        .depthCompareOp = vk::CompareOp::eGreaterOrEqual};
    const auto attachment = blendState(recipe.layer);
    const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = shadow ? 0U : 1U, .pAttachments = &attachment};
    const std::array changing{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const vk::PipelineDynamicStateCreateInfo dynamic{.dynamicStateCount = 2, .pDynamicStates = changing.data()};
    const vk::PipelineRenderingCreateInfo targets{.colorAttachmentCount = blend.attachmentCount,
                                                  .pColorAttachmentFormats = &kColourFormat,
                                                  .depthAttachmentFormat = shadow ? kShadowFormat : kDepthFormat};
    return device.createGraphicsPipeline(nullptr, {.pNext = &targets,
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
                                                   .layout = layout});
}

}  // namespace

Pipelines::Pipelines(const vk::raii::Device& device, const Settings& settings) {
    using Stage = vk::ShaderStageFlagBits;
    constexpr auto kSampled = vk::DescriptorType::eCombinedImageSampler;
    const std::array<vk::DescriptorSetLayoutBinding, 4> bindings{
        {{0, vk::DescriptorType::eUniformBuffer, 1, Stage::eVertex | Stage::eFragment},
         {1, kSampled, 1, Stage::eFragment},
         {2, kSampled, 1, Stage::eFragment},
         {3, kSampled, 1, Stage::eFragment}}};
    setLayout = device.createDescriptorSetLayout({.bindingCount = 4, .pBindings = bindings.data()});
    const vk::PushConstantRange placement{Stage::eVertex, 0, sizeof(Placement)};
    layout = device.createPipelineLayout({.setLayoutCount = 1,
                                          .pSetLayouts = &*setLayout,
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &placement});

    const ShaderCode code = shaderCode();
    const auto make = [&](const Recipe& recipe) { return makePipeline(device, *layout, settings, recipe); };
    caster = make({code.casterVertex, {}, Input::position, Layer::shadow});
    clodCaster = make({code.clodVertex, {}, Input::clod, Layer::shadow, true});
    solid = make({code.meshVertex, code.solidFragment});
    clod = make({code.clodVertex, code.clodFragment, Input::clod});
    workedGround = make({code.meshVertex, code.groundFragment, Input::vertex, Layer::opaque, true});
    plainGround = make({code.meshVertex, code.groundFragment});
    sky = make({code.skyVertex, code.skyFragment, Input::none});
    glass = make({code.meshVertex, code.solidFragment, Input::vertex, Layer::glass, true});
    overlay = make({code.meshVertex, code.overlayFragment, Input::vertex, Layer::overlay});
}

}  // namespace berm::render
