// Draws the plan of a frame into an image of its own: first the shadow map, then the scene.
#pragma once

#include <unordered_map>

#include "render/frame_plan.hpp"
#include "render/pipelines.hpp"
#include "render/textures.hpp"

namespace berm::render {

class Painter {
public:
    Painter(Gpu& gpu, const Settings& settings);

    // Records the frame, and its scaling on to `target`, which is left laid out as a transfer's destination.
    void paint(const Commands& commands, const FramePlan& plan, vk::Image target, PixelSize targetSize);

private:
    Image upload(const Texture& texture);
    void writeDescriptors();
    void resize(PixelSize size);
    void store(const FramePlan& plan);
    bool tryToStore(const FramePlan& plan);
    void drawShadows(const Commands& commands, const FramePlan& plan) const;
    void drawScene(const Commands& commands, const FramePlan& plan) const;
    void draw(const Commands& commands, const vk::raii::Pipeline& pipeline, const std::vector<Draw>& draws) const;
    void drawClods(const Commands& commands, const vk::raii::Pipeline& pipeline, const FramePlan& plan) const;
    void drawMesh(const Commands& commands, const std::shared_ptr<const Mesh>& mesh, std::size_t instances) const;

    Gpu& gpu_;
    Settings settings_;
    Pipelines pipelines_;
    Buffer uniforms_, clods_;
    Image shadowMap_, groundTexture_, clodTexture_;
    vk::raii::Sampler shadowSampler_ = nullptr, textureSampler_ = nullptr;
    vk::raii::DescriptorPool descriptorPool_ = nullptr;
    vk::raii::DescriptorSet descriptors_ = nullptr;

    PixelSize size_;
    Image colour_, multisampled_, depth_;

    // A mesh is appended when it is first drawn. When the buffer is full, it starts again with those still in use.
    Buffer meshes_;
    vk::DeviceSize meshBytes_ = 0;
    std::unordered_map<std::shared_ptr<const Mesh>, vk::DeviceSize> meshOffsets_;
};

}  // namespace berm::render
