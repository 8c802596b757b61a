#include "render/vulkan/panel_pass.hpp"

#include <backends/imgui_impl_vulkan.h>
#include <imgui.h>

namespace berm::render {
namespace {

// The back end would go on with what it failed to make. Nor can it be shut down after a failure, since it may still
// hold the handles of what it has freed. So it is forgotten, and what it made goes with the device.
void check(VkResult result) {
    if (result >= VK_SUCCESS) return;
    ImGui::GetIO().BackendRendererUserData = nullptr;
    throw vk::SystemError(vk::make_error_code(static_cast<vk::Result>(result)), "ImGui's back end");
}

}  // namespace

PanelPass::PanelPass(Gpu& gpu, vk::Format format) : gpu_(gpu) {
    constexpr auto kLayout = vk::ImageLayout::eColorAttachmentOptimal;
    const vk::AttachmentDescription attachment{
        .format = format, .loadOp = vk::AttachmentLoadOp::eLoad, .initialLayout = kLayout, .finalLayout = kLayout};
    const vk::AttachmentReference colour{0, kLayout};
    const vk::SubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &colour};
    pass_ = gpu.device().createRenderPass(
        {.attachmentCount = 1, .pAttachments = &attachment, .subpassCount = 1, .pSubpasses = &subpass});
    try {
        open();
    } catch (...) {
        close();
        throw;
    }
}

PanelPass::~PanelPass() {
    close();
}

void PanelPass::close() noexcept {
    gpu_.drain();
    if (ImGui::GetIO().BackendRendererUserData != nullptr) ImGui_ImplVulkan_Shutdown();
}

void PanelPass::open() {
    const vk::DescriptorPoolSize font{vk::DescriptorType::eCombinedImageSampler, 1};
    pool_ = gpu_.device().createDescriptorPool({.maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &font});
    ImGui_ImplVulkan_InitInfo info{.Instance = *gpu_.instance(),
                                   .PhysicalDevice = *gpu_.physical(),
                                   .Device = *gpu_.device(),
                                   .QueueFamily = gpu_.queueFamily(),
                                   .Queue = *gpu_.queue(),
                                   .DescriptorPool = *pool_,
                                   .MinImageCount = 2,
                                   .ImageCount = 2,
                                   .MSAASamples = VK_SAMPLE_COUNT_1_BIT,
                                   .CheckVkResultFn = check};
    ImGui_ImplVulkan_Init(&info, *pass_);
    ImGui_ImplVulkan_CreateFontsTexture(*gpu_.begin());
    gpu_.submit();
    gpu_.finish();
    ImGui_ImplVulkan_DestroyFontUploadObjects();
}

// The back end cannot replace its texture, so it starts again.
void PanelPass::reloadFonts() {
    close();
    open();
}

void PanelPass::draw(const Commands& commands, vk::Framebuffer framebuffer, PixelSize size, ImDrawData* data) const {
    commands.beginRenderPass(
        {.renderPass = *pass_, .framebuffer = framebuffer, .renderArea = {.extent = extentOf(size)}},
        vk::SubpassContents::eInline);
    ImGui_ImplVulkan_RenderDrawData(data, *commands);
    commands.endRenderPass();
}

}  // namespace berm::render
