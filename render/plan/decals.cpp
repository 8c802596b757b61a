#include "render/plan/decals.hpp"

#include <algorithm>
#include <cmath>

#include "physics/core/hash.hpp"

namespace berm::render {
namespace {

// The nearest surface is found first, so that only it is blended in.
constexpr Technique kGhostDepth{"decal.vert", "decal.frag", Layer::blended, 200, 3, false, true};
constexpr Technique kGhost{"decal.vert", "decal.frag", Layer::blended, 201, 2};
constexpr glm::vec4 kGhostInk{0.4, 0.86, 1, 0.52};

constexpr double kPiece = 0.3;  // m
constexpr double kMostPieces = 200;

int piecesIn(double length) {
    return static_cast<int>(std::clamp(std::ceil(length / kPiece), 1.0, kMostPieces));
}

}  // namespace

std::uint32_t Drape::add(const Vec2& at, const glm::vec4& colour, double above) {
    return mesh_.add({.position = Vec3(at, heightAt(at) + above) - origin_, .surface = colour});
}

void Drape::strip(const Vec2& from, const Vec2& to, double width, const glm::vec4& colour) {
    const double length = glm::distance(from, to);
    if (!(length > 0)) return;
    const Vec2 left = width / (2 * length) * Vec2(from.y - to.y, to.x - from.x);
    const int pieces = piecesIn(length);
    for (int k = 0; k <= pieces; ++k) {
        const Vec2 at = glm::mix(from, to, static_cast<double>(k) / pieces);
        // Along the lip of a trench it stays on top, and does not hang down the wall.
        const double climb = heightAt(at + left) - heightAt(at - left);
        const double lift = std::abs(climb) > width ? climb : 0;
        const std::uint32_t right = add(at - left, colour, std::max(lift, 0.0));
        add(at + left, colour, std::max(-lift, 0.0));
        if (k > 0) mesh_.addQuad(right - 2, right, right + 1, right - 1);
    }
}

void Drape::arc(const Vec2& centre, double radius, double from, double to, double width, const glm::vec4& colour) {
    if (!(to > from)) return;
    const int pieces = piecesIn((to - from) * std::max(radius, 2.0));
    for (int k = 0; k <= pieces; ++k) {
        const Vec2 out = unitAt(std::lerp(from, to, static_cast<double>(k) / pieces));
        const std::uint32_t outer = add(centre + (radius + width / 2) * out, colour);
        add(centre + (radius - width / 2) * out, colour);
        if (k > 0) mesh_.addQuad(outer - 2, outer, outer + 1, outer - 1);
    }
}

void Drape::curtain(const Vec2& from, const Vec2& to, double height, const glm::vec4& colour) {
    const int pieces = piecesIn(glm::distance(from, to));
    for (int k = 0; k <= pieces; ++k) {
        const Vec2 at = glm::mix(from, to, static_cast<double>(k) / pieces);
        const std::uint32_t foot = add(at, colour);
        add(at, {glm::vec3(colour), 0}, height);
        if (k > 0) mesh_.addQuad(foot - 2, foot, foot + 1, foot - 1);
    }
}

void Drape::chevron(const Vec2& tip, const Vec2& along, double size, const glm::vec4& colour) {
    const Vec2 ahead = size * along, left(-ahead.y, ahead.x);
    const std::uint32_t point = add(tip, colour), notch = add(tip - 0.4 * ahead, colour);
    for (const double side : {-0.55, 0.55}) {
        const std::uint32_t wing = add(tip - 0.55 * ahead + side * left, colour);
        mesh_.addQuad(point, wing, add(tip - 0.95 * ahead + side * left, colour), notch);
    }
}

void Drape::blot(const Vec2& centre, double radius, const glm::vec4& colour) {
    constexpr std::uint32_t kSpokes = 20;
    const std::uint32_t middle = add(centre, colour);
    for (std::uint32_t k = 0; k < kSpokes; ++k) {
        const double angle = 2 * kPi * k / kSpokes;
        const Vec2 out = radius * (0.8 + 0.15 * std::sin(3 * angle) + 0.2 * scatter(k)) * unitAt(angle);
        add(centre + 0.85 * out, colour);
        add(centre + 1.1 * out, {glm::vec3(colour), 0});
        const std::uint32_t here = middle + 1 + 2 * k, next = middle + 1 + 2 * ((k + 1) % kSpokes);
        mesh_.addTriangle(middle, here, next);
        mesh_.addQuad(here, here + 1, next + 1, next);
    }
}

std::shared_ptr<const Mesh> Drape::finish() {
    return mesh_.indices.empty() ? nullptr : std::make_shared<const Mesh>(std::move(mesh_));
}

void addDecal(FramePlan& plan, const Technique& technique, const std::shared_ptr<const Mesh>& mesh, const Vec3& origin,
              double proud, const glm::vec4& tint) {
    if (!mesh) return;
    Instance instance = plan.place({origin});
    instance.a = tint;
    instance.b.x = static_cast<float>(proud);
    plan.draws.push_back({.technique = &technique,
                          .mesh = mesh,
                          .instance = instance,
                          .shown = &technique == &kPaint ? kSeen : kOnScreens});
}

void addPenned(FramePlan& plan, const Technique& technique, Mesh mesh) {
    if (mesh.indices.empty()) return;
    plan.draws.push_back(
        {.technique = &technique, .mesh = std::make_shared<const Mesh>(std::move(mesh)), .shown = kOnScreens});
}

void makeGhostly(FramePlan& plan, std::size_t first) {
    std::vector<Draw> own(plan.draws.begin() + static_cast<std::ptrdiff_t>(first), plan.draws.end());
    plan.draws.resize(first);
    // It lies a little behind a real machine that is in the same place, which then shows as it is.
    const auto fade = [](Instance& instance) {
        instance.a = kGhostInk;
        instance.b.x = -0.004F;
    };
    for (Draw& draw : own) {
        if ((draw.shown & kOnScreens) == 0) continue;
        draw.shown = kOnScreens;
        draw.texture = nullptr;
        fade(draw.instance);
        std::for_each(draw.instances.begin(), draw.instances.end(), fade);
        for (const Technique* technique : {&kGhostDepth, &kGhost}) plan.draws.emplace_back(draw).technique = technique;
    }
}

std::shared_ptr<const Mesh> meshOf(std::span<const Shape> shapes, Detail detail) {
    auto mesh = std::make_shared<Mesh>();
    for (const Shape& shape : shapes) addShape(*mesh, shape, detail);
    return mesh;
}

bool touches(std::span<const SampleRange> changed, const Vec2& low, const Vec2& high, double cell) {
    return std::any_of(changed.begin(), changed.end(), [&](const SampleRange& range) {
        return glm::all(glm::lessThanEqual(Vec2(range.low - 1) * cell, high)) &&
               glm::all(glm::lessThanEqual(low, Vec2(range.high + 1) * cell));
    });
}

}  // namespace berm::render
