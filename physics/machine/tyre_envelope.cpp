#include "physics/machine/tyre_envelope.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace berm {
namespace {

constexpr std::array<double, 3> kAcross{-1.0 / 3, 0, 1.0 / 3};  // of the width
constexpr int kSpans = 20;                                      // in a diameter

// Where one slice of the tyre overlaps the ground, in the slice's plane: x is level and ahead, y is up.
struct Overlap {
    double area = 0;  // m^2
    Vec2 push{0};     // the rate at which the area falls as the tyre moves, m
    double length = 0;
    double aside = 0, friction = 0, cohesion = 0, modulus = 0;  // each summed over that length

    // Adds the straight piece of ground from a to b, both from the tyre's centre. Few pieces touch the tyre, so only
    // those call `sample` for their soil and their lean.
    template <class Sample>
    void add(const Vec2& a, const Vec2& b, double radius, const Sample& sample) {
        const Vec2 run = b - a;
        const double span = glm::dot(run, run), middle = -glm::dot(a, run) / span;
        const double inside = square(middle) + (square(radius) - glm::dot(a, a)) / span;
        if (!(inside > 0)) return;
        const double from = std::max(middle - std::sqrt(inside), 0.0), to = std::min(middle + std::sqrt(inside), 1.0);
        if (from >= to) return;
        const auto [soil, lean] = sample();

        // The sector that the piece subtends, less its triangle.
        const Vec2 p = a + from * run, q = a + to * run;
        const double cross = p.x * q.y - p.y * q.x, part = (to - from) * std::sqrt(span);
        area += (square(radius) * std::atan2(cross, glm::dot(p, q)) - cross) / 2;
        push += Vec2(p.y - q.y, q.x - p.x);
        length += part;
        aside += part * lean;
        friction += part * soil.friction;
        cohesion += part * soil.cohesion;
        modulus += part * soil.modulus;
    }

    // Of the circle's segment with this area: A = 4/3 d sqrt(2 R d - 0.6 d^2) is within 1 % up to a half circle.
    double depth(double radius) const {
        if (area < 0) return radius;  // the ground passes above the centre
        const double shallow = std::cbrt(square(0.75 * area) / (2 * radius));
        return shallow / std::cbrt(1 - 0.3 * std::min(shallow / radius, 1.0));
    }
};

}  // namespace

Envelope envelop(const Tyre& tyre, const Vec3& centre, const Vec3& axle, const Ground& ground) {
    const Vec3 ahead = glm::normalize(glm::cross(axle, Vec3(0, 0, 1))), up = glm::cross(ahead, axle);

    // The samples stay where they are on the ground as the tyre rolls over them.
    const double spacing = 2 * tyre.radius / kSpans;
    const double first = -tyre.radius - spacing / 2 - std::remainder(glm::dot(centre, ahead), spacing);
    Envelope sum{.ground = {.normal = Vec3(0)}};
    for (const double across : kAcross) {
        const Vec2 under(centre + across * tyre.width * axle - tyre.radius * up);
        Overlap overlap;
        Vec2 last(0);
        const auto placeOf = [&](int k) { return under + (first + k * spacing) * Vec2(ahead); };
        double lastLean = 0;
        int leanKnownAt = -1;
        for (int k = 0; k <= kSpans + 1; ++k) {
            const Vec2 at = placeOf(k);
            const Vec2 point(first + k * spacing, glm::dot(Vec3(at, ground.height(at)) - centre, up));
            const auto sample = [&] {
                const GroundSample soil = ground.at(at);
                const double before =
                    leanKnownAt == k - 1 ? lastLean : glm::dot(ground.at(placeOf(k - 1)).normal, axle);
                lastLean = glm::dot(soil.normal, axle);
                leanKnownAt = k;
                return std::pair(soil, (lastLean + before) / 2);
            };
            if (k > 0) overlap.add(last, point, tyre.radius, sample);
            last = point;
        }
        if (overlap.length < 1e-6) continue;

        // Each slice is a spring of its own.
        const double depth = overlap.depth(tyre.radius) / kAcross.size(), weight = depth / overlap.length;
        const double lean = overlap.aside / overlap.length;
        const Vec2 push = glm::normalize(overlap.push) * std::sqrt(std::max(0.0, 1 - square(lean)));
        sum.depth += depth;
        sum.offset += depth * across * tyre.width;
        sum.ground.normal += depth * (push.x * ahead + push.y * up + lean * axle);
        sum.ground.friction += weight * overlap.friction;
        sum.ground.cohesion += weight * overlap.cohesion;
        sum.ground.modulus += weight * overlap.modulus;
    }
    if (!(sum.depth > 1e-9)) return {};
    sum.ground.normal = glm::normalize(sum.ground.normal);
    for (double* mean : {&sum.offset, &sum.ground.friction, &sum.ground.cohesion, &sum.ground.modulus})
        *mean /= sum.depth;
    return sum;
}

}  // namespace berm
