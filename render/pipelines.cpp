#include "render/pipelines.hpp"

#include <array>

#include "render/frame_plan.hpp"
#include "render/shader_code.hpp"

namespace berm::render {
namespace {

// What the vertex shader reads.
enum class Input { none, position, vertex, ground, clod };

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

using Attribute = vk::VertexInputAttributeDescription;
constexpr vk::Format kVec3 = vk::Format::eR32G32B32Sfloat, kVec4 = vk::Format::eR32G32B32A32Sfloat;

constexpr std::array<Attribute, 4> kVertexAttributes{{{0, 0, kVec3, offsetof(Vertex, position)},
                                                      {1, 0, kVec3, offsetof(Vertex, normal)},
                                                      {2, 0, kVec4, offsetof(Vertex, surface)},
                                                      {3, 0, kVec4, offsetof(Vertex, cover)}}};

constexpr std::array<Attribute, 6> kClodAttributes{{kVertexAttributes[0],
                                                    kVertexAttributes[1],
                                                    kVertexAttributes[2],
                                                    {3, 1, kVec4, offsetof(Clod, position)},
                                                    {4, 1, kVec4, offsetof(Clod, outward)},
                                                    {5, 1, kVec3, offsetof(Clod, colour)}}};

vk::PipelineVertexInputStateCreateInfo inputState(Input input) {
    constexpr std::array<std::uint32_t, 5> kAttributesRead{0, 1, 3, 4, 6};  // by Input
    return {.vertexBindingDescriptionCount = input == Input::none   ? 0U
                                             : input == Input::clod ? 2U
                                                                    : 1U,
            .pVertexBindingDescriptions = kBindings.data(),
            .vertexAttributeDescriptionCount = kAttributesRead.at(static_cast<std::size_t>(input)),
            .pVertexAttributeDescriptions = input == Input::clod ? kClodAttributes.data() : kVertexAttributes.data()};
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
    workedGround = make({code.groundVertex, code.groundFragment, Input::ground, Layer::opaque, true});
    plainGround = make({code.groundVertex, code.groundFragment, Input::ground});
    sky = make({code.skyVertex, code.skyFragment, Input::none});
    glass = make({code.meshVertex, code.solidFragment, Input::vertex, Layer::glass, true});
    overlay = make({code.meshVertex, code.overlayFragment, Input::vertex, Layer::overlay});
}

}  // namespace berm::render
