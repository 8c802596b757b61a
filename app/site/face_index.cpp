#include "app/site/face_index.hpp"

#include <algorithm>
#include <cmath>

#include "physics/core/plane.hpp"

namespace berm {
namespace {

constexpr std::size_t kBranches = 8;
constexpr double kBeyondCorners = 0.001;  // m
constexpr double kOnTheEdge = 1e-6;       // m; a double at survey coordinates is good to 1e-8

// Puts a 0 bit before each of 16.
std::uint64_t spread(double share) {
    auto bits = static_cast<std::uint64_t>(std::clamp(share, 0.0, 1.0) * 65535);
    bits = (bits | bits << 8U) & 0x00FF00FFU;
    bits = (bits | bits << 4U) & 0x0F0F0F0FU;
    bits = (bits | bits << 2U) & 0x33333333U;
    return (bits | bits << 1U) & 0x55555555U;
}

bool touch(const SiteBox& a, const SiteBox& b) {
    return a.low.x <= b.high.x && a.low.y <= b.high.y && b.low.x <= a.high.x && b.low.y <= a.high.y;
}

SiteBox boxOf(const Tin& tin, std::size_t face) {
    SiteBox box;
    for (const std::uint32_t point : tin.faces[face]) box.add(Vec2(tin.points[point]));
    return box;
}

}  // namespace

FacePlane::FacePlane(const Tin& tin, std::size_t face) {
    const auto& [i, j, k] = tin.faces[face];
    const Vec3 &first = tin.points[i], normal = glm::cross(tin.points[j] - first, tin.points[k] - first);
    corners = {Vec2(first), Vec2(tin.points[j]), Vec2(tin.points[k])};
    if (normal.z < 0) std::swap(corners[1], corners[2]);
    level = first.z;
    lowest = std::min({first.z, tin.points[j].z, tin.points[k].z}) - kBeyondCorners;
    highest = std::max({first.z, tin.points[j].z, tin.points[k].z}) + kBeyondCorners;
    if (normal.z != 0) gradient = -Vec2(normal) / normal.z;
}

SiteBox FacePlane::box() const {
    SiteBox box;
    for (const Vec2& corner : corners) box.add(corner);
    return box;
}

bool FacePlane::holds(const Vec2& point) const {
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec2 along = corners[(k + 1) % 3] - corners[k];
        const double inside = cross(along, point - corners[k]);
        if (inside < 0 && inside * inside > square(kOnTheEdge) * glm::dot(along, along)) return false;
    }
    return true;
}

Vec2 FacePlane::spanAt(double y) const {
    Vec2 span(kInfinity, -kInfinity);
    const auto take = [&](double x) { span = {std::min(span.x, x - kOnTheEdge), std::max(span.y, x + kOnTheEdge)}; };
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec2 &a = corners[k], &b = corners[(k + 1) % 3];
        if (std::abs(a.y - y) <= kOnTheEdge) take(a.x);
        if ((a.y < y) != (b.y < y)) take(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x));
    }
    return span;
}

FaceIndex::FaceIndex(const Tin& tin) {
    SiteBox all;
    for (const Vec3& point : tin.points) all.add(Vec2(point));
    const double side = std::max(all.size().x, all.size().y);

    std::vector<std::uint64_t> keys;  // a face's place on the curve, then its number
    keys.reserve(tin.faces.size());
    for (std::size_t face = 0; face < tin.faces.size(); ++face) {
        const auto& [i, j, k] = tin.faces[face];
        const Vec2 first(tin.points[i]);
        if (!(std::abs(cross(Vec2(tin.points[j]) - first, Vec2(tin.points[k]) - first)) > 1e-10)) continue;
        const Vec2 share = (boxOf(tin, face).middle() - all.low) / side;
        keys.push_back((spread(share.x) | spread(share.y) << 1U) << 32U | face);
    }
    std::sort(keys.begin(), keys.end());

    faces_.reserve(keys.size());
    levels_.emplace_back().reserve(keys.size());
    for (const std::uint64_t key : keys) {
        faces_.push_back(static_cast<std::uint32_t>(key));
        levels_[0].push_back(boxOf(tin, faces_.back()).grown(kOnTheEdge));
    }
    while (levels_.back().size() > kBranches) {
        const std::vector<SiteBox>& below = levels_.back();
        std::vector<SiteBox> above((below.size() + kBranches - 1) / kBranches);
        for (std::size_t k = 0; k < below.size(); ++k) {
            above[k / kBranches].add(below[k].low);
            above[k / kBranches].add(below[k].high);
        }
        levels_.push_back(std::move(above));
    }
}

void FaceIndex::find(const SiteBox& box, std::vector<std::uint32_t>& found) const {
    found.clear();
    collect(levels_.size() - 1, 0, box, found);
}

void FaceIndex::collect(std::size_t level, std::size_t first, const SiteBox& box,
                        std::vector<std::uint32_t>& found) const {
    const std::vector<SiteBox>& boxes = levels_[level];
    for (std::size_t k = first; k < std::min(first + kBranches, boxes.size()); ++k) {
        if (!touch(boxes[k], box)) continue;
        if (level == 0) {
            found.push_back(faces_[k]);
        } else {
            collect(level - 1, k * kBranches, box, found);
        }
    }
}

}  // namespace berm
