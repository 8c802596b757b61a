// The images that a frame's passes draw into.
#pragma once

#include "render/vulkan/pipelines.hpp"

namespace berm::render {

// Colour and depth for one view. In this file, end() leaves what was drawn ready to be read.
class ColourTarget {
public:
    ColourTarget() = default;
    ColourTarget(const Gpu& gpu, PixelSize size, int samples);

    void begin(const Commands& commands) const;
    void end(const Commands& commands, vk::ImageLayout next) const;

    const Image& colour() const { return colour_; }
    PixelSize size() const { return size_; }

private:
    PixelSize size_;
    Image colour_, multisampled_, depth_;
};

// A layer of one image for each cascade.
class ShadowMaps {
public:
    ShadowMaps(const Gpu& gpu, const Settings& settings);

    // Every cascade must be drawn, in order.
    void begin(const Commands& commands, std::size_t cascade) const;
    void end(const Commands& commands, std::size_t cascade) const;

    vk::DescriptorImageInfo sampled() const;

private:
    PixelSize size_;
    Image maps_;
    std::vector<vk::raii::ImageView> layers_;
    vk::raii::Sampler sampler_ = nullptr;
};

// A screen's depth, the noisy occlusion that is found from it, and that smoothed.
class OcclusionMaps {
public:
    enum Step { kDepth, kNoisy, kSmooth };

    // It records what makes them readable before they are first drawn.
    OcclusionMaps(const Gpu& gpu, const Commands& commands, PixelSize size);

    void begin(const Commands& commands, Step step) const;
    void end(const Commands& commands, Step step) const;

    vk::DescriptorImageInfo sampled(Step step) const;
    PixelSize size() const { return size_; }

private:
    PixelSize size_;
    std::array<Image, 3> images_;
    vk::raii::Sampler nearest_ = nullptr, linear_ = nullptr;
};

}  // namespace berm::render
