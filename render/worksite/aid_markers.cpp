#include "render/worksite/aid_markers.hpp"

#include <algorithm>
#include <cmath>

#include "render/common/overlay_colours.hpp"

namespace berm::render {
namespace {

constexpr glm::vec4 kGuide{0.2, 0.85, 1, 0.92}, kDone{0.3, 1, 0.4, 0.95}, kFault{1, 0.22, 0.16, 1};
constexpr glm::vec4 kEdging{0.02, 0.1, 0.16, 0.45};
constexpr double kLabelSize = 1.25;
constexpr double kCurtain = 0.45;  // m

glm::vec4 faded(const glm::vec4& colour, float opacity) {
    return {glm::vec3(colour), opacity};
}

class MarkerArtist {
public:
    MarkerArtist(const Marker& marker, double time, const GroundImage& ground, Drape& drape, Pen& pen)
        : marker_(marker),
          time_(time),
          progress_(std::clamp(marker.progress, 0.0, 1.0)),
          colour_(progress_ >= 1 ? kDone : kGuide),
          ground_(ground),
          drape_(drape),
          pen_(pen) {}

    void ring() const {
        constexpr int kSides = 36;
        const Vec2 at(marker_.at);
        const double radius = marker_.radius, width = std::min(lineWidth(at), 0.3 * radius);
        drape_.arc(at, radius, 0, 2 * kPi, 1.6 * width, kEdging);
        drape_.arc(at, radius, 0, 2 * kPi, width, colour_);
        drape_.arc(at, radius - 1.6 * width, kPi / 2 - 2 * kPi * progress_, kPi / 2, 1.4 * width, kDone);
        for (int k = 0; k < kSides; ++k) {
            drape_.curtain(at + radius * unitAt(2 * kPi * k / kSides), at + radius * unitAt(2 * kPi * (k + 1) / kSides),
                           std::min(kCurtain, radius), faded(colour_, 0.4F));
        }
        if (marker_.heading) {
            const Vec2 along = unitAt(*marker_.heading);
            const double size = std::clamp(0.7 * radius, 0.5, 1.5);
            drape_.strip(at - size * along, at + 0.6 * size * along, 0.26 * size, colour_);
            drape_.chevron(at + size * along, along, size, colour_);
        }
        label(onGround(at, 0.7));
    }

    // The line to the ground, and the ring at its foot, tell how far off it is.
    void target() const {
        constexpr int kSides = 28;
        const Vec3 &at = marker_.at, foot = onGround(Vec2(at), 0);
        const Camera& camera = pen_.camera();
        const double radius = marker_.radius;
        drape_.arc(Vec2(at), radius, 0, 2 * kPi, std::min(0.6 * lineWidth(Vec2(at)), radius), colour_);
        if (glm::dot(at - camera.eye, camera.forward) < radius + 2 * camera.nearest) return;
        if (at.z - radius > foot.z) pen_.line(foot, at - Vec3(0, 0, radius), 0.003, faded(colour_, 0.8F));
        pen_.disc(at, radius, faded(colour_, 0.3F), true);
        const auto rim = [&](double turns) {
            return at + radius * (std::sin(2 * kPi * turns) * camera.right() + std::cos(2 * kPi * turns) * camera.up);
        };
        for (int k = 0; k < kSides; ++k) {
            const bool done = k < progress_ * kSides;
            pen_.line(rim(1.0 * k / kSides), rim((k + 1.0) / kSides), done ? 0.009 : 0.003,
                      done ? kDone : faded(colour_, 1));
        }
        pen_.ball(at, pen_.metres(at, 0.005), colour_);
        label(at + radius * camera.up);
    }

    void area() const {
        const std::vector<Vec2>& points = marker_.points;
        if (points.empty()) return;
        Vec2 middle(0);
        for (std::size_t k = 0; k < points.size(); ++k) {
            const Vec2 &from = points[k], &to = points[(k + 1) % points.size()];
            const double width = lineWidth((from + to) / 2.0);
            const Vec2 over = width / 2 * (to - from) / std::max(glm::distance(from, to), 1e-9);
            drape_.strip(from - over, to + over, width, colour_);
            drape_.curtain(from, to, kCurtain, faded(colour_, 0.3F));
            middle += from / static_cast<double>(points.size());
        }
        label(onGround(middle, 0.7));
    }

    // The arrows march along it, and turn green over the share that is done.
    void path() const {
        constexpr double kSpacing = 1.5, kMostArrows = 400, kMarch = 0.8;  // m; m/s
        const std::vector<Vec2>& points = marker_.points;
        double whole = 0, begun = 0;
        for (std::size_t k = 1; k < points.size(); ++k) whole += glm::distance(points[k - 1], points[k]);
        const double spacing = std::max(kSpacing, whole / kMostArrows);
        double next = spacing * glm::fract(kMarch * time_ / spacing + 0.5);
        for (std::size_t k = 1; k < points.size(); ++k) {
            const Vec2 run = points[k] - points[k - 1];
            const double length = glm::length(run);
            while (next < begun + length) {
                const auto opacity = static_cast<float>(std::min({0.9, 0.2 + next, 0.2 + whole - next}));
                drape_.chevron(points[k - 1] + (next - begun) / length * run, run / length, 0.65,
                               faded(next < progress_ * whole ? kDone : kGuide, opacity));
                next += spacing;
            }
            begun += length;
        }
        if (!points.empty()) label(onGround(points.back(), 0.7));
    }

    void fault() const {
        const Camera& camera = pen_.camera();
        const Vec3& foot = marker_.at;
        if (glm::dot(foot - camera.eye, camera.forward) < 2 * camera.nearest) return;
        const Vec3 up = pen_.metres(foot, 1) * camera.up, head = foot + 0.075 * up;
        pen_.line(foot, head, 0.007, kBorder);
        pen_.line(foot, head, 0.004, kFault);
        pen_.ball(head, pen_.metres(head, 0.019), kFault);
        pen_.line(head + 0.01 * up, head - 0.002 * up, 0.005, glm::vec4(1));
        pen_.disc(head - 0.01 * up, pen_.metres(head, 0.003), glm::vec4(1));
        if (!marker_.label.empty()) pen_.sign(head + 0.02 * up, marker_.label, kFault, kLabelSize);
    }

private:
    Vec3 onGround(const Vec2& at, double above) const {
        return {at, ground_.heightSeen(at, Vec2(pen_.camera().eye)) + above};
    }

    // It widens far off, so as to stay in sight.
    double lineWidth(const Vec2& at) const { return std::max(0.1, pen_.metres(onGround(at, 0), 0.005)); }

    void label(const Vec3& at) const {
        std::string text = marker_.label;
        if (progress_ >= 0.01 && progress_ < 1 && marker_.kind != Marker::Kind::target)
            text += (text.empty() ? "" : "  ") + std::to_string(static_cast<int>(100 * progress_)) + "%";
        if (!text.empty()) pen_.sign(at, text, colour_, kLabelSize);
    }

    const Marker& marker_;
    double time_, progress_;
    glm::vec4 colour_;
    const GroundImage& ground_;
    Drape& drape_;
    Pen& pen_;
};

}  // namespace

void drawMarker(const Marker& marker, double time, const GroundImage& ground, Drape& drape, Pen& pen) {
    const MarkerArtist artist(marker, time, ground, drape, pen);
    switch (marker.kind) {
        case Marker::Kind::ring:
            return artist.ring();
        case Marker::Kind::target:
            return artist.target();
        case Marker::Kind::area:
            return artist.area();
        case Marker::Kind::path:
            return artist.path();
        case Marker::Kind::fault:
            return artist.fault();
    }
}

}  // namespace berm::render
