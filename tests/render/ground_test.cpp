#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "render/ground/ground_tree.hpp"
#include "tests/render/sets.hpp"

namespace berm::render {
namespace {

constexpr int kSurfaceVertices = 33 * 33;

// It sees everything.
const Frustum kAllRound(glm::dmat4(0), Vec3(0));

struct Tree : GroundImage, GroundTree {
    Tree(std::shared_ptr<const Site> site, const Settings& settings)
        : GroundImage(std::move(site)), GroundTree(static_cast<GroundImage&>(*this), settings) {}

    void accept(std::shared_ptr<const TileImage> tile) {
        if (const auto changed = GroundImage::accept(std::move(tile))) noteChange(*changed);
    }
};

// Calls visit(position, vertex) for the surface of each patch that has been dug or dumped on.
template <class Visit>
void visitWorked(Tree& tree, const Vec3& eye, const Visit& visit) {
    for (const GroundPatch& patch : tree.select(eye, kAllRound)) {
        for (int k = 0; patch.worked && k < kSurfaceVertices; ++k) {
            visit(patch.origin + Vec3(patch.mesh->vertices[k].position), patch.mesh->vertices[k]);
        }
    }
}

std::shared_ptr<const Site> hills() {
    Site site{.columns = 201, .rows = 151, .cell = 0.5};
    for (int j = 0; j < site.rows; ++j) {
        for (int i = 0; i < site.columns; ++i)
            site.heights.push_back(1500 + 3 * std::sin(0.11 * i) * std::cos(0.07 * j));
    }
    return std::make_shared<const Site>(std::move(site));
}

TEST(Ground, PatchesCoverEachSpotOnceOutToTheHorizon) {
    Tree tree(sets::bareSite()->site, {});
    tree.accept(sets::pit(3, 3));
    const std::vector<GroundPatch> patches = tree.select({5, 5, 4}, kAllRound);
    for (int k = 0; k < 200; ++k) {
        const Vec2 spot = Vec2(11.23) + 0.1 * std::pow(1.055, k) * Vec2(std::cos(k), std::sin(k));  // out to 4 km
        const auto covers = [&](const GroundPatch& patch) {
            const Vec2 at = spot - Vec2(patch.origin);
            return std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) < patch.size;
        };
        EXPECT_EQ(std::count_if(patches.begin(), patches.end(), covers), 1) << spot.x << ", " << spot.y;
    }
}

TEST(Ground, AFourKilometreSiteCostsNoMoreThanASmallOne) {
    const auto triangles = [](double side, int tile) {
        Tree tree(sets::bareSite(side)->site, {});
        tree.accept(sets::pit(tile, tile));
        std::size_t count = 0;
        for (const GroundPatch& patch : tree.select({3.2 * tile, 3.2 * tile, 8}, kAllRound))
            count += patch.mesh->indices.size() / 3;
        return static_cast<double>(count);
    };
    EXPECT_LT(triangles(4000, 643), 1.1 * triangles(24, 3));
}

TEST(Ground, AChangeRemakesOnlyThePatchesNearIt) {
    Tree tree(sets::bareSite()->site, {});
    tree.accept(sets::pit(1, 1));
    const Vec3 eye(10, 10, 5);
    const std::vector<GroundPatch> before = tree.select(eye, kAllRound);
    tree.accept(sets::pit(5, 5));
    tree.accept(sets::pit(1, 1));
    int kept = 0, made = 0;
    for (const GroundPatch& patch : tree.select(eye, kAllRound)) {
        if (!patch.worked) continue;
        const bool same =
            std::any_of(before.begin(), before.end(), [&](const auto& old) { return old.mesh == patch.mesh; });
        EXPECT_EQ(same, patch.origin.x < 10);
        ++(same ? kept : made);
    }
    EXPECT_GT(std::min(kept, made), 0);
}

TEST(Ground, APitHasItsDepthAndSeesLessSky) {
    Tree tree(sets::bareSite()->site, {});
    tree.accept(sets::pit(3, 3));
    int onFloor = 0;
    visitWorked(tree, {11, 11, 3}, [&](const Vec3& position, const Vertex& vertex) {
        if (glm::distance(Vec2(position), Vec2(11.2)) > 0.06) return;
        ++onFloor;
        EXPECT_NEAR(position.z, -1, 1e-5);
        EXPECT_NEAR(vertex.surface.y, 1, 1e-5);
        // The view factor to a square opening 1.7 m wide and 1 m above is 0.48. Three steps find the rim too far off.
        EXPECT_NEAR(vertex.surface.z, 0.48, 0.16);
    });
    EXPECT_GT(onFloor, 0);
}

// The samples give a staircase that strays half a cell from the line. Drawn so, the wall would face up to 45 degrees
// to either side.
TEST(Ground, AWallAslantTheGridIsNotFluted) {
    Tree tree(sets::bareSite()->site, {});
    const Vec2 across = glm::normalize(Vec2(-0.25, 1));
    tree.accept(sets::tile(3, 3, [&](const Vec2& p) { return glm::dot(p - 11.2, across) > 0 ? -1 : 0; }));
    double sum = 0;
    int count = 0;
    visitWorked(tree, {11, 11, 3}, [&](const Vec3& position, const Vertex& vertex) {
        if (glm::distance(Vec2(position), Vec2(11.2)) > 1 || std::abs(position.z + 0.5) > 0.3) return;
        sum += square(std::acos(std::min(1.0, glm::dot(glm::normalize(Vec2(vertex.normal)), across))));
        ++count;
    });
    ASSERT_GT(count, 20);
    EXPECT_LT(degrees(std::sqrt(sum / count)), 8);
}

// A crack would show wherever a patch's edge stood higher above its neighbour than its skirt reaches down. Every patch
// is close to the true ground, so it is enough that each skirt passes below that by more than any patch strays.
TEST(Ground, SkirtsCloseTheGapsBetweenLevelsOnHills) {
    Tree tree(hills(), {});
    std::vector<GroundPatch> patches = tree.select({30, 30, 1506}, kAllRound);
    std::erase_if(patches, [](const GroundPatch& patch) { return patch.size > 40; });
    double worstStray = 0, shortestSkirt = kInfinity;
    for (const GroundPatch& patch : patches) {
        for (std::size_t k = 0; k < patch.mesh->vertices.size(); ++k) {
            const Vec3 position = patch.origin + Vec3(patch.mesh->vertices[k].position);
            const double below = tree.height(position) - position.z;
            if (k < kSurfaceVertices) worstStray = std::max(worstStray, std::abs(below));
            if (k >= kSurfaceVertices) shortestSkirt = std::min(shortestSkirt, below);
        }
    }
    EXPECT_GT(patches.size(), 20);
    EXPECT_GT(shortestSkirt, worstStray);
}

TEST(Ground, SamplesBeyondTheRimAreIgnored) {
    GroundImage image(sets::bareSite(4)->site);
    EXPECT_FALSE(image.accept(sets::tile(1, 1, [](const Vec2& p) { return std::max(p.x, p.y) > 4.05 ? 99 : 0; })));
    EXPECT_EQ(image.height({4.15, 4.15}), 0);
}

}  // namespace
}  // namespace berm::render
