#include "render/common/settings.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace berm::render {
namespace {

Quality qualityFromEnvironment() {
    const char* value = std::getenv("BERM_QUALITY");
    const std::string name = value != nullptr ? value : "";
    if (name.empty()) return Quality::automatic;
    const auto* found = std::find(kQualityNames.begin(), kQualityNames.end(), name);
    if (found != kQualityNames.end()) return static_cast<Quality>(found - kQualityNames.begin());
    throw std::invalid_argument("BERM_QUALITY must be auto, light, medium, full or ultra, got \"" + name + "\"");
}

Settings preset(Quality quality) {
    switch (quality) {
        case Quality::light:
            return {.level = 0,
                    .rich = false,
                    .cascades = 1,
                    .shadowSize = 1024,
                    .occlusion = false,
                    .mostPixels = 960 * 540,
                    .insetsAtOnce = 1,
                    .finestLevel = 1,
                    .groundDetail = 1.5,
                    .workedDetail = 6};
        case Quality::medium:
            return {.level = 1,
                    .cascades = 2,
                    .occlusion = false,
                    .samples = 4,
                    .mostPixels = 1920 * 1080,
                    .insetsAtOnce = 1,
                    .groundDetail = 3,
                    .workedDetail = 10};
        case Quality::ultra:
            return {.level = 3, .cascades = 4, .shadowSize = 4096, .samples = 4, .groundDetail = 6, .workedDetail = 20};
        default:
            return {.samples = 4};
    }
}

}  // namespace

PixelSize Settings::drawnSize(PixelSize shown) const {
    const double factor = std::min({scale, std::sqrt(mostPixels / shown.width / shown.height),
                                    static_cast<double>(longestSide) / std::max(shown.width, shown.height)});
    const auto scaled = [&](int length) { return std::max(1, static_cast<int>(std::lround(length * factor))); };
    return {scaled(shown.width), scaled(shown.height)};
}

Settings chooseSettings(Quality quality, Destination destination, DeviceClass device) {
    if (quality == Quality::automatic) quality = qualityFromEnvironment();
    if (quality == Quality::automatic && destination == Destination::window && device != DeviceClass::discrete) {
        quality = device == DeviceClass::cpu ? Quality::light : Quality::medium;
    }
    Settings settings = preset(quality);
    if (destination == Destination::window) return settings;
    // Drawing a picture at twice its size smooths the textures as well as the edges. A CPU multisamples too slowly to
    // do both.
    settings.insetsAtOnce = Settings().insetsAtOnce;
    if (settings.level >= 2) settings.scale = 2;
    if (settings.level >= 2 && device == DeviceClass::cpu) settings.samples = 1;
    return settings;
}

}  // namespace berm::render
