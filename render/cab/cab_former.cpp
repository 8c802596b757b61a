#include "render/cab/cab_former.hpp"

#include <algorithm>
#include <cmath>

namespace berm::render {
namespace {

// Counter-clockwise from above. The sides keep some length, so that no two points meet.
Path ringOf(const Slice& slice, int steps) {
    const double radius =
        std::min(slice.radius, 0.4 * std::min(slice.size.x, slice.size.y) * (steps > 1 ? 1.23 : 0.75));
    Path ring;
    for (int corner = 0; corner < 4; ++corner) {
        const Vec2 side(corner == 0 || corner == 3 ? 1 : -1, corner < 2 ? 1 : -1);
        for (int k = 0; k <= steps; ++k) {
            const double angle = kPi / 2 * (corner + static_cast<double>(k) / steps);
            const Vec2 point = side * (slice.size / 2.0 - radius) + radius * Vec2(std::cos(angle), std::sin(angle));
            ring.push_back(slice.centre + Vec3(point, 0));
        }
    }
    return ring;
}

// Central differences favour the longer side, which keeps a wide flat face flat.
Vec3 normalAt(const std::vector<Path>& rows, int row, int column, bool ring) {
    const int last = static_cast<int>(rows.size()) - 1, count = static_cast<int>(rows[0].size());
    const auto along = [&](int k) { return rows[row][ring ? (k + count) % count : std::clamp(k, 0, count - 1)]; };
    const Vec3 normal = glm::cross(along(column + 1) - along(column - 1),
                                   rows[std::min(row + 1, last)][column] - rows[std::max(row - 1, 0)][column]);
    return glm::length(normal) > 0 ? glm::normalize(normal) : Vec3(0, 0, 1);
}

}  // namespace

Quat tipped(double angle) {
    return glm::angleAxis(angle, Vec3(0, 1, 0));
}

std::uint32_t Former::add(const Vec3& point, const Vec3& normal, const Coat& coat) const {
    const glm::vec4 surface(glm::pow(glm::vec3(coat.colour), glm::vec3(2.2F)), static_cast<float>(coat.finish));
    return mesh_.add({frame_.toParent(point), frame_.rotation * normal, surface});
}

void Former::skin(const std::vector<Path>& rows, bool ring, bool flipped, const Coat& coat) const {
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    const int count = static_cast<int>(rows[0].size());
    for (int row = 0; row < static_cast<int>(rows.size()); ++row) {
        for (int k = 0; k < count; ++k) {
            add(rows[row][k], (flipped ? -1.0 : 1.0) * normalAt(rows, row, k, ring), coat);
            if (row == 0 || (!ring && k + 1 == count)) continue;
            const std::uint32_t here = first + row * count + k, next = first + row * count + (k + 1) % count;
            if (flipped) {
                mesh_.addQuad(here, next, next - count, here - count);
            } else {
                mesh_.addQuad(here - count, next - count, next, here);
            }
        }
    }
}

void Former::cap(const Path& ring, double way, const Coat& coat) const {
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    for (const Vec3& point : ring) add(point, {0, 0, way}, coat);
    const std::uint32_t turn = way > 0 ? 1 : 0;
    for (std::uint32_t k = 1; k + 1 < ring.size(); ++k)
        mesh_.addTriangle(first, first + k + 1 - turn, first + k + turn);
}

void Former::stack(const std::vector<Slice>& slices, const Coat& coat) const {
    std::vector<Path> rings;
    rings.reserve(slices.size());
    for (const Slice& slice : slices) rings.push_back(ringOf(slice, fine_ ? 4 : 1));
    skin(rings, true, false, coat);
    cap(rings.front(), -1, coat);
    cap(rings.back(), 1, coat);
}

void Former::pad(const Vec3& centre, const Vec3& size, double radius, const Coat& coat) const {
    const double edge = std::min({radius, 0.45 * size.z, 0.3 * size.x, 0.3 * size.y}), top = size.z / 2;
    const auto slice = [&](double z, double inset) {
        return Slice{centre + Vec3(0, 0, z), Vec2(size) - 2 * inset, std::max(radius - inset, 0.3 * radius)};
    };
    if (!fine_) return stack({slice(-top, 0), slice(top - edge, 0), slice(top, 0.7 * edge)}, coat);
    stack({slice(-top, 0), slice(top - edge, 0), slice(top - 0.3 * edge, 0.3 * edge),
           slice(top - 0.02 * edge, 0.85 * edge), slice(top, 1.3 * edge)},
          coat);
}

void Former::box(const Vec3& centre, const Vec3& size, const Coat& coat) const {
    addShape(mesh_, coat.box(size, frame_ * Pose{centre}), fine_ ? Detail::fine : Detail::coarse);
}

void Former::tube(const Path& path, double diameter, const Coat& coat, double bend) const {
    Shape shape = coat.tube(path, diameter, bend);
    shape.pose = frame_;
    addShape(mesh_, shape, fine_ ? Detail::fine : Detail::coarse);
}

void Former::sheet(const std::vector<Path>& rows, const Vec3& facing, const Coat& coat) const {
    skin(rows, false, glm::dot(normalAt(rows, 0, static_cast<int>(rows[0].size()) / 2, false), facing) < 0, coat);
}

}  // namespace berm::render
