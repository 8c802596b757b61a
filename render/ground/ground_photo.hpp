// A site's orthophoto, as the colour of its undisturbed ground. See shaders/photo.glsl.
#pragma once

#include <array>

#include "render/ground/soil_block.hpp"

namespace berm::render {

// The linear albedo that the photo gives a point, and its opacity there. All 0 if the site has none.
glm::vec4 photoAlbedo(const Site& site, const Vec2& point);

// Whether it shows any of a disc, judged at the middle and at eight points of the rim.
bool photoShows(const Site& site, const Vec2& middle, double radius);

// How much of ground of this albedo is taken to be grass, 0 to 1.
float greenness(const glm::vec3& albedo);

class GroundPhoto {
public:
    explicit GroundPhoto(const Site& site);

    // 0 with no photo, and 2 if it has a sharper part.
    int layerCount() const { return static_cast<int>(layers_.size()); }

    void plan(SoilUniforms& uniforms, FramePlan& plan) const;

private:
    struct Layer {
        std::shared_ptr<const Texture> texture;  // the root of the albedo times the opacity, and the opacity
        Vec2 low, size;                          // m
    };

    std::vector<Layer> layers_;  // the whole first
};

}  // namespace berm::render
