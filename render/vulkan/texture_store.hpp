// Keeps textures on the device, for as long as someone holds them.
#pragma once

#include <unordered_map>

#include "render/plan/frame_plan.hpp"
#include "render/vulkan/gpu.hpp"

namespace berm::render {

class TextureStore {
public:
    // `smooth` blends between mipmaps.
    TextureStore(const Gpu& gpu, bool smooth);

    // Records the sending of whatever is new in the plan's textures, and returns its size in bytes.
    std::size_t store(const Commands& commands, const FramePlan& plan);

    // Plain white, for null.
    vk::DescriptorImageInfo operator[](const Texture* texture) const;

    // For a picture that has been drawn, and has no mipmaps.
    vk::DescriptorImageInfo sampled(const Image& image) const;

private:
    struct Stored {
        std::weak_ptr<const Texture> texture;
        Image image;
        std::uint64_t revision = 0;
    };
    struct Upload {
        vk::Image image;
        vk::ImageLayout layout;  // before it
        std::vector<vk::BufferImageCopy> regions;
    };

    void stage(const std::shared_ptr<const Texture>& texture, std::vector<Upload>& uploads);
    vk::BufferImageCopy stageRegion(const Texture& texture, int level, glm::ivec2 low, glm::ivec2 high);

    const Gpu& gpu_;
    vk::raii::Sampler tiled_ = nullptr, clamped_ = nullptr;
    std::shared_ptr<Texture> white_;
    std::unordered_map<const Texture*, Stored> stored_;
    std::vector<Texture::Texel> staged_;
    Buffer staging_;
};

}  // namespace berm::render
