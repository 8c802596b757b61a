#include "render/vulkan/targets.hpp"

namespace berm::render {
namespace {

using Layout = vk::ImageLayout;
using Usage = vk::ImageUsageFlagBits;

constexpr auto kDepthAspect = vk::ImageAspectFlagBits::eDepth;
constexpr auto kClamp = vk::SamplerAddressMode::eClampToEdge;

vk::RenderingAttachmentInfo colourAttachment(vk::ImageView view) {
    return {
        .imageView = view, .imageLayout = Layout::eColorAttachmentOptimal, .loadOp = vk::AttachmentLoadOp::eDontCare};
}

// Either attachment may be null. The depth is cleared to 0, which is the farthest, and kept only if there is no colour.
void beginPass(const Commands& commands, PixelSize size, const vk::RenderingAttachmentInfo* colour,
               vk::ImageView depth) {
    const vk::RenderingAttachmentInfo depthAttachment{
        .imageView = depth,
        .imageLayout = Layout::eDepthAttachmentOptimal,
        .loadOp = vk::AttachmentLoadOp::eClear,
        .storeOp = colour != nullptr ? vk::AttachmentStoreOp::eDontCare : vk::AttachmentStoreOp::eStore};
    const vk::Rect2D area{.extent = extentOf(size)};
    commands.beginRendering({.renderArea = area,
                             .layerCount = 1,
                             .colorAttachmentCount = colour != nullptr ? 1U : 0U,
                             .pColorAttachments = colour,
                             .pDepthAttachment = depth ? &depthAttachment : nullptr});
    commands.setViewport(0, vk::Viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1});
    commands.setScissor(0, area);
}

vk::SamplerCreateInfo clampedSampler(vk::Filter filter) {
    return {.magFilter = filter, .minFilter = filter, .addressModeU = kClamp, .addressModeV = kClamp};
}

}  // namespace

ColourTarget::ColourTarget(const Gpu& gpu, PixelSize size, int samples)
    : size_(size),
      colour_(gpu.makeImage({size, kColourFormat, Usage::eColorAttachment | Usage::eTransferSrc | Usage::eSampled})) {
    const auto count = static_cast<vk::SampleCountFlagBits>(samples);
    depth_ = gpu.makeImage({size, kDepthFormat, Usage::eDepthStencilAttachment, count});
    if (samples > 1) multisampled_ = gpu.makeImage({size, kColourFormat, Usage::eColorAttachment, count});
}

void ColourTarget::begin(const Commands& commands) const {
    vk::RenderingAttachmentInfo colour = colourAttachment(*colour_.view);
    transition(commands, *colour_.image, Layout::eUndefined, Layout::eColorAttachmentOptimal);
    transition(commands, *depth_.image, Layout::eUndefined, Layout::eDepthAttachmentOptimal, kDepthAspect);
    if (*multisampled_.image) {
        transition(commands, *multisampled_.image, Layout::eUndefined, Layout::eColorAttachmentOptimal);
        colour.imageView = *multisampled_.view;
        colour.storeOp = vk::AttachmentStoreOp::eDontCare;
        colour.resolveMode = vk::ResolveModeFlagBits::eAverage;
        colour.resolveImageView = *colour_.view;
        colour.resolveImageLayout = Layout::eColorAttachmentOptimal;
    }
    beginPass(commands, size_, &colour, *depth_.view);
}

void ColourTarget::end(const Commands& commands, Layout next) const {
    commands.endRendering();
    transition(commands, *colour_.image, Layout::eColorAttachmentOptimal, next);
}

ShadowMaps::ShadowMaps(const Gpu& gpu, const Settings& settings)
    : size_{settings.shadowSize, settings.shadowSize},
      maps_(gpu.makeImage({.size = size_,
                           .format = kShadowFormat,
                           .usage = Usage::eDepthStencilAttachment | Usage::eSampled,
                           .layers = static_cast<std::uint32_t>(settings.cascades)})) {
    for (int k = 0; k < settings.cascades; ++k) {
        layers_.push_back(
            gpu.device().createImageView({.image = *maps_.image,
                                          .viewType = vk::ImageViewType::e2D,
                                          .format = kShadowFormat,
                                          .subresourceRange = {kDepthAspect, 0, 1, static_cast<std::uint32_t>(k), 1}}));
    }
    vk::SamplerCreateInfo sampler = clampedSampler(vk::Filter::eLinear);
    sampler.compareEnable = true;
    sampler.compareOp = vk::CompareOp::eGreaterOrEqual;
    sampler_ = gpu.device().createSampler(sampler);
}

void ShadowMaps::begin(const Commands& commands, std::size_t cascade) const {
    if (cascade == 0)
        transition(commands, *maps_.image, Layout::eUndefined, Layout::eDepthAttachmentOptimal, kDepthAspect);
    beginPass(commands, size_, nullptr, *layers_.at(cascade));
}

void ShadowMaps::end(const Commands& commands, std::size_t cascade) const {
    commands.endRendering();
    if (cascade + 1 < layers_.size()) return;
    transition(commands, *maps_.image, Layout::eDepthAttachmentOptimal, Layout::eShaderReadOnlyOptimal, kDepthAspect);
}

vk::DescriptorImageInfo ShadowMaps::sampled() const {
    return {*sampler_, *maps_.view, Layout::eShaderReadOnlyOptimal};
}

OcclusionMaps::OcclusionMaps(const Gpu& gpu, const Commands& commands, PixelSize size)
    : size_(size),
      images_{gpu.makeImage({size, kDepthFormat, Usage::eDepthStencilAttachment | Usage::eSampled}),
              gpu.makeImage({size, kOcclusionFormat, Usage::eColorAttachment | Usage::eSampled}),
              gpu.makeImage({size, kOcclusionFormat, Usage::eColorAttachment | Usage::eSampled})},
      nearest_(gpu.device().createSampler(clampedSampler(vk::Filter::eNearest))),
      linear_(gpu.device().createSampler(clampedSampler(vk::Filter::eLinear))) {
    transition(commands, *images_[kDepth].image, Layout::eUndefined, Layout::eShaderReadOnlyOptimal, kDepthAspect);
    transition(commands, *images_[kSmooth].image, Layout::eUndefined, Layout::eShaderReadOnlyOptimal);
}

void OcclusionMaps::begin(const Commands& commands, Step step) const {
    const Image& image = images_.at(step);
    if (step == kDepth) {
        transition(commands, *image.image, Layout::eUndefined, Layout::eDepthAttachmentOptimal, kDepthAspect);
        beginPass(commands, size_, nullptr, *image.view);
        return;
    }
    const vk::RenderingAttachmentInfo colour = colourAttachment(*image.view);
    transition(commands, *image.image, Layout::eUndefined, Layout::eColorAttachmentOptimal);
    beginPass(commands, size_, &colour, {});
}

void OcclusionMaps::end(const Commands& commands, Step step) const {
    commands.endRendering();
    const bool depth = step == kDepth;
    transition(commands, *images_.at(step).image,
               depth ? Layout::eDepthAttachmentOptimal : Layout::eColorAttachmentOptimal,
               Layout::eShaderReadOnlyOptimal, depth ? kDepthAspect : vk::ImageAspectFlagBits::eColor);
}

vk::DescriptorImageInfo OcclusionMaps::sampled(Step step) const {
    return {step == kSmooth ? *linear_ : *nearest_, *images_.at(step).view, Layout::eShaderReadOnlyOptimal};
}

}  // namespace berm::render
