// Flat figures that follow the ground, and solids that are seen through. See shaders/decal.vert.
#pragma once

#include <span>

#include "render/plan/frame_plan.hpp"
#include "render/plan/ground_image.hpp"

namespace berm::render {

inline constexpr Technique kPaint{"decal.vert", "decal.frag", Layer::blended, -20, 0, true};
inline constexpr Technique kAid{"decal.vert", "decal.frag", Layer::blended, -10, 1, true};
inline constexpr Technique kAidThrough{"decal.vert", "decal.frag", Layer::overlay, -10, 1, true};
inline constexpr Technique kSolidThrough{"decal.vert", "decal.frag", Layer::overlay, -20, 2};

// For a Pen's figures: hidden by what is in front of them, or over everything.
inline constexpr Technique kPenInScene{"overlay.vert", "overlay.frag", Layer::blended, 5, 0, true};
inline constexpr Technique kPenOver{"overlay.vert", "overlay.frag", Layer::overlay, 0, 0, true};

// Builds one mesh about `origin`. Widths are in metres.
class Drape {
public:
    Drape(const GroundImage& ground, const Vec3& origin) : ground_(ground), origin_(origin) {}

    // A level strip, which is cut into pieces that follow the ground.
    void strip(const Vec2& from, const Vec2& to, double width, const glm::vec4& colour);

    // Along a circle, anticlockwise from one angle to another.
    void arc(const Vec2& centre, double radius, double from, double to, double width, const glm::vec4& colour);

    // An upright sheet that fades toward its top, and so shows from a low eye.
    void curtain(const Vec2& from, const Vec2& to, double height, const glm::vec4& colour);

    // An arrow's head. `along` is a unit vector.
    void chevron(const Vec2& tip, const Vec2& along, double size, const glm::vec4& colour);

    // A stain with a ragged edge.
    void blot(const Vec2& centre, double radius, const glm::vec4& colour);

    // Null if it is empty.
    std::shared_ptr<const Mesh> finish();

private:
    double heightAt(const Vec2& at) const { return ground_.heightSeen(at, Vec2(origin_)); }
    std::uint32_t add(const Vec2& at, const glm::vec4& colour, double above = 0);

    const GroundImage& ground_;
    Vec3 origin_;
    Mesh mesh_;
};

// `proud` is how far the drawn ground may stand above it and not hide it, m. The mesh may be null.
void addDecal(FramePlan& plan, const Technique& technique, const std::shared_ptr<const Mesh>& mesh, const Vec3& origin,
              double proud, const glm::vec4& tint = glm::vec4(1));

// A Pen's mesh, which may be empty.
void addPenned(FramePlan& plan, const Technique& technique, Mesh mesh);

// Turns the plan's draws, from this one on, into those of a ghost.
void makeGhostly(FramePlan& plan, std::size_t first);

std::shared_ptr<const Mesh> meshOf(std::span<const Shape> shapes, Detail detail);

// Whether any of the ranges comes within a cell of a rectangle.
bool touches(std::span<const SampleRange> changed, const Vec2& low, const Vec2& high, double cell);

inline Vec2 unitAt(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

// An opaque linear colour, from sRGB.
inline glm::vec4 linearInk(const Vec3& colour) {
    return {glm::pow(colour, Vec3(2.2)), 1};
}

}  // namespace berm::render
