// Draws the plan of a frame: shadows, then insets, then for each screen its depth, its occlusion and its picture.
#pragma once

#include "render/vulkan/draw_list.hpp"
#include "render/vulkan/pass_timer.hpp"
#include "render/vulkan/targets.hpp"
#include "render/vulkan/texture_store.hpp"
#include "render/vulkan/view_uniforms.hpp"

namespace berm::render {

class Painter {
public:
    Painter(const Gpu& gpu, const Settings& settings);
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;

    // Records the frame, and its scaling on to `target`, which is left laid out as a transfer's destination.
    void paint(const Commands& commands, const FramePlan& plan, vk::Image target, PixelSize targetSize);

    // Of the last frame, which must have been submitted.
    FrameStats stats() const;

private:
    // What one pass draws.
    struct Sight {
        std::uint32_t view = 0;  // among views_
        std::vector<Batch> batches;
    };
    struct InsetPicture {
        ColourTarget target;
        std::optional<Camera> camera;  // when it was last drawn
        std::uint64_t frame = 0;       // in which it was
    };
    struct Screen {
        Sight depth, colour;
    };
    struct Passes {
        std::vector<Sight> cascades;
        std::vector<std::pair<std::size_t, Sight>> insets;
        std::vector<Screen> screens;
    };

    void resize(const Commands& commands, const FramePlan& plan, PixelSize screenSize);
    std::vector<std::size_t> insetsDue(const FramePlan& plan);
    Passes arrange(const FramePlan& plan);
    void describe(const FramePlan& plan);
    vk::DescriptorSet allocateSet(int set) const;
    void bindOwnTexture(const Commands& commands, const vk::DescriptorImageInfo& image);
    void drawOcclusion(const Commands& commands, const Sight& depth);
    void draw(const Commands& commands, const Sight& sight, Output output);

    const Gpu& gpu_;
    Settings settings_;
    Pipelines pipelines_;
    PassTimer timer_;
    FrameStats stats_;
    std::uint64_t frames_ = 0;
    bool lamps_ = false;  // in this frame

    Buffer meshBuffer_, instanceBuffer_, commandBuffer_, viewBuffer_, blockBuffer_;
    MeshStore meshes_;
    TextureStore textures_;
    std::vector<ViewUniforms> views_;

    ShadowMaps shadows_;
    ColourTarget screen_;
    std::optional<OcclusionMaps> occlusion_;
    std::vector<InsetPicture> insets_;

    // Descriptor sets last for one frame.
    vk::raii::DescriptorPool pool_ = nullptr;
    std::uint32_t poolSets_ = 0;
    vk::DescriptorSet sharedSet_;
    std::map<vk::ImageView, vk::DescriptorSet> ownSets_;
};

}  // namespace berm::render
