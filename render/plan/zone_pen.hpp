// Draws the flat figures that diagrams are made of, facing the eye.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "render/common/camera.hpp"
#include "render/plan/mesh.hpp"

namespace berm::render {

// Widths are shares of the picture's height. A vertex has its colour in `surface`, and in `cover` its place in a
// stroke, as shaders/overlay.frag reads it.
class Pen {
public:
    // `pixels` is the picture's height.
    Pen(const Camera& camera, int pixels) : camera_(camera), pixel_(1.0 / pixels) {}

    void polygon(std::initializer_list<Vec3> corners, const glm::vec4& colour);
    void line(const Vec3& from, const Vec3& to, double width, const glm::vec4& colour);
    void arrow(const Vec3& from, const Vec3& span, double width, const glm::vec4& colour);
    void disc(const Vec3& centre, double radius, const glm::vec4& colour, bool shaded = false);  // m
    void ball(const Vec3& centre, double radius, const glm::vec4& colour);                       // m, with a dark rim

    // A figure and its unit, on a plate beside a point: to the right of it at a `side` of 1, and to the left at -1. It
    // is left out if it would cover an earlier one. See zone_lettering.hpp for the letters that there are.
    void label(const Vec3& at, std::string_view text, const glm::vec4& colour, double side = 1);

    // Words on a plate just above a point, `size` times as large as a label's, and left out as a label is.
    void sign(const Vec3& at, std::string_view text, const glm::vec4& colour, double size);

    double metres(const Vec3& at, double width) const;
    const Camera& camera() const { return camera_; }

    // Triangles relative to the eye, to be blended in order. Labels come last.
    Mesh finish();

private:
    struct Plate {
        Vec2 centre, halfSize;  // in heights of the picture
    };

    // `side` is where the plate lies from the point: -1 to 1, right and up.
    void write(const Vec3& at, std::string_view text, const glm::vec4& colour, const Vec2& side, double size);
    void stroke(Mesh& mesh, const Vec3& from, const Vec3& to, double width, const glm::vec4& colour) const;
    Vec3 sideways(const Vec3& from, const Vec3& to) const;
    double depth(const Vec3& at) const { return glm::dot(at - camera_.eye, camera_.forward); }

    Camera camera_;
    double pixel_;
    Mesh figures_, labels_;
    std::vector<Plate> plates_;
};

}  // namespace berm::render
