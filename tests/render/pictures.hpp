// Pictures are drawn on whatever Vulkan device there is, under the validation layer. Each test works out by geometry
// where a thing should appear, and compares that spot with and without it.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "render/common/daylight.hpp"
#include "render/director/director.hpp"
#include "render/photographer.hpp"
#include "tests/render/sets.hpp"

namespace berm {

inline constexpr PixelSize kSize{320, 180};

// The mean of 3 x 3 pixels, in 0..255.
inline Vec3 colourAt(const Picture& picture, const glm::ivec2& pixel) {
    Vec3 sum(0);
    for (int k = 0; k < 9; ++k) {
        const std::size_t at = 3 * ((pixel.y + k / 3 - 1) * picture.size.width + pixel.x + k % 3 - 1);
        sum += Vec3(picture.rgb.at(at), picture.rgb.at(at + 1), picture.rgb.at(at + 2));
    }
    return sum / 9.0;
}

inline double brightness(const Vec3& colour) {
    return (colour.r + colour.g + colour.b) / 3;
}

// The mean over all bytes, in 0..255.
inline double difference(const Picture& a, const Picture& b) {
    double sum = 0;
    for (std::size_t k = 0; k < a.rgb.size(); ++k) sum += std::abs(a.rgb[k] - b.rgb.at(k));
    return sum / static_cast<double>(a.rgb.size());
}

class Pictures : public testing::TestWithParam<Quality> {
protected:
    void TearDown() override {
        photographer_.reset();
        EXPECT_EQ(log_->messages, 0);
    }

    Photographer& open(std::shared_ptr<const Model> model) {
        model_ = std::move(model);
        photographer_ = std::make_unique<Photographer>(model_, kSize, RenderOptions{GetParam(), log_});
        return *photographer_;
    }

    // By similar triangles, not by the renderer's matrix.
    glm::ivec2 pixelOf(const Vec3& point, View view, const Snapshot& snapshot,
                       const CameraAdjustment& adjustment = {}) const {
        render::Director director(model_);
        const render::GroundImage ground(model_->site);
        director.follow(snapshot.readings, ground);
        const render::Camera camera = director.camera(view, adjustment, snapshot.readings, 1, ground);
        const Vec3 line = point - camera.eye;
        const double scale = kSize.height / (2 * camera.halfHeight * glm::dot(line, camera.forward));
        return Vec2(kSize.width, kSize.height) / 2.0 +
               scale * Vec2(glm::dot(line, camera.right()), -glm::dot(line, camera.up));
    }

private:
    std::shared_ptr<ValidationLog> log_ = std::make_shared<ValidationLog>();
    std::shared_ptr<const Model> model_;
    std::unique_ptr<Photographer> photographer_;
};

}  // namespace berm
