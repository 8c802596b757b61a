#include "app/scenario/design_surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/core/plane.hpp"

namespace berm {
namespace {

constexpr double kStraight = 1e-9;  // m^2: see planeHull()

using Polygon = std::vector<Vec2>;

constexpr int kMostAcross = 200;  // samples of a coarse copy

Polygon clipped(Polygon polygon, const SiteBox& box) {
    for (int side = 0; side < 4; ++side) {
        const int axis = side % 2;
        const auto inside = [&](const Vec2& at) {
            return side < 2 ? at[axis] - box.low[axis] : box.high[axis] - at[axis];
        };
        Polygon kept;
        for (std::size_t k = 0; k < polygon.size(); ++k) {
            const Vec2 &from = polygon[k], &to = polygon[(k + 1) % polygon.size()];
            const double a = inside(from), b = inside(to);
            if (a >= 0) kept.push_back(from);
            if (a * b < 0) kept.push_back(from + (to - from) * (a / (a - b)));
        }
        polygon = std::move(kept);
    }
    return polygon;
}

// One of its sides lies along an edge of the hull.
Polygon rectangleRound(const Polygon& hull) {
    constexpr std::size_t kMostTried = 500;
    Polygon best;
    double least = kInfinity;
    for (std::size_t k = 0; k < hull.size(); k += hull.size() / kMostTried + 1) {
        const Vec2 along = glm::normalize(hull[(k + 1) % hull.size()] - hull[k]), left(-along.y, along.x);
        SiteBox own;
        for (const Vec2& corner : hull) own.add({glm::dot(corner - hull[k], along), glm::dot(corner - hull[k], left)});
        if (own.size().x * own.size().y >= least - 1e-6) continue;
        least = own.size().x * own.size().y;
        const auto at = [&](double x, double y) { return hull[k] + x * along + y * left; };
        best = {at(own.low.x, own.low.y), at(own.high.x, own.low.y), at(own.high.x, own.high.y),
                at(own.low.x, own.high.y)};
    }
    return best;
}

Lattice latticeOver(const SiteBox& box, double finest) {
    const Vec2 counts = glm::clamp(glm::ceil(box.size() / finest), Vec2(2), Vec2(kMostAcross));
    const Vec2 spacing = box.size() / counts;
    return {static_cast<int>(counts.x), static_cast<int>(counts.y), box.low + spacing / 2.0, spacing};
}

Polygon cornersOf(const SiteBox& box) {
    return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
}

// Calls `visit` with the part of each face that lies in the box.
template <class Visit>
void visitFaces(const Tin& tin, const SiteBox& box, const Visit& visit) {
    for (const auto& face : tin.faces) {
        SiteBox own;
        for (const std::uint32_t corner : face) own.add(Vec2(tin.points[corner]));
        if (own.within(box).empty()) continue;
        Polygon part{Vec2(tin.points[face[0]]), Vec2(tin.points[face[1]]), Vec2(tin.points[face[2]])};
        if (!box.holds(own.low) || !box.holds(own.high)) part = clipped(std::move(part), box);
        if (part.size() >= 3) visit(part);
    }
}

// Points whose hull holds all of the design that is in the box.
Polygon cover(const Landform& design, const SiteBox& box) {
    Polygon points;
    if (design.tin() != nullptr) {
        visitFaces(*design.tin(), box, [&](const Polygon& part) {
            points.insert(points.end(), part.begin(), part.end());
            if (points.size() > 100'000) points = planeHull(std::move(points), kStraight);
        });
        return points;
    }
    const Lattice lattice = latticeOver(box, design.spacing() / 4);
    if (std::max(lattice.spacing.x, lattice.spacing.y) > std::max(design.spacing(), 0.5)) return cornersOf(box);
    const HeightGrid grid = design.sample(lattice);
    for (int k = 0; k < std::ssize(grid.heights); ++k) {
        if (std::isnan(grid.heights[k])) continue;
        const Vec2 at = lattice.place(k % grid.columns, k / grid.columns);
        for (const Vec2& corner : cornersOf({at - lattice.spacing, at + lattice.spacing})) points.push_back(corner);
    }
    return points;
}

class FileSurface : public DesignSurface {
public:
    // `shift` turns local axes into the file's site metres, and `box` is in those.
    FileSurface(Landform design, const Vec3& shift, const SiteBox& box)
        : design_(std::move(design)), shift_(shift), lattice_(latticeOver(box, 0.25)) {
        seeds_.assign(lattice_.count(), Vec3(kInfinity));
        const HeightGrid grid = design_.sample(lattice_);
        for (int k = 0; k < std::ssize(seeds_); ++k)
            sow({lattice_.place(k % grid.columns, k / grid.columns), grid.heights[k]});

        // A narrow part may lie between the samples.
        const auto sowMiddle = [&](const Polygon& part) {
            const Vec2 middle = (part[0] + part[1] + part[2]) / 3.0;
            if (std::isinf(seeds_[cellOf(middle)].z)) sow({middle, design_.heightAt(middle)});
        };
        if (design_.tin() != nullptr) visitFaces(*design_.tin(), box, sowMiddle);
        spread();
    }

    std::optional<double> heightAt(const Vec2& point) const override {
        const double height = design_.heightAt(point + Vec2(shift_));
        return std::isnan(height) ? std::nullopt : std::optional(height - shift_.z);
    }

    // Beyond the design, it looks for the edge on the way from a near point that is on it.
    double nearestHeight(const Vec2& point) const override {
        if (const std::optional<double> height = heightAt(point)) return *height;
        Vec2 off = point + Vec2(shift_);
        Vec3 on = seeds_[cellOf(off)];
        for (int round = 0; round < 8 && glm::distance(Vec2(on), off) > 0.05; ++round) {
            const Vec2 middle = (Vec2(on) + off) / 2.0;
            if (const double height = design_.heightAt(middle); !std::isnan(height)) {
                on = {middle, height};
            } else {
                off = middle;
            }
        }
        return on.z - shift_.z;
    }

    // Points that are on the design, evenly spread, in local axes.
    std::vector<Vec3> samples() const {
        std::vector<Vec3> points;
        for (std::size_t k = 0; k < seeds_.size(); ++k) {
            if (!std::isinf(seeds_[k].z) && cellOf(Vec2(seeds_[k])) == k) points.push_back(seeds_[k] - shift_);
        }
        return points;
    }

private:
    std::size_t cellOf(const Vec2& at) const {
        const Vec2 last(lattice_.columns - 1, lattice_.rows - 1);
        const glm::ivec2 cell(glm::clamp(glm::round((at - lattice_.first) / lattice_.spacing), Vec2(0), last));
        return static_cast<std::size_t>(cell.y) * lattice_.columns + cell.x;
    }

    void sow(const Vec3& point) {
        if (!std::isnan(point.z)) seeds_[cellOf(Vec2(point))] = point;
    }

    // Each cell takes the nearest of its neighbours' points, in one sweep each way.
    void spread() {
        const int count = static_cast<int>(seeds_.size());
        for (int visit = 0; visit < 2 * count; ++visit) {
            const int k = visit < count ? visit : 2 * count - 1 - visit;
            const int i = k % lattice_.columns, j = k / lattice_.columns;
            const Vec2 at = lattice_.place(i, j);
            if (!std::isinf(seeds_[k].z) && std::cmp_equal(cellOf(Vec2(seeds_[k])), k)) continue;
            for (int around = 0; around < 9; ++around) {
                const Vec3& other = seeds_[cellOf(lattice_.place(i + around % 3 - 1, j + around / 3 - 1))];
                if (glm::distance(Vec2(other), at) < glm::distance(Vec2(seeds_[k]), at)) seeds_[k] = other;
            }
        }
    }

    Landform design_;
    Vec3 shift_;
    Lattice lattice_;
    std::vector<Vec3> seeds_;  // for each of its samples, a near point of the design in site metres
};

// By least squares. Points in a line give a plane that is level across it.
void fitPlane(const std::vector<Vec3>& points, Earthwork& work) {
    Vec3 mean(0), withX(0), withY(0);
    for (const Vec3& point : points) mean += point / static_cast<double>(points.size());
    for (const Vec3& point : points) {
        withX += (point.x - mean.x) * (point - mean);
        withY += (point.y - mean.y) * (point - mean);
    }
    const double ridge = 1e-9 * (withX.x + withY.y + 1), xx = withX.x + ridge, yy = withY.y + ridge;
    work.gradient =
        Vec2(withX.z * yy - withY.z * withX.y, withY.z * xx - withX.z * withX.y) / (xx * yy - square(withX.y));
    work.level = mean.z + glm::dot(work.gradient, work.outline.front() - Vec2(mean));
}

}  // namespace

std::vector<Vec2> outlineOf(const Landform& design, const SiteBox& box) {
    const SiteBox common = design.box().within(box);
    if (common.empty()) return {};
    const Polygon hull = planeHull(cover(design, common), kStraight);
    if (hull.size() < 3) return {};
    Polygon outline;
    for (const Vec2& corner : clipped(rectangleRound(hull), box)) {
        if (outline.empty() || glm::distance(corner, outline.back()) > 1e-3) outline.push_back(corner);
    }
    if (outline.size() > 1 && glm::distance(outline.front(), outline.back()) <= 1e-3) outline.pop_back();
    return outline.size() < 3 ? Polygon() : outline;
}

Earthwork earthworkOf(const Landform& design, std::vector<Vec2> outline, const Vec3& origin, double offset) {
    Earthwork work{.outline = std::move(outline)};
    SiteBox box;
    for (const Vec2& corner : work.outline) box.add(corner + Vec2(origin));
    box = box.within(design.box());
    if (box.empty()) return work;
    const auto surface = std::make_shared<const FileSurface>(design, origin - Vec3(0, 0, offset), box);
    std::vector<Vec3> points = surface->samples();
    std::erase_if(points, [&](const Vec3& point) { return distanceOutside(work.outline, Vec2(point)) > 0; });
    if (points.empty()) return work;
    work.surface = surface;
    fitPlane(points, work);
    return work;
}

}  // namespace berm
