#include "render/painter.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace berm::render {
namespace {

using Layout = vk::ImageLayout;
using Usage = vk::ImageUsageFlagBits;

constexpr vk::DeviceSize kFirstMeshBytes = 8 << 20;
constexpr vk::BufferUsageFlags kMeshUsage =
    vk::BufferUsageFlagBits::eVertexBuffer | vk::BufferUsageFlagBits::eIndexBuffer;

template <class T>
vk::DeviceSize bytesOf(const std::vector<T>& values) {
    return values.size() * sizeof(T);
}

// Returns the offset after them.
template <class T>
vk::DeviceSize write(const Buffer& buffer, vk::DeviceSize offset, const std::vector<T>& values) {
    if (!values.empty()) std::memcpy(buffer.bytes + offset, values.data(), bytesOf(values));
    return offset + bytesOf(values);
}

// Clears the depth to 0, which is the farthest.
void beginPass(const Commands& commands, PixelSize size, const vk::RenderingAttachmentInfo* colour,
               const Image& depth) {
    transition(commands, *depth.image, Layout::eUndefined, Layout::eDepthAttachmentOptimal,
               vk::ImageAspectFlagBits::eDepth);
    const vk::RenderingAttachmentInfo depthAttachment{
        .imageView = *depth.view,
        .imageLayout = Layout::eDepthAttachmentOptimal,
        .loadOp = vk::AttachmentLoadOp::eClear,
        .storeOp = colour != nullptr ? vk::AttachmentStoreOp::eDontCare : vk::AttachmentStoreOp::eStore};
    const vk::Rect2D area{.extent = extentOf(size)};
    commands.beginRendering({.renderArea = area,
                             .layerCount = 1,
                             .colorAttachmentCount = colour != nullptr ? 1U : 0U,
                             .pColorAttachments = colour,
                             .pDepthAttachment = &depthAttachment});
    commands.setViewport(0, vk::Viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1});
    commands.setScissor(0, area);
}

}  // namespace

Painter::Painter(Gpu& gpu, const Settings& settings)
    : gpu_(gpu),
      settings_(settings),
      pipelines_(gpu.device(), settings),
      uniforms_(gpu.makeBuffer(sizeof(FrameUniforms), vk::BufferUsageFlagBits::eUniformBuffer)),
      shadowMap_(gpu.makeImage({{settings.shadowSize, settings.shadowSize},
                                kShadowFormat,
                                Usage::eDepthStencilAttachment | Usage::eSampled})),
      groundTexture_(upload(makeGroundTexture())),
      clodTexture_(upload(makeClodTexture())),
      meshes_(gpu.makeBuffer(kFirstMeshBytes, kMeshUsage)) {
    shadowSampler_ = gpu.device().createSampler({.magFilter = vk::Filter::eLinear,
                                                 .minFilter = vk::Filter::eLinear,
                                                 .addressModeU = vk::SamplerAddressMode::eClampToEdge,
                                                 .addressModeV = vk::SamplerAddressMode::eClampToEdge,
                                                 .compareEnable = true,
                                                 .compareOp = vk::CompareOp::eGreaterOrEqual});
    textureSampler_ = gpu.device().createSampler(
        {.magFilter = vk::Filter::eLinear,
         .minFilter = vk::Filter::eLinear,
         .mipmapMode = settings.rich ? vk::SamplerMipmapMode::eLinear : vk::SamplerMipmapMode::eNearest,
         .anisotropyEnable = gpu.filtersAnisotropically(),
         .maxAnisotropy = 8,
         .maxLod = VK_LOD_CLAMP_NONE});
    writeDescriptors();
}

Image Painter::upload(const Texture& texture) {
    const auto levels = static_cast<std::uint32_t>(texture.levels.size());
    Image image = gpu_.makeImage({.size = {kTextureSize, kTextureSize},
                                  .format = vk::Format::eR8G8B8A8Unorm,
                                  .usage = Usage::eSampled | Usage::eTransferDst,
                                  .levels = levels});
    const Buffer staging = gpu_.makeBuffer(2 * bytesOf(texture.levels[0]), vk::BufferUsageFlagBits::eTransferSrc);
    std::vector<vk::BufferImageCopy> regions;
    vk::DeviceSize offset = 0;
    for (std::uint32_t level = 0; level < levels; ++level) {
        const std::uint32_t side = kTextureSize >> level;
        regions.push_back({.bufferOffset = offset,
                           .imageSubresource = {vk::ImageAspectFlagBits::eColor, level, 0, 1},
                           .imageExtent = {side, side, 1}});
        offset = write(staging, offset, texture.levels[level]);
    }
    const Commands& commands = gpu_.begin();
    transition(commands, *image.image, Layout::eUndefined, Layout::eTransferDstOptimal);
    commands.copyBufferToImage(*staging.buffer, *image.image, Layout::eTransferDstOptimal, regions);
    transition(commands, *image.image, Layout::eTransferDstOptimal, Layout::eShaderReadOnlyOptimal);
    gpu_.submit();
    gpu_.finish();
    return image;
}

void Painter::writeDescriptors() {
    const vk::raii::Device& device = gpu_.device();
    const std::array<vk::DescriptorPoolSize, 2> sizes{
        {{vk::DescriptorType::eUniformBuffer, 1}, {vk::DescriptorType::eCombinedImageSampler, 3}}};
    descriptorPool_ = device.createDescriptorPool({.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
                                                   .maxSets = 1,
                                                   .poolSizeCount = 2,
                                                   .pPoolSizes = sizes.data()});
    descriptors_ = std::move(device.allocateDescriptorSets(
        {.descriptorPool = *descriptorPool_, .descriptorSetCount = 1, .pSetLayouts = &*pipelines_.setLayout})[0]);

    const vk::DescriptorBufferInfo uniforms{*uniforms_.buffer, 0, VK_WHOLE_SIZE};
    const std::array<vk::DescriptorImageInfo, 3> images{
        {{*shadowSampler_, *shadowMap_.view, Layout::eShaderReadOnlyOptimal},
         {*textureSampler_, *groundTexture_.view, Layout::eShaderReadOnlyOptimal},
         {*textureSampler_, *clodTexture_.view, Layout::eShaderReadOnlyOptimal}}};
    for (std::uint32_t binding = 0; binding <= images.size(); ++binding) {
        device.updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = *descriptors_,
                                                           .dstBinding = binding,
                                                           .descriptorCount = 1,
                                                           .descriptorType = sizes[binding == 0 ? 0 : 1].type,
                                                           .pImageInfo = binding == 0 ? nullptr : &images[binding - 1],
                                                           .pBufferInfo = &uniforms},
                                    {});
    }
}

void Painter::resize(PixelSize size) {
    if (size == size_) return;
    const auto samples = static_cast<vk::SampleCountFlagBits>(settings_.samples);
    colour_ = gpu_.makeImage({size, kColourFormat, Usage::eColorAttachment | Usage::eTransferSrc});
    depth_ = gpu_.makeImage({size, kDepthFormat, Usage::eDepthStencilAttachment, samples});
    if (settings_.samples > 1) multisampled_ = gpu_.makeImage({size, kColourFormat, Usage::eColorAttachment, samples});
    size_ = size;
}

bool Painter::tryToStore(const FramePlan& plan) {
    const auto keep = [&](const Draw& item) {
        if (meshOffsets_.contains(item.mesh)) return true;
        if (meshBytes_ + bytesOf(item.mesh->vertices) + bytesOf(item.mesh->indices) > meshes_.size) return false;
        meshOffsets_[item.mesh] = meshBytes_;
        meshBytes_ = write(meshes_, write(meshes_, meshBytes_, item.mesh->vertices), item.mesh->indices);
        return true;
    };
    for (const auto* draws :
         {&plan.casters, &plan.solids, &plan.workedGround, &plan.plainGround, &plan.glass, &plan.overlay}) {
        if (!std::all_of(draws->begin(), draws->end(), keep)) return false;
    }
    return keep({plan.clodMesh});
}

void Painter::store(const FramePlan& plan) {
    std::memcpy(uniforms_.bytes, &plan.uniforms, sizeof(FrameUniforms));
    if (bytesOf(plan.clods) > clods_.size) {
        clods_ = gpu_.makeBuffer(2 * bytesOf(plan.clods), vk::BufferUsageFlagBits::eVertexBuffer);
    }
    write(clods_, 0, plan.clods);

    if (tryToStore(plan)) return;
    // The buffer grows until one frame's meshes leave half of it free, so that starting again is rare.
    while (true) {
        meshOffsets_.clear();
        meshBytes_ = 0;
        if (tryToStore(plan) && meshBytes_ <= meshes_.size / 2) return;
        meshes_ = gpu_.makeBuffer(2 * meshes_.size, kMeshUsage);
    }
}

void Painter::paint(const Commands& commands, const FramePlan& plan, vk::Image target, PixelSize targetSize) {
    resize(settings_.drawnSize(targetSize));
    store(plan);
    commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *pipelines_.layout, 0, *descriptors_, {});
    drawShadows(commands, plan);
    drawScene(commands, plan);
    stretch(commands, *colour_.image, size_, target, targetSize);
}

void Painter::drawShadows(const Commands& commands, const FramePlan& plan) const {
    beginPass(commands, {settings_.shadowSize, settings_.shadowSize}, nullptr, shadowMap_);
    draw(commands, pipelines_.caster, plan.casters);
    drawClods(commands, pipelines_.clodCaster, plan);
    commands.endRendering();
    transition(commands, *shadowMap_.image, Layout::eDepthAttachmentOptimal, Layout::eShaderReadOnlyOptimal,
               vk::ImageAspectFlagBits::eDepth);
}

void Painter::drawScene(const Commands& commands, const FramePlan& plan) const {
    vk::RenderingAttachmentInfo colour{.imageView = *colour_.view,
                                       .imageLayout = Layout::eColorAttachmentOptimal,
                                       .loadOp = vk::AttachmentLoadOp::eDontCare};
    transition(commands, *colour_.image, Layout::eUndefined, Layout::eColorAttachmentOptimal);
    if (settings_.samples > 1) {
        transition(commands, *multisampled_.image, Layout::eUndefined, Layout::eColorAttachmentOptimal);
        colour.imageView = *multisampled_.view;
        colour.storeOp = vk::AttachmentStoreOp::eDontCare;
        colour.resolveMode = vk::ResolveModeFlagBits::eAverage;
        colour.resolveImageView = *colour_.view;
        colour.resolveImageLayout = Layout::eColorAttachmentOptimal;
    }
    // What hides the most comes first, so that few pixels are shaded twice.
    beginPass(commands, size_, &colour, depth_);
    draw(commands, pipelines_.solid, plan.solids);
    drawClods(commands, pipelines_.clod, plan);
    draw(commands, pipelines_.workedGround, plan.workedGround);
    draw(commands, pipelines_.plainGround, plan.plainGround);
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipelines_.sky);
    commands.draw(3, 1, 0, 0);
    draw(commands, pipelines_.glass, plan.glass);
    draw(commands, pipelines_.overlay, plan.overlay);
    commands.endRendering();
    transition(commands, *colour_.image, Layout::eColorAttachmentOptimal, Layout::eTransferSrcOptimal);
}

void Painter::draw(const Commands& commands, const vk::raii::Pipeline& pipeline, const std::vector<Draw>& draws) const {
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline);
    for (const Draw& item : draws) {
        commands.pushConstants<Placement>(*pipelines_.layout, vk::ShaderStageFlagBits::eVertex, 0, item.placement);
        drawMesh(commands, item.mesh, 1);
    }
}

void Painter::drawClods(const Commands& commands, const vk::raii::Pipeline& pipeline, const FramePlan& plan) const {
    if (plan.clods.empty()) return;
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline);
    commands.bindVertexBuffers(1, *clods_.buffer, vk::DeviceSize{0});
    drawMesh(commands, plan.clodMesh, plan.clods.size());
}

void Painter::drawMesh(const Commands& commands, const std::shared_ptr<const Mesh>& mesh, std::size_t instances) const {
    const vk::DeviceSize offset = meshOffsets_.at(mesh);
    commands.bindVertexBuffers(0, *meshes_.buffer, offset);
    commands.bindIndexBuffer(*meshes_.buffer, offset + bytesOf(mesh->vertices), vk::IndexType::eUint32);
    commands.drawIndexed(static_cast<std::uint32_t>(mesh->indices.size()), static_cast<std::uint32_t>(instances), 0, 0,
                         0);
}

}  // namespace berm::render
