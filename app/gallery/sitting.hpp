// Poses exhibits and photographs them.
#pragma once

#include <memory>

#include "app/gallery/exhibits.hpp"
#include "render/common/picture.hpp"

namespace berm {

struct TilePicture;

// It keeps the last simulation, and goes on with it if the next exhibit is a later moment of the same one.
class Shoot {
public:
    static constexpr double kFrameRate = 12;  // of animations

    // Throws NoVulkanDevice.
    Shoot(const RenderOptions& options, int threads);
    ~Shoot();
    Shoot(const Shoot&) = delete;
    Shoot& operator=(const Shoot&) = delete;

    // `size` is that of one screen.
    Picture take(const Exhibit& exhibit, PixelSize size);
    Picture take(const TilePicture& tile, PixelSize size);

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
