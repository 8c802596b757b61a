#include "app/sheet/range_drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "app/sheet/posing.hpp"
#include "app/sheet/statics.hpp"
#include "physics/core/plane.hpp"
#include "physics/machine/machine.hpp"

namespace berm {
namespace {

constexpr double kPlotSize = 820, kMargin = 56, kTableWidth = 300;  // pixels
constexpr Vec3 kSteel(0.25, 0.25, 0.27);

// A filled polygon in side view, m.
struct Patch {
    std::vector<Vec2> corners;
    Vec3 colour{0};
    double depth = 0;  // its near side's y: the machine is seen from its right
};

// The shape's section in its own x and z.
std::vector<Vec2> sectionOf(const Shape& shape) {
    if (shape.kind == Shape::Kind::prism) return shape.outline;
    const Vec2 half(shape.size.x / 2, shape.size.z / 2);
    if (shape.kind == Shape::Kind::box) return {-half, {half.x, -half.y}, half, {-half.x, half.y}};
    std::vector<Vec2> circle(24);
    for (int k = 0; k < 24; ++k) circle[k] = half.x * Vec2(std::cos(k * kPi / 12), std::sin(k * kPi / 12));
    return circle;
}

Patch sideView(const Shape& shape, const Pose& frame) {
    const Pose pose = frame * shape.pose;
    const bool faceOn = std::abs((pose.rotation * Vec3(0, 1, 0)).y) > 0.99;
    Patch patch{.colour = shape.colour, .depth = kInfinity};
    for (const double side : {-0.5, 0.5}) {
        for (const Vec2& corner : sectionOf(shape)) {
            const Vec3 point = pose.toParent({corner.x, side * shape.size.y, corner.y});
            patch.depth = std::min(patch.depth, point.y);
            if (!faceOn || side < 0) patch.corners.emplace_back(point.x, point.z);
        }
    }
    if (!faceOn) patch.corners = planeHull(patch.corners);
    return patch;
}

// With the parts in these poses, of which there may be one only for each body. Farthest first.
std::vector<Patch> sideView(const MachineModel& model, std::span<const Pose> poses) {
    std::vector<Patch> patches;
    for (std::size_t k = 0; k < poses.size(); ++k) {
        for (const Shape& shape : model.parts[k].shapes) patches.push_back(sideView(shape, poses[k]));
    }
    for (const MountedTool& tool : model.tools) {
        Shape side{.kind = Shape::Kind::prism, .size = {0, tool.shape.width, 0}, .colour = kSteel};
        for (const Vec2& corner : tool.shape.profile) side.outline.emplace_back(-corner.x, corner.y);
        patches.push_back(sideView(side, poses[tool.body] * tool.frame));
    }
    if (const auto& bed = model.bed) {
        const Vec3& size = bed->shape.size;
        patches.push_back(sideView({.pose = {size * Vec3(0.5, 0, 0.5)}, .size = size, .colour = kSteel},
                                   poses[bed->body] * bed->frame));
    }
    std::stable_sort(patches.begin(), patches.end(), [](const Patch& a, const Patch& b) { return a.depth > b.depth; });
    return patches;
}

std::vector<Patch> asItStarts(const MachineModel& model) {
    constexpr double kMiddle = 1000;
    class Level : public Ground {
        GroundSample at(const Vec2& /*point*/) const override { return {.friction = 1, .modulus = 1e8}; }
        Vec2 extent() const override { return Vec2(2 * kMiddle); }
    };
    std::vector<Body> bodies;
    const MachineState state = placeMachine(model, 0, Vec2(kMiddle), 0, Level(), bodies);
    MachineReading reading;
    readMachine(model, state, bodies, reading);
    for (Pose& pose : reading.parts) pose.position -= Vec3(kMiddle, kMiddle, 0);
    return sideView(model, reading.parts);
}

// With the tool's edge, or else the front of the bed, as far as it goes this way.
std::vector<Patch> stretched(const MachineModel& model, const Vec3& way) {
    Mount tip;
    if (model.bed) tip = {model.bed->body, model.bed->frame.toParent({model.bed->shape.size.x, 0, 0})};
    if (!model.tools.empty()) tip = {model.tools[0].body, model.tools[0].frame.position};
    Posing posing(model);
    for (int round = 0; round < 4; ++round) {
        for (const int cylinder : cylindersThatTurn(model, tip.body)) {
            posing.strokeToMost(cylinder, [&] { return glm::dot(posing.linkage.point(tip), way); });
        }
    }
    std::vector<Pose> poses(model.bodies.size());
    for (int body = 0; body < std::ssize(poses); ++body) poses[body] = posing.linkage.frame(body);
    return sideView(model, poses);
}

std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (c == '&' || c == '<' || c == '>') {
            result += fmt::format("&#{};", static_cast<int>(c));
        } else {
            result += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
        }
    }
    return result;
}

class Drawing {
public:
    Drawing(const Vec2& low, const Vec2& high)
        : low_(glm::floor(low - 0.2)),
          high_(glm::ceil(high + 0.2)),
          scale_(kPlotSize / std::max(high_.x - low_.x, high_.y - low_.y)) {}

    void polygon(std::span<const Vec2> corners, std::string_view style) {
        body_ += "<polygon points=\"";
        for (const Vec2& corner : corners) body_ += fmt::format("{:.1f},{:.1f} ", place(corner).x, place(corner).y);
        body_ += fmt::format("\" {}/>\n", style);
    }

    void patches(std::span<const Patch> patches, double paleness) {
        const auto hex = [&](const Vec3& colour) {
            const glm::ivec3 bytes(255.0 * glm::mix(colour, Vec3(1), paleness));
            return fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
        };
        for (const Patch& patch : patches) {
            polygon(patch.corners, fmt::format(R"(fill="{}" stroke="{}" stroke-width="0.6")", hex(patch.colour),
                                               hex(0.6 * patch.colour)));
        }
    }

    void text(const Vec2& pixel, std::string_view words, std::string_view anchor, int size = 13) {
        body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" font-size="{}">{}</text>)"
                             "\n",
                             pixel.x, pixel.y, anchor, size, escaped(words));
    }

    void ground() {
        polygon(std::array{low_, Vec2(high_.x, low_.y), Vec2(high_.x, 0), Vec2(low_.x, 0)}, R"(fill="#efe6d8")");
    }

    void grid() {
        const auto line = [&](const Vec2& from, const Vec2& to, bool axis) {
            polygon(std::array{from, to}, fmt::format(R"(stroke="{}" stroke-width="0.7")", axis ? "#444" : "#ccc"));
        };
        const auto spacing = static_cast<int>(std::ceil(30 / scale_));
        for (auto x = static_cast<int>(low_.x); x <= high_.x; ++x) {
            if (x % spacing != 0) continue;
            line({x, low_.y}, {x, high_.y}, x == 0);
            text(place({x, low_.y}) + Vec2(0, 20), fmt::format("{}", x), "middle");
        }
        for (auto z = static_cast<int>(low_.y); z <= high_.y; ++z) {
            if (z % spacing != 0) continue;
            line({low_.x, z}, {high_.x, z}, z == 0);
            text(place({low_.x, z}) + Vec2(-8, 4), fmt::format("{}", z), "end");
        }
        text(place({high_.x, low_.y}) + Vec2(0, 40), "metres", "end");
    }

    std::string finish(const std::string& title, const std::vector<Figure>& figures) {
        text({kMargin, kMargin - 20}, title, "start", 20);
        Vec2 pen = place(high_) + Vec2(24, 14);
        for (const Figure& figure : figures) {
            text(pen, figure.label, "start");
            text(pen + Vec2(kTableWidth - 24, 0), fmt::format("{:.{}f} {}", figure.value, figure.decimals, figure.unit),
                 "end");
            pen.y += 24;
        }
        const Vec2 size(pen.x + kTableWidth, std::max(pen.y, place(low_).y) + kMargin);
        return fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" )"
            R"(font-family="sans-serif"><rect width="{0:.0f}" height="{1:.0f}" fill="white"/>)"
            "\n{2}</svg>\n",
            size.x, size.y, body_);
    }

private:
    Vec2 place(const Vec2& point) const { return kMargin + scale_ * Vec2(point.x - low_.x, high_.y - point.y); }

    Vec2 low_, high_;  // m
    double scale_;     // pixels in a metre
    std::string body_;
};

}  // namespace

std::string drawWorkingRange(const MachineModel& model) {
    const std::vector<Vec2> range = workingRange(model);
    const std::array views{stretched(model, {0, 0, 1}), stretched(model, {0, 0, -1}), asItStarts(model)};
    Vec2 low(0), high(0);
    const auto cover = [&](const std::vector<Vec2>& points) {
        for (const Vec2& point : points) {
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
    };
    cover(range);
    for (const std::vector<Patch>& view : views) {
        for (const Patch& patch : view) cover(patch.corners);
    }

    Drawing drawing(low, high);
    drawing.ground();
    if (!range.empty()) drawing.polygon(range, R"(fill="#dcebf7")");
    drawing.grid();
    for (const std::vector<Patch>& view : views) drawing.patches(view, &view == &views.back() ? 0 : 0.6);
    if (!range.empty()) drawing.polygon(range, R"(id="range" fill="none" stroke="#1f6fb2" stroke-width="2")");
    return drawing.finish(model.name, rangeFigures(model));
}

}  // namespace berm
