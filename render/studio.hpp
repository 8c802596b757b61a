// What a window and a photographer both draw with: a device, a scene and a painter, at one quality.
#pragma once

#include "render/scene.hpp"
#include "render/vulkan/painter.hpp"

namespace berm::render {

class Studio {
public:
    // `window` is null for pictures. Throws NoVulkanDevice.
    Studio(std::shared_ptr<const Model> model, const RenderOptions& options, const WindowSurface* window)
        : gpu_(options, window),
          destination_(window != nullptr || options.asWindow ? Destination::window : Destination::picture),
          settings_(settingsFor(options.quality)),
          scene_(std::make_unique<Scene>(std::move(model), settings_)),
          painter_(std::make_unique<Painter>(gpu_, settings_)) {}

    void restart(std::shared_ptr<const Model> model) { scene_ = std::make_unique<Scene>(std::move(model), settings_); }

    void setQuality(Quality quality) {
        const Settings wanted = settingsFor(quality);
        if (wanted.level == settings_.level) return;
        gpu_.drain();
        settings_ = wanted;
        scene_->setSettings(settings_);
        painter_ = std::make_unique<Painter>(gpu_, settings_);
    }

    Gpu& gpu() { return gpu_; }
    Scene& scene() { return *scene_; }
    Painter& painter() { return *painter_; }

private:
    Settings settingsFor(Quality quality) const {
        Settings settings = chooseSettings(quality, destination_, gpu_.deviceClass());
        settings.longestSide = gpu_.longestSide();
        return settings;
    }

    Gpu gpu_;
    Destination destination_;
    Settings settings_;
    std::unique_ptr<Scene> scene_;
    std::unique_ptr<Painter> painter_;
};

}  // namespace berm::render
