#include <gmock/gmock.h>

#include "app/files/input_error.hpp"
#include "app/site/site_map.hpp"
#include "app/site/volumes.hpp"
#include "tests/app/measure/surfaces.hpp"

namespace berm {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr SiteBox kField{{0, 0}, {40, 20}};
constexpr Vec2 kFar{21'500'000, 6'780'000};

double ramp(const Vec2& at) {
    return 0.1 * at.x + 0.05 * at.y;
}

Shape level(double height) {
    return [height](const Vec2&) { return height; };
}

Volumes between(const SurveyFile& ground, const SurveyFile& design, const std::optional<SiteBox>& crop = {}) {
    const Landform start(ground);
    return measureVolumes(start, Landform(design, start), crop);
}

std::string refusal(const SurveyFile& ground, const SurveyFile& design) {
    try {
        between(ground, design);
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

TEST(Landform, APlaneIsExactOnAGridAndOnATinByPointAndByLattice) {
    const Lattice lattice{300, 150, {1.03, 1.01}, {0.125, 0.12}};
    for (const SurveyFile& survey :
         {gridOver(kField, 0.1, ramp), gridOver(kField, 2, ramp), tinOver(kField, 23, ramp)}) {
        const Landform form(survey);
        const HeightGrid grid = form.sample(lattice);
        for (int j = 0; j < lattice.rows; j += 7) {
            for (int i = 0; i < lattice.columns; ++i) {
                ASSERT_NEAR(grid.at(i, j), ramp(lattice.place(i, j)), 1e-6);
                ASSERT_NEAR(form.heightAt(lattice.place(i, j)), grid.at(i, j), 1e-9);
            }
        }
        EXPECT_FALSE(std::isnan(form.heightAt(kField.high)));
        EXPECT_TRUE(std::isnan(form.heightAt({40.01, 10})));
    }
}

TEST(Landform, ATinHasNoCrackAlongItsEdgesOrRim) {
    const HeightGrid grid = Landform(tinOver({kFar, kFar + 10.0}, 1, level(3))).sample({101, 101, kFar, Vec2(0.1)});
    EXPECT_THAT(grid.heights, testing::Each(testing::DoubleEq(3)));
}

TEST(Landform, AGapIsItsOwnCellAndPullsNoNeighbourDown) {
    const Landform form(gridOver(kField, 2, [](const Vec2& at) { return at == Vec2(11, 11) ? std::nan("") : 7; }));
    EXPECT_TRUE(std::isnan(form.heightAt({11.9, 10.1})));
    EXPECT_DOUBLE_EQ(form.heightAt({12.1, 11}), 7);
}

TEST(Landform, AHugeGridIsReadOnlyWhereItIsAsked) {
    const SurveyFile survey = gridOver({{0, 0}, {5000, 5000}}, 0.5, ramp);
    const Landform form(survey);
    EXPECT_NEAR(between(survey, tinOver({{2000, 3000}, {2040, 3020}}, 3, level(0))).cut, 800 * ramp({2020, 3010}),
                1e-3);
    EXPECT_NEAR(form.sample({100, 100, Vec2(25), Vec2(50)}).at(40, 70), ramp({2025, 3525}), 1e-6);
    EXPECT_LT(dynamic_cast<const ShapedRaster&>(*survey.raster).cellsRead, 1'000'000);
}

// The ramp is 2.5 m high along x = 25 - y / 2, and what is above that is the integral of (20 + y / 2 - 5)^2 / 20.
TEST(SiteVolumes, EveryPairingGivesTheWedgesOfARampThroughALevel) {
    const double wedge = (25.0 * 25 * 25 - 15.0 * 15 * 15) / 30;
    for (const SurveyFile& ground : {gridOver(kField, 0.25, ramp), tinOver(kField, 17, ramp)}) {
        for (const SurveyFile& design :
             {gridOver(kField, 0.25, level(2.5)), gridOver(kField, 4, level(2.5)), tinOver(kField, 5, level(2.5))}) {
            const Volumes found = between(ground, design);
            const double within = ground.tin && design.tin ? 1e-8 : 0.03;
            EXPECT_NEAR(found.cut, wedge, within) << found.method;
            EXPECT_NEAR(found.fill, wedge, within) << found.method;
            EXPECT_NEAR(found.area, 800, 1e-6);
            EXPECT_NEAR(found.deepestCut, 2.5, 0.03);
        }
    }
}

TEST(SiteVolumes, ATrenchNarrowerThanTheGroundsCellsHasItsTrueVolume) {
    const SiteBox trench{{7.13, 9.21}, {31.13, 9.81}};
    const Volumes found =
        between(gridOver(kField, 4, ramp), tinOver(trench, 2, [](const Vec2& at) { return ramp(at) - 1.5; }));
    EXPECT_NEAR(found.cut, 24 * 0.6 * 1.5, 1e-5);
    EXPECT_EQ(found.fill, 0);
}

TEST(SiteVolumes, GapsAndAllOutsideTheCropCountForNothing) {
    const Shape holed = [](const Vec2& at) { return SiteBox{{10, 4}, {16, 8}}.holds(at) ? std::nan("") : 1; };
    const SiteBox crop{{5.3, 1.1}, {25.3, 11.1}};
    for (const SurveyFile& design :
         {gridOver(kField, 2, level(0)), gridOver(kField, 5, level(0)), tinOver(kField, 4, level(0))}) {
        EXPECT_NEAR(between(gridOver(kField, 2, holed), design).cut, 800 - 24, 1e-6);
        EXPECT_NEAR(between(design, gridOver(kField, 2, holed), crop).fill, 200 - 24, 1e-6);
    }
    EXPECT_NEAR(between(tinOver(kField, 9, level(1)), tinOver(kField, 4, level(0)), crop).cut, 200, 1e-8);
}

TEST(SiteVolumes, ASiteAtTwentyOneMillionMetresAgreesWithTheSameAtTheOrigin) {
    const auto measured = [](const Vec2& corner, bool tinGround) {
        const SiteBox box{corner, corner + kField.high};
        const Shape hills = [corner](const Vec2& at) { return std::sin(at.x - corner.x) * std::cos(at.y - corner.y); };
        return between(tinGround ? tinOver(box, 40, hills) : gridOver(box, 0.2, hills), tinOver(box, 7, level(0.1)));
    };
    for (const bool tinGround : {true, false}) {
        const Volumes near = measured({0, 0}, tinGround), far = measured(kFar, tinGround);
        EXPECT_GT(near.cut, 100);
        EXPECT_NEAR(far.cut, near.cut, 1e-4);
        EXPECT_NEAR(far.fill, near.fill, 1e-4);
        EXPECT_NEAR(far.deepestCut, near.deepestCut, 1e-6);
    }
}

TEST(SiteVolumes, ADesignFarAboveAllTheGroundIsDoubted) {
    EXPECT_THAT(doubtOf(between(gridOver(kField, 2, level(100)), gridOver(kField, 2, level(328)))),
                HasSubstr("all above the ground, by 228.0 m"));
    EXPECT_EQ(doubtOf(between(gridOver(kField, 2, level(100)), gridOver(kField, 2, level(103)))), "");
}

// UTM zone 32 with its false easting moved by 100 km: the same ground under other numbers.
TEST(LiningUp, ADesignInAnotherSystemLiesOnTheSameGround) {
    const Vec2 corner(431'000, 5'401'000), shifted = corner + Vec2(100'000, 0);
    SurveyFile ground =
        gridOver({corner, corner + kField.high}, 0.5, [&](const Vec2& at) { return ramp(at - corner); });
    ground.georeference = describeSystem("+proj=utm +zone=32 +datum=WGS84");
    const SiteBox part{shifted + 4.0, shifted + 14.0};
    const Shape lower = [&](const Vec2& at) { return ramp(at - shifted) - 1; };
    for (SurveyFile design : {gridOver(part, 0.1, lower), tinOver(part, 3, lower)}) {
        design.georeference = describeSystem("+proj=tmerc +lon_0=9 +k=0.9996 +x_0=600000 +datum=WGS84");
        const Volumes found = between(ground, design);
        EXPECT_NEAR(found.cut, 100, 0.01);
        EXPECT_NEAR(found.deepestCut, 1, 0.008);
    }
}

TEST(LiningUp, PointsWithNoUnitTakeTheGroundsFeetAndSaySo) {
    const Vec2 feet(2'000'000, 600'000);
    const double foot = metresIn(LengthUnit::usFoot);
    SurveyFile ground = gridOver({feet * foot, feet * foot + 50.0}, 1, level(100 * foot));
    ground.georeference = {LengthUnit::usFoot, LengthUnit::usFoot, true};
    ground.georeference.scale = Vec2(foot);
    const Landform start(ground);
    for (const SurveyFile& points :
         {tinOver({feet, feet + 30.0}, 2, level(97)), gridOver({feet, feet + 30.0}, 1, level(97))}) {
        const Landform design(points, start);
        EXPECT_NEAR(measureVolumes(start, design).cut, 2700 * foot * foot * foot, 1e-3);
        EXPECT_THAT(design.survey().assumed, Contains(HasSubstr("read in the ground's us-ft")));
    }
}

TEST(LiningUp, SurfacesThatDoNotMeetAreRefusedWithTheLikelyCause) {
    const Vec2 corner(431'000, 5'401'000), swapped(corner.y, corner.x);
    const SurveyFile ground = gridOver({corner, corner + 100.0}, 5, ramp);
    EXPECT_THAT(refusal(ground, tinOver({swapped, swapped + 50.0}, 1, ramp)),
                HasSubstr("northing and easting swapped"));
    EXPECT_THAT(refusal(ground, tinOver({corner / 0.3048, corner / 0.3048 + 200.0}, 1, ramp)),
                HasSubstr("They would meet in us-ft"));
    EXPECT_THAT(refusal(ground, tinOver(kField, 1, ramp)), HasSubstr("set \"crs\""));
}

TEST(SiteMap, NorthIsUpCutIsRedFillIsBlueAndGapsAreHatched) {
    const Landform ground(gridOver(kField, 1, [](const Vec2& at) {
        if (at.x > 30) return std::nan("");
        return at.y > 10 ? 1.0 : -1.0;
    }));
    const Landform design(gridOver(kField, 1, level(0)), ground);
    const SiteMap map = drawSiteMap(ground, &design, kField, 200);
    ASSERT_EQ(map.height, 100);
    EXPECT_DOUBLE_EQ(map.range, 1);
    const auto colour = [&](std::size_t x, std::size_t y) {
        const std::uint8_t* pixel = &map.rgb[3 * (y * 200 + x)];
        return glm::ivec3(pixel[0], pixel[1], pixel[2]);
    };
    EXPECT_GT(colour(50, 20).r, 2 * colour(50, 20).b);
    EXPECT_GT(colour(50, 80).b, 2 * colour(50, 80).r);
    int dark = 0;
    for (std::size_t x = 160; x < 192; ++x) dark += colour(x, 50).g < 200 ? 1 : 0;
    EXPECT_EQ(dark, 4);
}

}  // namespace
}  // namespace berm
