#include "app/site/volumes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/site/face_index.hpp"

namespace berm {
namespace {

// A coarse grid's cells are split until there are about this many pieces.
constexpr double kPieces = 1e6;
constexpr int kBlock = 1024;     // pieces a side that are held at once
constexpr double kLevel = 1e-7;  // m: surfaces that are nearer than this have neither cut nor fill between them

// A convex polygon. A triangle that is cut by a box, a triangle and a line has 11 corners at most.
struct Polygon {
    std::array<Vec2, 16> corners;
    std::size_t count = 0;

    Polygon() = default;
    explicit Polygon(const FacePlane& facet)
        : corners{facet.corners[0], facet.corners[1], facet.corners[2]}, count(3) {}

    // The part where a linear function is not below 0.
    template <class Linear>
    Polygon where(const Linear& function) const {
        Polygon kept;
        if (count < 3) return kept;
        Vec2 from = corners[count - 1];
        double before = function(from);
        for (std::size_t k = 0; k < count && kept.count + 2 <= corners.size(); ++k) {
            const double now = function(corners[k]);
            if ((before < 0) != (now < 0))
                kept.corners[kept.count++] = from + before / (before - now) * (corners[k] - from);
            if (now >= 0) kept.corners[kept.count++] = corners[k];
            from = corners[k];
            before = now;
        }
        return kept;
    }

    Polygon between(int axis, double low, double high) const {
        return where([&](const Vec2& p) { return p[axis] - low; }).where([&](const Vec2& p) { return high - p[axis]; });
    }
    Polygon within(const SiteBox& box) const {
        return between(0, box.low.x, box.high.x).between(1, box.low.y, box.high.y);
    }

    SiteBox box() const {
        SiteBox box;
        for (std::size_t k = 0; k < count; ++k) box.add(corners[k]);
        return box;
    }

    // The mean of a linear function is its value at the centroid.
    std::pair<double, Vec2> areaAndCentroid() const {
        double twice = 0;
        Vec2 moment(0);
        for (std::size_t k = 1; k + 1 < count; ++k) {
            const Vec2 a = corners[k] - corners[0], b = corners[k + 1] - corners[0];
            const double part = a.x * b.y - a.y * b.x;
            twice += part;
            moment += part * (a + b);
        }
        if (twice < 1e-14) return {0, Vec2(0)};
        return {twice / 2, corners[0] + moment / (3 * twice)};
    }
};

void noteDepth(double above, Volumes& sum) {
    sum.deepestCut = std::max(sum.deepestCut, above);
    sum.deepestFill = std::max(sum.deepestFill, -above);
}

// Over this area, the ground is on average so far above the design.
void add(double area, double above, Volumes& sum) {
    if (std::isnan(above) || area <= 0) return;
    sum.area += area;
    if (std::abs(above) < kLevel) return;
    (above > 0 ? sum.cut : sum.fill) += area * std::abs(above);
    (above > 0 ? sum.cutArea : sum.fillArea) += area;
    noteDepth(above, sum);
}

void addPrism(Polygon shared, const FacePlane& ground, const FacePlane& design, Volumes& sum) {
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec2 &from = ground.corners[k], along = ground.corners[(k + 1) % 3] - from;
        shared = shared.where([&](const Vec2& p) { return along.x * (p.y - from.y) - along.y * (p.x - from.x); });
    }
    const auto [area, centroid] = shared.areaAndCentroid();
    if (area == 0) return;
    const auto above = [&](const Vec2& p) { return ground.heightAt(p) - design.heightAt(p); };
    double least = kInfinity, most = -kInfinity;
    for (std::size_t k = 0; k < shared.count; ++k) {
        least = std::min(least, above(shared.corners[k]));
        most = std::max(most, above(shared.corners[k]));
    }
    if (area > 1e-8) {  // a sliver may be no more than rounding along an edge
        noteDepth(least, sum);
        noteDepth(most, sum);
    }
    if (least > -kLevel || most < kLevel) return add(area, above(centroid), sum);
    for (const double side : {1, -1}) {
        const auto [part, middle] = shared.where([&](const Vec2& p) { return side * above(p); }).areaAndCentroid();
        if (part > 0) add(part, above(middle), sum);
    }
}

Volumes betweenTins(const Landform& ground, const Landform& design, const SiteBox& box, const OnProgress& progress) {
    Volumes sum{.method = "exactly, triangle against triangle"};
    std::vector<std::uint32_t> faces, near;
    design.faceIndex().find(box, faces);
    for (std::size_t k = 0; k < faces.size(); ++k) {
        if (progress && k % 4096 == 0) progress(static_cast<double>(k) / static_cast<double>(faces.size()));
        const FacePlane facet(*design.tin(), faces[k]);
        const Polygon part = Polygon(facet).within(box);
        if (part.count < 3) continue;
        ground.faceIndex().find(part.box(), near);
        for (const std::uint32_t face : near) addPrism(part, FacePlane(*ground.tin(), face), facet, sum);
    }
    return sum;
}

// Pieces that cover the box, and that fit `splits` a side into each of a grid's cells.
Lattice piecesOf(const Landform& grid, const SiteBox& box, int splits) {
    const Lattice cells = grid.lattice().value_or(Lattice{.first = box.low, .spacing = Vec2(grid.spacing())});
    const Vec2 size = cells.spacing / (1.0 * splits), corner = cells.first - cells.spacing / 2.0;
    const Vec2 first = glm::floor((box.low - corner) / size + 1e-6), end = glm::ceil((box.high - corner) / size - 1e-6);
    const glm::ivec2 count(glm::max(end - first, Vec2(1)));
    return {count.x, count.y, corner + (first + 0.5) * size, size};
}

// An even number, or 1: the surface bends at the middles of the cells.
int splitsOf(const Landform& grid, const SiteBox& box) {
    // Tiles that only touch share a box that is thinner than any piece.
    const Vec2 size = box.size();
    const double splits =
        grid.spacing() * std::min(std::sqrt(kPieces / (size.x * size.y)), kPieces / std::max(size.x, size.y));
    return std::max(static_cast<int>(std::min(splits, 1e5)) / 2 * 2, 1);
}

template <class Visit>
void forBlocks(const Lattice& pieces, const OnProgress& progress, const Visit& visit) {
    for (int j = 0; j < pieces.rows; j += kBlock) {
        for (int i = 0; i < pieces.columns; i += kBlock) {
            const Lattice block{std::min(kBlock, pieces.columns - i), std::min(kBlock, pieces.rows - j),
                                pieces.place(i, j), pieces.spacing};
            if (progress) progress((j + 1.0 * block.rows * i / pieces.columns) / pieces.rows);
            visit(block);
        }
    }
}

// `sign` is 1 if the facet is the ground's, and -1 if the design's.
void addFacet(const FacePlane& facet, const SiteBox& box, const Landform& grid, const HeightGrid& heights, double sign,
              Volumes& sum) {
    const Lattice pieces = heights.lattice();
    const Vec2 corner = pieces.edges().low, size = pieces.spacing;
    const auto indexOf = [&](const Vec2& point) {
        return glm::clamp(glm::ivec2((point - corner) / size), glm::ivec2(0), {pieces.columns - 1, pieces.rows - 1});
    };
    const Polygon part = Polygon(facet).within(box);
    if (part.count < 3) return;
    const SiteBox bounds = part.box();
    for (int j = indexOf(bounds.low).y; j <= indexOf(bounds.high).y; ++j) {
        const double south = corner.y + j * size.y, north = corner.y + (j + 1) * size.y;
        const Polygon strip = part.between(1, south, north);
        if (strip.count < 3) continue;
        const SiteBox reach = strip.box();
        const Vec2 below = facet.spanAt(south), above = facet.spanAt(north);
        const bool fullHeight = south >= box.low.y && north <= box.high.y;
        const Vec2 inside(std::max({below.x, above.x, box.low.x}), std::min({below.y, above.y, box.high.x}));
        for (int i = indexOf(reach.low).x; i <= indexOf(reach.high).x; ++i) {
            const double west = corner.x + i * size.x, east = corner.x + (i + 1) * size.x;
            if (fullHeight && west >= inside.x && east <= inside.y) {
                add(size.x * size.y, sign * (facet.heightAt(pieces.place(i, j)) - heights.at(i, j)), sum);
            } else if (const auto [area, middle] = strip.between(0, west, east).areaAndCentroid(); area > 0) {
                add(area, sign * (facet.heightAt(middle) - grid.heightAt(middle)), sum);
            }
        }
    }
}

Volumes betweenTinAndGrid(const Landform& tin, const Landform& grid, double sign, const SiteBox& box,
                          const OnProgress& progress) {
    const Lattice pieces = piecesOf(grid, box, splitsOf(grid, box));
    Volumes sum{.method = fmt::format("with the triangles cut into pieces of {:.3g} m", pieces.spacing.x)};
    std::vector<std::uint32_t> near;
    forBlocks(pieces, progress, [&](const Lattice& block) {
        const SiteBox here = block.edges().within(box);
        tin.faceIndex().find(here, near);
        if (near.empty()) return;
        const HeightGrid heights = grid.sample(block);
        for (const std::uint32_t face : near) addFacet(FacePlane(*tin.tin(), face), here, grid, heights, sign, sum);
    });
    return sum;
}

bool shareCells(const Landform& a, const Landform& b) {
    const std::optional<Lattice> one = a.lattice(), other = b.lattice();
    if (!one || !other || glm::distance(one->spacing, other->spacing) > 1e-8 * a.spacing()) return false;
    const Vec2 apart = (one->first - other->first) / one->spacing;
    return glm::distance(apart, glm::round(apart)) < 1e-4;
}

Volumes betweenGrids(const Landform& ground, const Landform& design, const SiteBox& box, const OnProgress& progress) {
    const Landform& finer = design.spacing() < ground.spacing() ? design : ground;
    const bool same = shareCells(ground, design);
    const Lattice pieces = piecesOf(finer, box, same ? 1 : splitsOf(finer, box));
    Volumes sum{.method = same ? "cell by cell" : fmt::format("in pieces of {:.3g} m", pieces.spacing.x)};
    forBlocks(pieces, progress, [&](const Lattice& block) {
        const HeightGrid aim = design.sample(block), start = ground.sample(block);
        const Vec2 half = block.spacing / 2.0;
        const SiteBox inner{box.low + half - 1e-6, box.high - half + 1e-6};
        for (int j = 0; j < block.rows; ++j) {
            for (int i = 0; i < block.columns; ++i) {
                const Vec2 place = block.place(i, j);
                if (!inner.empty() && inner.holds(place)) {
                    add(4 * half.x * half.y, start.at(i, j) - aim.at(i, j), sum);
                } else if (const SiteBox part = box.within({place - half, place + half}); !part.empty()) {
                    const Vec2 at = same ? place : part.middle();
                    add(part.size().x * part.size().y, ground.heightAt(at) - design.heightAt(at), sum);
                }
            }
        }
    });
    return sum;
}

}  // namespace

Volumes measureVolumes(const Landform& ground, const Landform& design, const std::optional<SiteBox>& crop,
                       const OnProgress& progress) {
    const SiteBox shared = ground.box().within(design.box()), box = shared.within(crop.value_or(shared));
    if (box.empty()) return {};
    if (ground.tin() != nullptr && design.tin() != nullptr) return betweenTins(ground, design, box, progress);
    if (ground.tin() != nullptr) return betweenTinAndGrid(ground, design, 1, box, progress);
    if (design.tin() != nullptr) return betweenTinAndGrid(design, ground, -1, box, progress);
    return betweenGrids(ground, design, box, progress);
}

std::string doubtOf(const Volumes& volumes) {
    constexpr double kDeeperThanAnyJob = 20;  // m, on average
    if (volumes.area == 0) return "There is no place where both surfaces have heights.";
    const double depth = (volumes.cut + volumes.fill) / volumes.area;
    if (depth < kDeeperThanAnyJob || std::min(volumes.cut, volumes.fill) > 0) return "";
    return fmt::format(
        "The design is all {} the ground, by {:.1f} m on average. Check that their heights are in the "
        "units that were assumed, and above the same datum.",
        volumes.cut > 0 ? "below" : "above", depth);
}

}  // namespace berm
