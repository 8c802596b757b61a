#include "render/photographer.hpp"

#include <algorithm>

#include "render/painter.hpp"
#include "render/scene.hpp"

namespace berm {
namespace {

constexpr int kLongestSide = 8192;  // pixels

PixelSize checked(PixelSize size) {
    if (std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= kLongestSide) return size;
    throw std::invalid_argument("a picture's sides must be 1 to " + std::to_string(kLongestSide) + " pixels, got " +
                                std::to_string(size.width) + " x " + std::to_string(size.height));
}

}  // namespace

struct Photographer::Inside {
    Inside(std::shared_ptr<const Model> model, PixelSize pictureSize, const RenderOptions& options)
        : size(checked(pictureSize)),
          gpu(options, nullptr),
          settings(render::chooseSettings(options.quality, render::Destination::picture, gpu.isCpu())),
          scene(std::move(model), settings),
          painter(gpu, settings),
          film(gpu.makeImage({size, render::kColourFormat,
                              vk::ImageUsageFlagBits::eTransferDst | vk::ImageUsageFlagBits::eTransferSrc})) {}

    PixelSize size;
    render::Gpu gpu;
    render::Settings settings;
    render::Scene scene;
    render::Painter painter;
    render::Image film;
};

Photographer::Photographer(std::shared_ptr<const Model> model, PixelSize size, const RenderOptions& options)
    : inside_(std::make_unique<Inside>(std::move(model), size, options)) {}

Photographer::~Photographer() = default;

void Photographer::accept(Snapshot snapshot) {
    inside_->scene.accept(std::move(snapshot));
}

Picture Photographer::take(View view, const CameraAdjustment& adjustment) {
    auto& [size, gpu, settings, scene, painter, film] = *inside_;
    const render::Commands& commands = gpu.begin();
    painter.paint(commands, scene.plan(view, adjustment, 1, size), *film.image, size);
    render::transition(commands, *film.image, vk::ImageLayout::eTransferDstOptimal,
                       vk::ImageLayout::eTransferSrcOptimal);
    const render::Readback readback(gpu, commands, *film.image, render::kColourFormat, size);
    gpu.submit();
    gpu.finish();
    return readback.picture();
}

}  // namespace berm
