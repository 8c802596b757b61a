#include "render/director/widening.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/worksite/aids.hpp"

namespace berm::render {
namespace {

constexpr double kLag = 0.9;    // s
constexpr double kNearby = 16;  // from the subject, m
constexpr double kLabel = 1.5;  // the room for one, above a marker, m

void addPlaces(const Marker& marker, const Vec3& subject, std::vector<Vec3>& places) {
    const auto add = [&](const Vec3& place) {
        if (glm::distance(Vec2(place), Vec2(subject)) < kNearby) places.push_back(place);
    };
    if (marker.kind == Marker::Kind::area) {
        for (const Vec2& corner : marker.points) add({corner, marker.at.z});
    } else if (marker.kind == Marker::Kind::ring || marker.kind == Marker::Kind::target) {
        for (const Vec3& way : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(-1, 0, 0), Vec3(0, -1, 0)})
            add(marker.at + marker.radius * way);
        add(marker.at + Vec3(0, 0, kLabel));
    }
}

}  // namespace

Orbit Widening::apply(Orbit orbit, const Aids* aids, std::span<const OverheadLine> lines, double zoom, double time) {
    std::vector<Vec3> places;
    if (aids != nullptr) {
        for (const Marker& marker : aids->markers) addPlaces(marker, orbit.subject, places);
    }
    for (const OverheadLine& line : lines) {
        const Vec2 span(line.to - line.from);
        const double share = glm::dot(Vec2(orbit.subject - line.from), span) / glm::dot(span, span);
        const Vec3 nearest = line.wire(0, std::clamp(share, 0.0, 1.0));
        if (glm::distance(Vec2(nearest), Vec2(orbit.subject)) < kNearby / 2) places.push_back(nearest);
    }
    Orbit wanted = orbit;
    if (!places.empty()) {
        // The middle of the picture stands for the machine.
        const Pose frame{orbit.subject, turn(orbit.bearing, orbit.pitch)};
        const double half = 0.86 * orbit.distance * std::tan(orbit.fieldOfView / 2);
        for (const double side : {-half, half}) places.push_back(frame.toParent({0, 1.3 * side, side}));
        wanted = fitted(orbit, places);
    }
    const double elapsed = std::abs(time - std::exchange(time_, time)), share = 1 - std::exp(-elapsed / kLag);
    shift_ = glm::mix(shift_, wanted.subject - orbit.subject, share);
    scale_ = std::lerp(scale_, wanted.distance / orbit.distance, share);
    const double weight = std::min(1 / square(zoom), 1.0);
    orbit.subject += weight * shift_;
    orbit.distance *= std::lerp(1.0, scale_, weight);
    return orbit;
}

}  // namespace berm::render
