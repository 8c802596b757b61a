#include <gmock/gmock.h>

#include <atomic>
#include <cmath>
#include <thread>

#include "app/files/input_error.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "app/site/grid_blocks.hpp"
#include "app/site/kept_raster.hpp"
#include "app/site/sampled_raster.hpp"
#include "app/site/site_ground.hpp"
#include "app/site/smooth_fill.hpp"
#include "physics/world/world.hpp"

namespace berm {
namespace {

using Relief = std::function<double(const Vec2&)>;

// It has any size, and counts what is read of it.
class MadeUpRaster final : public Raster {
public:
    MadeUpRaster(int side, double spacing, Relief relief)
        : lattice_{side, side, Vec2(0), Vec2(spacing)}, relief_(std::move(relief)) {}

    Lattice lattice() const override { return lattice_; }
    HeightGrid read(int firstColumn, int firstRow, int columns, int rows) const override {
        samplesRead += std::int64_t{columns} * rows;
        return over({columns, rows, lattice_.place(firstColumn, firstRow), lattice_.spacing});
    }
    HeightGrid overview(int most, const OnProgress&) const override {
        const Vec2 spacing = lattice_.edges().size() / (1.0 * most);
        return over({most, most, lattice_.edges().low + spacing / 2.0, spacing});
    }
    Tally tally(const OnProgress&) const override { throw std::logic_error("it was read whole"); }

    mutable std::atomic<std::int64_t> samplesRead = 0;

private:
    HeightGrid over(const Lattice& lattice) const {
        HeightGrid grid{lattice.columns, lattice.rows, lattice.first, lattice.spacing};
        for (int j = 0; j < grid.rows; ++j) {
            for (int i = 0; i < grid.columns; ++i) grid.heights.push_back(relief_(lattice.place(i, j)));
        }
        return grid;
    }

    Lattice lattice_;
    Relief relief_;
};

double rolling(const Vec2& at) {
    return 1500.5 + 0.2 * std::sin(at.x / 3) * std::cos(at.y / 4);
}

constexpr GroundLimits kAlwaysWide{.mostHeld = 0, .roughSamples = 2500};

Site laid(const std::shared_ptr<const Raster>& raster, int side, const GroundLimits& limits) {
    Site site{.columns = side, .rows = side};
    EXPECT_EQ(layRaster(raster, Vec2(0), site, limits).value().datum, 1500);
    return site;
}

// A blade cuts along y = 10 m.
std::unique_ptr<World> dug(const Site& site, const char* soil, int steps, int threads = 1) {
    const Scenario scenario = readScenario(JsonValue::parse(std::string(R"({"format": 1, "particle_budget": 200,
        "rigs": [{"tool": {"width": 1, "profile": [[0, 0], [0.6, 0]]},
                  "path": [{"t": 0, "at": [5, 10, 0.8], "rake_deg": 55}, {"t": 0.5, "at": [5.3, 10, 0.2]},
                           {"t": 2, "at": [7.5, 10, 0.2]}]}],
        "terrain": {"size": [20, 20], "soil": ")") + soil + "\"}}",
                                                            "a.json"));
    auto model = std::make_shared<Model>(*scenario.model);
    model->site = std::make_shared<const Site>(site);
    auto world = std::make_unique<World>(model, threads);
    for (int step = 0; step < steps; ++step) world->step({});
    return world;
}

TEST(WideGround, HasTheHeightsOfGroundThatIsHeldAndDigsAlike) {
    const auto raster = std::make_shared<const MadeUpRaster>(81, 0.25, rolling);
    const Site held = laid(raster, 201, {}), wide = laid(raster, 201, kAlwaysWide);
    ASSERT_TRUE(wide.wide && !held.wide);
    for (int k = 0; k < 201 * 201; ++k) ASSERT_EQ(wide.height(k % 201, k / 201), held.height(k % 201, k / 201));
    EXPECT_NEAR(held.height(77, 131), rolling({7.7, 13.1}) - 1500, 1e-3);  // h'' dx^2 / 8 is 0.3 mm

    const auto first = dug(held, "dirt-1", 120), second = dug(wide, "dirt-1", 120, 2);
    EXPECT_GT(first->readings().moved, 300);
    EXPECT_EQ(second->stateHash(), first->stateHash());
}

TEST(WideGround, ADigOnTenThousandMillionSamplesReadsOnlyWhatIsRoundIt) {
    for (const double spacing : {0.1, 1.0}) {
        const auto raster = std::make_shared<const MadeUpRaster>(10'001, spacing, rolling);
        const Site site =
            laid(raster, static_cast<int>(std::lround(10'000 * spacing / 0.1)) + 1, {.roughSamples = 2500});
        EXPECT_EQ(raster->samplesRead, 0);
        EXPECT_GT(dug(site, "dirt-1", 90)->readings().moved, 100);
        EXPECT_LT(raster->samplesRead, square(45 / spacing));  // the review of slopes reaches 16 m
    }
}

TEST(WideGround, SteepGroundGivesWayOnlyNearTheWork) {
    const auto cliff = [](const Vec2& at) { return at.x > 12 ? 1501.5 : 1500.5; };
    const auto world =
        dug(laid(std::make_shared<const MadeUpRaster>(2001, 0.1, cliff), 2001, kAlwaysWide), "sand-1", 20);
    EXPECT_LT(world->sampleHeight(121, 200), 1.3);
    EXPECT_EQ(world->sampleHeight(121, 1500), 1.5);
}

double withHoles(const Vec2& at) {
    const bool gap = glm::distance(at, Vec2(25, 27)) < 13.003 || at.x + at.y > 88.05;
    return gap ? std::nan("") : rolling(at) + 0.05 * std::sin(3 * at.x);
}

TEST(WideGround, AGapHasNoStepAndTheSameHeightsForEveryThread) {
    const auto raster = std::make_shared<const MadeUpRaster>(513, 0.1, withHoles);
    const Site site = laid(raster, 513, kAlwaysWide), again = laid(raster, 513, kAlwaysWide);
    std::vector<double> backwards;
    std::jthread other([&] {
        for (int k = 513 * 513; k-- > 0;) backwards.push_back(again.height(k % 513, k / 513));
    });
    double steepest = 0;
    for (int j = 1; j < 513; ++j) {
        for (int i = 1; i < 513; ++i) {
            ASSERT_EQ(again.measured(i, j), !std::isnan(withHoles(Vec2(i, j) * 0.1)));
            steepest = std::max({steepest, std::abs(site.height(i, j) - site.height(i - 1, j)),
                                 std::abs(site.height(i, j) - site.height(i, j - 1))});
        }
    }
    other.join();
    EXPECT_LT(steepest / 0.1, 0.4);  // the measured ground has 0.22; the coarse copy alone would leave steps of 1.0
    for (int k = 0; k < 513 * 513; ++k) ASSERT_EQ(backwards[513 * 513 - 1 - k], site.height(k % 513, k / 513));
}

TEST(SmoothFill, AHoleInASlopeIsFilledNearlyAsThePlaneGoes) {
    const auto plane = [](const Vec2& at) { return 0.2 * at.x - 0.1 * at.y; };
    const auto holed = [&](const Vec2& at) { return glm::distance(at, Vec2(9, 11)) < 6 ? std::nan("") : plane(at); };
    HeightGrid grid = MadeUpRaster(201, 0.1, holed).read(0, 0, 201, 201);
    fillSmoothly(grid);
    for (int k = 201; k < 201 * 201; ++k) {
        const int i = k % 201, j = k / 201;
        ASSERT_NEAR(grid.at(i, j), plane(Vec2(i, j) * 0.1), 0.08);  // of a fall of 2.7 m across the hole
        ASSERT_NEAR((grid.at(i, j) - grid.at(i, j - 1)) / 0.1, -0.1, 0.08);
    }
}

TEST(KeptRaster, HoldsOnlyTheBlocksThatWereUsedAndGivesThemBack) {
    const auto raster = std::make_shared<const MadeUpRaster>(10'000, 0.1, withHoles);
    const auto pieces = std::make_shared<Pieces>();
    const HeightGrid first = keptRaster(raster, raster->lattice(), "a", pieces)->read(100, 200, 60, 20);
    EXPECT_EQ(pieces->size(), 2U);
    EXPECT_LE(raster->samplesRead, 12 * kKeptBlockSize * kKeptBlockSize);  // those, and the ring that is read ahead

    const auto stored = keptRaster(nullptr, raster->lattice(), "a", pieces);
    EXPECT_THAT(stored->read(100, 200, 60, 20).heights,
                testing::Pointwise(testing::NanSensitiveDoubleEq(), first.heights));
    EXPECT_TRUE(hasGaps(first) && hasHeights(first));
    EXPECT_FALSE(hasHeights(stored->read(0, 0, 20, 20)));
}

TEST(KeptRaster, DamageIsToldAfterwardsAndNotThrownAtWhoeverAsked) {
    const auto raster = std::make_shared<const MadeUpRaster>(5000, 1, [](const Vec2& at) {
        if (at.y >= 128) throw InputError("a.tif: is damaged");
        return 1.0;
    });
    const auto pieces = std::make_shared<Pieces>();
    const auto kept = keptRaster(raster, raster->lattice(), "a", pieces);
    kept->read(0, 0, 10, 10);
    EXPECT_NO_THROW(pieces->check());  // though it may have read ahead into the damage
    EXPECT_FALSE(hasHeights(kept->read(0, 130, 10, 10)));
    EXPECT_THROW(pieces->check(), InputError);
}

TEST(ThinnedRaster, IsBilinearAndReadsOnlyTheRowsThatItLiesBetween) {
    const auto saddle = [](const Vec2& at) { return at.x * at.y / 10; };
    const auto fine = std::make_shared<const MadeUpRaster>(5000, 0.03, saddle);
    const Lattice lattice{100, 100, {0.5, 0.25}, Vec2(1)};
    const HeightGrid grid = thinnedRaster(fine, lattice)->read(7, 9, 5, 4);
    for (int k = 0; k < 20; ++k) EXPECT_NEAR(grid.heights[k], saddle(lattice.place(7 + k % 5, 9 + k / 5)), 4e-5);
    EXPECT_LE(fine->samplesRead, 4 * 2 * 136);
}

}  // namespace
}  // namespace berm
