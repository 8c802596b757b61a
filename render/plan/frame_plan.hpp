// All that the device needs to draw one frame. Positions are relative to `origin`, which is the eye, so that floats
// lose nothing far out on a site.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "render/common/cascades.hpp"
#include "render/common/frustum.hpp"
#include "render/plan/mesh.hpp"
#include "render/plan/texture.hpp"

namespace berm::render {

// In the order of drawing.
enum class Layer {
    opaque,   // hides what is behind it
    sky,      // fills what nothing has covered
    blended,  // mixed in by its alpha, and hidden by what is in front
    glow,     // added, times its alpha, and hidden by what is in front
    overlay,  // mixed in by its alpha, over everything
};

// A way of drawing. Each is a constant, since its address stands for its pipeline.
struct Technique {
    std::string_view vertex, fragment;  // files in shaders/
    Layer layer = Layer::opaque;
    int order = 0;    // within the layer, lowest first. Among opaque things, what hides the most should come first
    int variant = 0;  // kVariant in the shaders
    bool twoSided = false;
    bool hides = false;  // what is drawn later, though it is not opaque
};

// What shaders/inputs.glsl reads for each copy of a mesh. The shaders of a technique may give any field another
// meaning.
struct Instance {
    glm::vec4 rotation{0, 0, 0, 1};  // a quaternion, w last
    glm::vec4 position{0};           // w is free
    glm::vec4 a{0}, b{0};            // free
};

// Where a draw shows, as bits.
enum Shown : unsigned {
    kOnScreens = 1U,
    kInInsets = 2U,
    kNearShadows = 4U,  // the finest cascade
    kFarShadows = 8U,
    kSeen = kOnScreens | kInInsets,
    kShadows = kNearShadows | kFarShadows,
    kEverywhere = kSeen | kShadows,
};

struct Ball {
    glm::vec3 centre{0};
    float radius = 0;
};

// All draws of one technique and texture go to the device as one call, in the order in which they were added.
struct Draw {
    const Technique* technique = nullptr;
    std::shared_ptr<const Mesh> mesh;  // it stays on the device for as long as someone holds it, so never change it
    Instance instance;
    std::vector<Instance> instances;  // if there are any, they are drawn in place of `instance`
    unsigned shown = kEverywhere;     // only opaque draws cast shadows

    // Views that cannot see it skip it. With none, an opaque draw of one `instance` is bounded by its placed mesh, and
    // any other is never skipped.
    std::optional<Ball> bounds;

    // `ownTexture` in the shaders: this, or the picture of one of the plan's insets, or else plain white.
    std::shared_ptr<const Texture> texture;
    int inset = -1;
};

// A picture for a mirror or a monitor, drawn before the screens. Draws that show an inset are left out of insets.
struct Inset {
    Camera camera;
    PixelSize size;

    double aspect() const { return static_cast<double>(size.width) / size.height; }
};

struct Lamp {
    glm::vec3 position{0}, direction{1, 0, 0};
    glm::vec3 colour{1};  // linear, times its strength: 1 is one work light
    float spread = 0.6F;  // half the cone's angle, rad
};

// Uniform blocks, at binding 4 onward of set 0. There is room for four, of 16 kB each.
enum class Block { light, soil };

// Textures that any shader may read, at binding 8 onward of set 0. One that is not given is plain white.
enum class Slot { ground, clod, sky, weather, marks, yard, markPatterns, grime, photo, nearPhoto, grade };

struct FramePlan {
    Vec3 origin{0};
    double time = 0;              // simulated, s
    std::vector<Camera> screens;  // side by side from the left, of equal width, all with their eye at the origin
    double aspect = 1;            // of each
    double pixel = 0;             // the size of one of their pixels, 1 m from the eye, m
    std::vector<Inset> insets;
    std::vector<SunView> cascades;  // the finest first

    // The ground and the soil are cut away where dot(xyz, position) + w < 0.
    glm::vec4 section{0, 0, 0, 1};

    std::vector<Draw> draws;
    std::vector<Lamp> lamps;  // for the sky's element, which puts the nearest in its block
    std::array<std::vector<std::byte>, 4> blocks;
    std::array<std::shared_ptr<const Texture>, 11> textures;

    template <class Uniforms>
    void set(Block block, const Uniforms& uniforms) {
        const auto bytes = std::as_bytes(std::span(&uniforms, 1));
        blocks.at(static_cast<std::size_t>(block)).assign(bytes.begin(), bytes.end());
    }
    void bind(Slot slot, std::shared_ptr<const Texture> texture) {
        textures.at(static_cast<std::size_t>(slot)) = std::move(texture);
    }

    Instance place(const Pose& pose) const {
        const Quat& q = pose.rotation;
        return {{q.x, q.y, q.z, q.w}, {pose.position - origin, 0}};
    }

    // What the screens and the insets added so far see; and what casts shadows.
    Frustum seen() const;
    Frustum sunlit() const;
};

}  // namespace berm::render
