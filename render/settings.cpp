#include "render/settings.hpp"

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
    if (name == "light") return Quality::light;
    if (name == "full") return Quality::full;
    throw std::invalid_argument("BERM_QUALITY must be \"light\" or \"full\", got \"" + name + "\"");
}

}  // namespace

PixelSize Settings::drawnSize(PixelSize shown) const {
    const double factor = std::min(scale, std::sqrt(mostPixels / shown.width / shown.height));
    const auto scaled = [&](int length) { return std::max(1, static_cast<int>(std::lround(length * factor))); };
    return {scaled(shown.width), scaled(shown.height)};
}

Settings chooseSettings(Quality quality, Destination destination, bool deviceIsCpu) {
    if (quality == Quality::automatic) quality = qualityFromEnvironment();
    if (quality == Quality::automatic && destination == Destination::window && deviceIsCpu) quality = Quality::light;
    if (quality == Quality::light) {
        return {.rich = false,
                .shadowSize = 1024,
                .mostPixels = 960 * 540,
                .finestLevel = 1,
                .smallestCrumb = 2e-3,
                .groundDetail = 1.5,
                .workedDetail = 6};
    }
    // Drawing a picture at twice its size smooths the textures as well as the edges.
    return destination == Destination::picture ? Settings{.scale = 2} : Settings{.samples = 4};
}

}  // namespace berm::render
