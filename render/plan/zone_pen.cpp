#include "render/plan/zone_pen.hpp"

#include <algorithm>
#include <cmath>

#include "render/common/overlay_colours.hpp"
#include "render/plan/zone_lettering.hpp"

namespace berm::render {
namespace {

constexpr double kLetterHeight = 0.0175, kLeastLetterPixels = 8;
constexpr glm::vec4 kPlate{0.06, 0.07, 0.09, 0.82};

}  // namespace

double Pen::metres(const Vec3& at, double width) const {
    return 2 * width * camera_.halfHeight * std::max(depth(at), camera_.nearest);
}

Vec3 Pen::sideways(const Vec3& from, const Vec3& to) const {
    const Vec3 side = glm::cross(to - from, from - camera_.eye);
    return glm::length(side) > 0 ? glm::normalize(side) : camera_.up;
}

void Pen::polygon(std::initializer_list<Vec3> corners, const glm::vec4& colour) {
    const auto first = static_cast<std::uint32_t>(figures_.vertices.size());
    for (const Vec3& corner : corners) figures_.add({.position = corner - camera_.eye, .surface = colour});
    for (std::uint32_t k = 2; k < corners.size(); ++k) figures_.addTriangle(first, first + k - 1, first + k);
}

// The quad reaches a pixel beyond the stroke, for its soft edge.
void Pen::stroke(Mesh& mesh, const Vec3& from, const Vec3& to, double width, const glm::vec4& colour) const {
    const double length = glm::distance(from, to), radius = std::max(width, pixel_) / 2, reach = 1 + pixel_ / radius;
    if (length <= 0) return;
    const Vec3 along = (to - from) / length, side = sideways(from, to);
    const double half = length / 2 / metres((from + to) / 2.0, radius);
    const auto corner = [&](double across, double end) {
        const Vec3& at = end < 0 ? from : to;
        return mesh.add({.position = at - camera_.eye + (across * side + end * along) * reach * metres(at, radius),
                         .surface = colour,
                         .cover = {across * reach, end * (half + reach), half, 0}});
    };
    const std::array corners{corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)};
    mesh.addQuad(corners[0], corners[1], corners[2], corners[3]);
}

void Pen::line(const Vec3& from, const Vec3& to, double width, const glm::vec4& colour) {
    stroke(figures_, from, to, width, colour);
}

void Pen::arrow(const Vec3& from, const Vec3& span, double width, const glm::vec4& colour) {
    constexpr double kRim = 0.0035;
    const double length = glm::length(span);
    if (length < metres(from, 2 * kRim)) return;
    const Vec3 tip = from + span;
    const double head = std::min(metres(tip, 4 * width), length / 2);
    const Vec3 neck = tip - span * (head / length), barb = sideways(from, tip) * 0.4 * head;
    const double shaft = width * head / metres(tip, 4 * width);
    for (const double rim : {kRim, 0.0}) {
        const glm::vec4& ink = rim > 0 ? kBorder : colour;
        line(from, neck, shaft + rim, ink);
        line(neck - barb, tip, pixel_ + rim, ink);
        line(neck + barb, tip, pixel_ + rim, ink);
        line(neck - barb, neck + barb, pixel_ + rim, ink);
    }
    polygon({neck - barb, tip, neck + barb}, colour);
}

void Pen::disc(const Vec3& centre, double radius, const glm::vec4& colour, bool shaded) {
    const double reach = 1 + metres(centre, pixel_) / radius;
    const auto corner = [&](double up, double right) {
        return figures_.add(
            {.position = centre - camera_.eye + (up * camera_.up + right * camera_.right()) * reach * radius,
             .surface = colour,
             .cover = {up * reach, right * reach, 0, shaded ? 1 : 0}});
    };
    const std::array corners{corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)};
    figures_.addQuad(corners[0], corners[1], corners[2], corners[3]);
}

void Pen::ball(const Vec3& centre, double radius, const glm::vec4& colour) {
    disc(centre, radius + metres(centre, 1.2 * pixel_), kBorder);
    disc(centre, radius, colour, true);
}

void Pen::label(const Vec3& at, std::string_view text, const glm::vec4& colour, double side) {
    write(at, text, colour, {side, 0}, 1);
}

void Pen::sign(const Vec3& at, std::string_view text, const glm::vec4& colour, double size) {
    write(at, text, colour, {0, 1}, size);
}

void Pen::write(const Vec3& at, std::string_view text, const glm::vec4& colour, const Vec2& side, double size) {
    if (depth(at) < 2 * camera_.nearest) return;
    const Lettering lettering = letter(text);
    const double height = std::max(size * kLetterHeight, kLeastLetterPixels * pixel_), unit = metres(at, 1);
    const Vec2 halfSize = Vec2(lettering.width / 2 + 0.6, 0.9) * height, shift = side * (halfSize + 0.5 * height);
    const Vec3 offset = at - camera_.eye;
    const Plate plate{Vec2(glm::dot(offset, camera_.right()), glm::dot(offset, camera_.up)) / unit + shift, halfSize};
    const auto overlaps = [&](const Plate& other) {
        return glm::all(glm::lessThan(glm::abs(other.centre - plate.centre), other.halfSize + plate.halfSize));
    };
    if (std::any_of(plates_.begin(), plates_.end(), overlaps)) return;
    plates_.push_back(plate);

    const auto placed = [&](const Vec2& point) {
        const Vec2 share = shift + (point - Vec2(lettering.width / 2, 0.5)) * height;
        return at + unit * (share.x * camera_.right() + share.y * camera_.up);
    };
    stroke(labels_, placed({0.25, 0.5}), placed({lettering.width - 0.25, 0.5}), 2 * halfSize.y, kPlate);
    const glm::vec4 ink(glm::mix(glm::vec3(colour), glm::vec3(1), 0.45F), 1);
    for (const auto& [from, to] : lettering.strokes) stroke(labels_, placed(from), placed(to), 0.14 * height, ink);
}

Mesh Pen::finish() {
    const auto first = static_cast<std::uint32_t>(figures_.vertices.size());
    figures_.vertices.insert(figures_.vertices.end(), labels_.vertices.begin(), labels_.vertices.end());
    for (const std::uint32_t index : labels_.indices) figures_.indices.push_back(first + index);
    return std::move(figures_);
}

}  // namespace berm::render
