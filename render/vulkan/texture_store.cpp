#include "render/vulkan/texture_store.hpp"

namespace berm::render {

using Layout = vk::ImageLayout;

constexpr std::size_t kMostBytesKept = 16 << 20;  // of room for staging: a photo is sent only once

TextureStore::TextureStore(const Gpu& gpu, bool smooth)
    : gpu_(gpu), white_(std::make_shared<Texture>(PixelSize{1, 1}, Texture::Sampling::table)) {
    white_->set(0, 0, glm::vec4(1));
    vk::SamplerCreateInfo info{.magFilter = vk::Filter::eLinear,
                               .minFilter = vk::Filter::eLinear,
                               .mipmapMode = smooth ? vk::SamplerMipmapMode::eLinear : vk::SamplerMipmapMode::eNearest,
                               .anisotropyEnable = gpu.filtersAnisotropically(),
                               .maxAnisotropy = 8,
                               .maxLod = VK_LOD_CLAMP_NONE};
    tiled_ = gpu.device().createSampler(info);
    info.addressModeU = info.addressModeV = vk::SamplerAddressMode::eClampToEdge;
    clamped_ = gpu.device().createSampler(info);
}

std::size_t TextureStore::store(const Commands& commands, const FramePlan& plan) {
    std::erase_if(stored_, [](const auto& entry) { return entry.second.texture.expired(); });
    staged_.clear();
    std::vector<Upload> uploads;
    stage(white_, uploads);
    for (const std::shared_ptr<const Texture>& texture : plan.textures) stage(texture, uploads);
    for (const Draw& draw : plan.draws) stage(draw.texture, uploads);

    if (staging_.size > 2 * kMostBytesKept) staging_ = {};
    gpu_.fill(staging_, std::as_bytes(std::span(staged_)), vk::BufferUsageFlagBits::eTransferSrc);
    for (const Upload& upload : uploads) {
        transition(commands, upload.image, upload.layout, Layout::eTransferDstOptimal);
        commands.copyBufferToImage(*staging_.buffer, upload.image, Layout::eTransferDstOptimal, upload.regions);
        transition(commands, upload.image, Layout::eTransferDstOptimal, Layout::eShaderReadOnlyOptimal);
    }
    const std::size_t bytes = staged_.size() * sizeof(Texture::Texel);
    if (bytes > kMostBytesKept) staged_ = std::vector<Texture::Texel>();
    return bytes;
}

void TextureStore::stage(const std::shared_ptr<const Texture>& texture, std::vector<Upload>& uploads) {
    if (!texture) return;
    const auto [place, fresh] = stored_.try_emplace(texture.get());
    Stored& stored = place->second;
    if (!fresh && stored.revision == texture->revision()) return;
    if (fresh) {
        stored.texture = texture;
        stored.image = gpu_.makeImage({.size = texture->size(),
                                       .format = vk::Format::eR8G8B8A8Unorm,
                                       .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst,
                                       .levels = static_cast<std::uint32_t>(texture->levelCount())});
    }
    Upload upload{*stored.image.image, fresh ? Layout::eUndefined : Layout::eShaderReadOnlyOptimal};
    const std::vector<glm::ivec2> blocks = texture->blocksTouchedSince(stored.revision);
    for (int level = 0; level < texture->levelCount(); ++level) {
        const glm::ivec2 size(texture->size(level).width, texture->size(level).height);
        const int side = Texture::kBlock >> level;
        // Once a block is this small, the whole level is cheaper than its pieces.
        if (fresh || side < 8) {
            upload.regions.push_back(stageRegion(*texture, level, {0, 0}, size));
            continue;
        }
        for (const glm::ivec2& block : blocks) {
            const glm::ivec2 low = block >> level, high = glm::min(low + side, size);
            if (low.x < high.x && low.y < high.y) upload.regions.push_back(stageRegion(*texture, level, low, high));
        }
    }
    stored.revision = texture->revision();
    uploads.push_back(std::move(upload));
}

vk::BufferImageCopy TextureStore::stageRegion(const Texture& texture, int level, glm::ivec2 low, glm::ivec2 high) {
    const glm::uvec2 size(high - low);
    const vk::BufferImageCopy region{
        .bufferOffset = staged_.size() * sizeof(Texture::Texel),
        .imageSubresource = {vk::ImageAspectFlagBits::eColor, static_cast<std::uint32_t>(level), 0, 1},
        .imageOffset = {low.x, low.y, 0},
        .imageExtent = {size.x, size.y, 1}};
    for (std::ptrdiff_t y = low.y; y < high.y; ++y) {
        const auto row = texture.texels(level).begin() + y * texture.size(level).width;
        staged_.insert(staged_.end(), row + low.x, row + high.x);
    }
    return region;
}

vk::DescriptorImageInfo TextureStore::operator[](const Texture* texture) const {
    if (texture == nullptr) texture = white_.get();
    return {texture->sampling() == Texture::Sampling::tiled ? *tiled_ : *clamped_, *stored_.at(texture).image.view,
            Layout::eShaderReadOnlyOptimal};
}

vk::DescriptorImageInfo TextureStore::sampled(const Image& image) const {
    return {*clamped_, *image.view, Layout::eShaderReadOnlyOptimal};
}

}  // namespace berm::render
