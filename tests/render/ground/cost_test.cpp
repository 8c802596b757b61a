// What the ground asks of the device, from the plans of frames.
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "render/scene.hpp"
#include "tests/render/sets.hpp"

namespace berm::render {
namespace {

constexpr PixelSize kScreen{960, 540};

struct Cost {
    std::size_t patches = 0, triangles = 0;
    std::set<std::shared_ptr<const Mesh>> meshes;
    std::vector<std::pair<const Texture*, std::uint64_t>> textures;
};

Cost costOf(const FramePlan& plan) {
    Cost cost;
    for (const Draw& draw : plan.draws) {
        const bool patch = draw.technique->fragment == "ground.frag";
        if (!patch && draw.technique->fragment != "tuft.frag") continue;
        EXPECT_TRUE(draw.instances.empty());
        cost.meshes.insert(draw.mesh);
        if ((draw.shown & kOnScreens) == 0) continue;
        cost.patches += patch ? 1 : 0;
        cost.triangles += draw.mesh->indices.size() / 3;
    }
    for (const Slot slot : {Slot::ground, Slot::clod, Slot::marks, Slot::yard, Slot::markPatterns}) {
        const Texture* texture = plan.textures.at(static_cast<std::size_t>(slot)).get();
        cost.textures.emplace_back(texture, texture != nullptr ? texture->revision() : 0);
    }
    return cost;
}

Settings settingsOf(Quality quality) {
    return chooseSettings(quality, Destination::window, DeviceClass::discrete);
}

// A machine digs in the middle of a site with samples 1 m apart. The hills round it are the same on a site of any size.
Cost costOfSite(int side, bool hilly, Quality quality) {
    const std::shared_ptr<Model> model = sets::siteWithMachine();
    Site site{side + 1, side + 1, 1};
    const auto height = [&](double x, double y) {
        return hilly ? 2 * std::sin((x - side / 2.0) / 9) * std::sin((y - side / 2.0) / 13) : 0;
    };
    if (hilly) {
        std::vector<double> east(side + 1), north(side + 1);
        for (int k = 0; k <= side; ++k) {
            east[k] = height(k, side / 2.0 + 13 * kPi / 2);
            north[k] = height(side / 2.0 + 9 * kPi / 2, k) / 2;
        }
        site.heights.resize(east.size() * north.size());
        double* sample = site.heights.data();
        for (const double y : north) {
            for (const double x : east) *sample++ = x * y;
        }
    }
    model->site = std::make_shared<const Site>(std::move(site));
    Scene scene(model, settingsOf(quality));
    scene.accept(sets::machineAt({side / 2.0, side / 2.0, 0}));
    return costOf(scene.plan({View::cab}, kScreen));
}

// Round a small site the land is level, so among hills a wide one has more to show, until they are too far off to
// split.
TEST(GroundCost, AFourKilometreSiteCostsLittleMoreThanASmallOne) {
    for (const Quality quality : {Quality::light, Quality::full}) {
        const Cost flat = costOfSite(4000, false, quality), hilly = costOfSite(4000, true, quality);
        EXPECT_LT(std::max(flat.patches, hilly.patches), 180) << "ahead, and behind for the rear camera";
        EXPECT_LT(flat.triangles, 1.2 * costOfSite(100, false, quality).triangles);
        EXPECT_LT(hilly.triangles, 3 * costOfSite(100, true, quality).triangles);
        EXPECT_LT(hilly.triangles, 1.5 * costOfSite(1000, true, quality).triangles);
    }
}

TEST(GroundCost, NothingIsSentAgainUntilTheGroundChanges) {
    for (const Quality quality : {Quality::light, Quality::full}) {
        Scene scene(sets::siteWithMachine(), settingsOf(quality));
        const auto costAt = [&](std::int64_t steps, std::vector<std::shared_ptr<const TileImage>> tiles) {
            Snapshot snapshot = sets::machineAt({5, 11, 0}, 0, 0, steps);
            snapshot.readings.tools[0].pose.position.z = 0;
            snapshot.tiles = std::move(tiles);
            scene.accept(snapshot);
            return costOf(scene.plan({View::cab}, kScreen));
        };
        const Cost first = costAt(1, {sets::pit(3, 3), sets::tile(4, 2, [](const Vec2&) { return 0.2; })});
        const Cost later = costAt(6000, {sets::pit(3, 3)});
        EXPECT_EQ(later.meshes, first.meshes) << "though it has dried";
        EXPECT_EQ(later.textures, first.textures);

        const Cost dug = costAt(6001, {sets::pit(5, 4)});
        const auto fresh = std::count_if(dug.meshes.begin(), dug.meshes.end(),
                                         [&](const auto& mesh) { return !later.meshes.contains(mesh); });
        EXPECT_GT(fresh, 0);
        EXPECT_LT(fresh, std::ssize(dug.meshes) / 2);
    }
}

}  // namespace
}  // namespace berm::render
