#include "render/photographer.hpp"

#include <algorithm>
#include <chrono>

#include "render/studio.hpp"
#include "render/vulkan/panel_pass.hpp"
#include "render/vulkan/readback.hpp"

namespace berm {
namespace {

using render::explaining;
using Layout = vk::ImageLayout;
using Usage = vk::ImageUsageFlagBits;

constexpr int kLongestSide = 8192;  // pixels

PixelSize checked(PixelSize size) {
    if (std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= kLongestSide) return size;
    throw std::invalid_argument("a picture's sides must be 1 to " + std::to_string(kLongestSide) + " pixels, got " +
                                std::to_string(size.width) + " x " + std::to_string(size.height));
}

}  // namespace

struct Photographer::Inside {
    Inside(std::shared_ptr<const Model> model, const RenderOptions& options)
        : studio(std::move(model), options, nullptr) {}

    Picture take(const Shot& shot, ImDrawData* panels);
    FrameStats rehearse(const Shot& shot);

    render::Studio studio;
    PixelSize size;
    render::Image film;
};

Picture Photographer::Inside::take(const Shot& shot, ImDrawData* panels) {
    render::Gpu& gpu = studio.gpu();
    const render::FramePlan plan = studio.scene().plan(shot, size);
    std::optional<render::PanelPass> pass;
    if (panels != nullptr) pass.emplace(gpu, render::kColourFormat);

    const render::Commands& commands = gpu.begin();
    studio.painter().paint(commands, plan, *film.image, size);
    vk::raii::Framebuffer framebuffer = nullptr;
    if (pass) {
        const vk::Extent2D extent = render::extentOf(size);
        framebuffer = gpu.device().createFramebuffer({.renderPass = pass->pass(),
                                                      .attachmentCount = 1,
                                                      .pAttachments = &*film.view,
                                                      .width = extent.width,
                                                      .height = extent.height,
                                                      .layers = 1});
        render::transition(commands, *film.image, Layout::eTransferDstOptimal, Layout::eColorAttachmentOptimal);
        pass->draw(commands, *framebuffer, size, panels);
    }
    render::transition(commands, *film.image, pass ? Layout::eColorAttachmentOptimal : Layout::eTransferDstOptimal,
                       Layout::eTransferSrcOptimal);
    const render::Readback readback(gpu, commands, *film.image, render::kColourFormat, size);
    gpu.submit();
    gpu.finish();
    return readback.picture();
}

FrameStats Photographer::Inside::rehearse(const Shot& shot) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    const render::FramePlan plan = studio.scene().plan(shot, size);
    const Clock::time_point planned = Clock::now();
    studio.painter().paint(studio.gpu().begin(), plan, *film.image, size);
    const Clock::time_point recorded = Clock::now();
    studio.gpu().submit();
    studio.gpu().finish();
    FrameStats stats = studio.painter().stats();
    stats.planning = std::chrono::duration<double>(planned - start).count();
    stats.recording = std::chrono::duration<double>(recorded - planned).count();
    return stats;
}

Photographer::Photographer(std::shared_ptr<const Model> model, PixelSize size, const RenderOptions& options)
    : inside_(explaining([&] { return std::make_unique<Inside>(std::move(model), options); })) {
    resize(size);
}

Photographer::~Photographer() {
    inside_->studio.gpu().drain();
}

void Photographer::restart(std::shared_ptr<const Model> model) {
    inside_->studio.restart(std::move(model));
}

void Photographer::resize(PixelSize size) {
    const render::ImageSpec spec{checked(size), render::kColourFormat,
                                 Usage::eTransferDst | Usage::eTransferSrc | Usage::eColorAttachment};
    inside_->film = explaining([&] { return inside_->studio.gpu().makeImage(spec); });
    inside_->size = size;
}

void Photographer::setQuality(Quality quality) {
    explaining([&] { inside_->studio.setQuality(quality); });
}

void Photographer::accept(Snapshot snapshot) {
    inside_->studio.scene().accept(std::move(snapshot));
}

Picture Photographer::take(const Shot& shot, ImDrawData* panels) {
    return explaining([&] { return inside_->take(shot, panels); });
}

FrameStats Photographer::rehearse(const Shot& shot) {
    return explaining([&] { return inside_->rehearse(shot); });
}

const render::Scene& Photographer::scene() const {
    return inside_->studio.scene();
}

const std::string& Photographer::deviceName() const {
    return inside_->studio.gpu().name();
}

}  // namespace berm
