// Draws ImGui's panels over a picture, through ImGui's own Vulkan back end.
#pragma once

#include "render/vulkan/gpu.hpp"

struct ImDrawData;

namespace berm::render {

// The current ImGui context, with its fonts added, must outlive it. A context can have one at a time.
class PanelPass {
public:
    PanelPass(Gpu& gpu, vk::Format format);
    ~PanelPass();
    PanelPass(const PanelPass&) = delete;
    PanelPass& operator=(const PanelPass&) = delete;

    void reloadFonts();

    vk::RenderPass pass() const { return *pass_; }

    // The image must be laid out as a colour attachment, and is left so.
    void draw(const Commands& commands, vk::Framebuffer framebuffer, PixelSize size, ImDrawData* data) const;

private:
    void open();
    void close() noexcept;

    Gpu& gpu_;
    vk::raii::RenderPass pass_ = nullptr;
    vk::raii::DescriptorPool pool_ = nullptr;
};

}  // namespace berm::render
