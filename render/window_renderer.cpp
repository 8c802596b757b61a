#include "render/window_renderer.hpp"

#include <imgui.h>

#include <utility>

#include "render/studio.hpp"
#include "render/vulkan/head_start.hpp"
#include "render/vulkan/panel_pass.hpp"
#include "render/vulkan/readback.hpp"
#include "render/vulkan/swapchain.hpp"

namespace berm {
namespace {

using render::Commands;
using render::explaining;
using render::Gpu;
using Clock = std::chrono::steady_clock;
using Layout = vk::ImageLayout;

// A window that has just changed size is not yet the size that the panels were laid out for.
ImDrawData fitted(ImDrawData panels, PixelSize laidOut, PixelSize drawn) {
    panels.FramebufferScale.x *= static_cast<float>(drawn.width) / static_cast<float>(laidOut.width);
    panels.FramebufferScale.y *= static_cast<float>(drawn.height) / static_cast<float>(laidOut.height);
    return panels;
}

}  // namespace

struct WindowRenderer::Inside {
    Inside(std::shared_ptr<const Model> model, const WindowSurface& surface, const RenderOptions& options)
        : studio(std::move(model), options, &surface),
          format(render::windowFormat(studio.gpu().physical(), studio.gpu().surface()).value()),
          panels(studio.gpu(), format),
          swapchain(studio.gpu(), format, panels.pass()) {}

    const render::WindowImage* await(PixelSize size, std::chrono::nanoseconds patience);
    void finishFrameBefore();
    bool draw(const WindowFrame& frame);

    render::Studio studio;
    vk::Format format;
    render::PanelPass panels;
    render::Swapchain swapchain;
    std::optional<render::Readback> kept;
    render::HeadStart headStart;
    Clock::time_point submitted;             // the last frame
    std::optional<Clock::time_point> begun;  // the next
};

const render::WindowImage* WindowRenderer::Inside::await(PixelSize size, std::chrono::nanoseconds patience) {
    if (size.width <= 0 || size.height <= 0) return nullptr;
    const render::WindowImage* target = swapchain.acquire(size, patience);
    if (target == nullptr || begun) return target;
    studio.gpu().finishWithin(submitted + headStart.delay() - Clock::now());
    begun = Clock::now();
    return target;
}

void WindowRenderer::Inside::finishFrameBefore() {
    const Clock::time_point planned = Clock::now();
    const auto planning = planned - std::exchange(begun, std::nullopt).value_or(planned);
    if (studio.gpu().finishWithin({})) return headStart.wasLate();
    studio.gpu().finish();
    headStart.wasEarly(planning, Clock::now() - submitted);
}

bool WindowRenderer::Inside::draw(const WindowFrame& frame) {
    const render::WindowImage* target = await(frame.size, kPatience);
    if (target == nullptr) return false;
    const render::FramePlan plan = studio.scene().plan(frame.shot, frame.size);
    finishFrameBefore();

    Gpu& gpu = studio.gpu();
    const Commands& commands = gpu.begin();
    studio.painter().paint(commands, plan, target->image, swapchain.size());
    Layout layout = Layout::eTransferDstOptimal;
    const auto layOut = [&](Layout next) {
        render::transition(commands, target->image, std::exchange(layout, next), next);
    };
    if (frame.panels != nullptr) {
        layOut(Layout::eColorAttachmentOptimal);
        ImDrawData data = fitted(*frame.panels, frame.size, swapchain.size());
        panels.draw(commands, *target->framebuffer, swapchain.size(), &data);
    }
    if (frame.keepPicture) {
        layOut(Layout::eTransferSrcOptimal);
        kept.emplace(gpu, commands, target->image, format, swapchain.size());
    }
    layOut(Layout::ePresentSrcKHR);
    gpu.submit(*target->drawn);
    submitted = Clock::now();
    swapchain.present();
    return true;
}

WindowRenderer::WindowRenderer(std::shared_ptr<const Model> model, const WindowSurface& surface,
                               const RenderOptions& options)
    : inside_(explaining([&] { return std::make_unique<Inside>(std::move(model), surface, options); })) {}

WindowRenderer::~WindowRenderer() {
    inside_->studio.gpu().drain();
}

void WindowRenderer::restart(std::shared_ptr<const Model> model) {
    inside_->studio.restart(std::move(model));
}

void WindowRenderer::accept(Snapshot snapshot) {
    inside_->studio.scene().accept(std::move(snapshot));
}

bool WindowRenderer::awaitTurn(PixelSize size, std::chrono::nanoseconds patience) {
    return explaining([&] { return inside_->await(size, patience) != nullptr; });
}

bool WindowRenderer::draw(const WindowFrame& frame) {
    return explaining([&] { return inside_->draw(frame); });
}

void WindowRenderer::finish() {
    explaining([&] { inside_->studio.gpu().finish(); });
}

std::optional<Picture> WindowRenderer::takePicture() {
    finish();
    const std::optional<render::Readback> kept = std::exchange(inside_->kept, std::nullopt);
    return kept ? std::optional(kept->picture()) : std::nullopt;
}

void WindowRenderer::setQuality(Quality quality) {
    explaining([&] { inside_->studio.setQuality(quality); });
}

void WindowRenderer::reloadFonts() {
    explaining([&] { inside_->panels.reloadFonts(); });
}

std::size_t WindowRenderer::imageCount() const {
    return inside_->swapchain.imageCount();
}

const render::Scene& WindowRenderer::scene() const {
    return inside_->studio.scene();
}

const std::string& WindowRenderer::deviceName() const {
    return inside_->studio.gpu().name();
}

}  // namespace berm
