#include "physics/earthmoving/wedge.hpp"

#include <gtest/gtest.h>

#include "tests/physics/earthmoving/theory.hpp"
#include "tests/physics/terrain/sites.hpp"

namespace berm::test {
namespace {

// One metre of undisturbed ground, `depth` above the edge and rising ahead of it by `grade`.
Section sectionOf(const Soil& soil, double depth, double grade = 0, bool flanked = false) {
    Section section{.strips = 1,
                    .samples = 80,
                    .stripWidth = 1,
                    .spacing = 0.1,
                    .gravity = kGravity,
                    .layers = {{0, 0, kInfinity}},
                    .loose = materialOf(soil, 1, true),
                    .bank = {materialOf(soil)},
                    .frictionAngle = soil.frictionAngle};
    for (int strip = 0; strip < 3; ++strip) {
        for (int k = 0; k < section.samples; ++k) {
            const double height = strip == 0 || flanked ? depth + grade * 0.1 * k : -9;
            section.levels.push_back({height, height, height});
        }
    }
    return section;
}

// The scan closes in to an eighth of a degree.
constexpr double kSearchError = radians(0.3);

TEST(Wedge, LevelGroundGivesATriangle) {
    const Wedges wedges = wedgesAbove(sectionOf(soilOf(35, 4000), 0.33), radians(27));
    EXPECT_NEAR(wedges.length[0], 0.33 / std::tan(radians(27)), 1e-9);
    EXPECT_NEAR(wedges.weight, 1600 * 0.33 * wedges.length[0] / 2, 1e-9);
    EXPECT_NEAR(wedges.cohesion, 4000 * 0.33 / std::sin(radians(27)), 1e-6);
}

TEST(Wedge, ASmoothUprightBladeFailsRankinesPlane) {
    for (const double cohesion : {0.0, 20000.0}) {
        const Push push{.rake = kPi / 2};
        const Wedges wedges = weakestWedges(sectionOf(soilOf(30, cohesion), 0.3), push, radians(2), {});
        EXPECT_NEAR(wedges.angle, radians(45 - 30 / 2.0), kSearchError);
    }
}

TEST(Wedge, ARoughBladeUnderSurchargeFailsThePlaneOfLeastForce) {
    const Soil soil = soilOf(38, 2500);
    const Cut cut{.depth = 0.25, .rake = radians(70), .toolFriction = radians(22), .surcharge = 3000};
    const double onBlade = 1600 * square(cut.depth) / std::tan(cut.rake) / 2;
    const Push push{cut.rake, cut.toolFriction, cut.surcharge / kGravity + onBlade};
    EXPECT_NEAR(weakestWedges(sectionOf(soil, cut.depth), push, radians(2), {}).angle, weakestAngle(soil, cut),
                kSearchError);
}

TEST(Wedge, FlanksShortenANarrowToolsWedge) {
    const Soil soil = soilOf(34, 6000);
    const Cut wide{.depth = 0.8, .rake = kPi / 2}, narrow{.depth = 0.8, .rake = kPi / 2, .width = 1};
    const double angle =
        weakestWedges(sectionOf(soil, 0.8, 0, true), {narrow.rake, narrow.toolFriction}, radians(2), {}).angle;
    EXPECT_NEAR(angle, weakestAngle(soil, narrow), kSearchError);
    EXPECT_GT(angle, weakestAngle(soil, wide) + radians(0.5));
}

TEST(Wedge, ThePlaneComesOutOfRisingGround) {
    const Push push{radians(50), radians(15), 0};
    const Wedges wedges =
        weakestWedges(sectionOf(soilOf(35), 0.3, std::tan(radians(32))), push, radians(2), radians(20));
    EXPECT_TRUE(wedges.emerges);
    EXPECT_GT(wedges.angle, radians(32));
}

TEST(Wedge, ThePlaneTurnsSmoothly) {
    const Push push{.rake = kPi / 2};
    const double angle = weakestWedges(sectionOf(soilOf(30), 0.3), push, radians(2), radians(36)).angle;
    EXPECT_GT(angle, radians(34));
    EXPECT_LT(angle, radians(36));
}

TEST(Wedge, ASteepRoughToolNeverLocks) {
    const Soil soil = soilOf(55);
    const Push push = mobilised({radians(140), radians(40), 0}, soil.frictionAngle, radians(2));
    const double angle = weakestWedges(sectionOf(soil, 0.3), push, radians(2), {}).angle;
    EXPECT_LE(angle + soil.frictionAngle + push.rake + push.friction, radians(171));
}

}  // namespace
}  // namespace berm::test
