#include <gtest/gtest.h>

#include <algorithm>

#include "render/common/cascades.hpp"
#include "render/common/frustum.hpp"
#include "render/scene.hpp"
#include "tests/render/sets.hpp"

namespace berm::render {
namespace {

constexpr double kAspect = 16.0 / 9;

Vec3 project(const Camera& camera, const Vec3& point) {
    const glm::dvec4 clip = camera.matrix(kAspect) * glm::dvec4(point - camera.eye, 1);
    return Vec3(clip) / clip.w;
}

bool sees(const Camera& camera, const Vec3& point) {
    const Vec3 at = project(camera, point);
    return std::abs(at.x) < 1 && std::abs(at.y) < 1 && at.z > 0;
}

class Cameras : public testing::Test {
protected:
    void show(const Snapshot& snapshot) {
        readings_ = snapshot.readings;
        director_.follow(readings_, ground_);
    }
    Camera camera(View view, const CameraAdjustment& adjustment = {}) const {
        return director_.camera(view, adjustment, readings_, 1, ground_);
    }

    std::shared_ptr<const Model> model_ = sets::siteWithMachine();
    GroundImage ground_{model_->site};
    Director director_{model_};
    Readings readings_;
};

TEST(Camera, ProjectsByVulkansConventions) {
    const Camera camera{.eye = {4000, 3000, 100}, .halfHeight = 0.5};
    const Vec3 topLeft = project(camera, camera.eye + Vec3(10, 5 * kAspect, 5));
    EXPECT_NEAR(topLeft.x, -1, 1e-12);
    EXPECT_NEAR(topLeft.y, -1, 1e-12);
    EXPECT_GT(topLeft.z, project(camera, camera.eye + Vec3(20, 0, 0)).z);
}

TEST(Camera, TheFrustumAgreesWithTheProjection) {
    const Camera camera{.eye = {1, 2, 3}};
    const Frustum frustum(camera.matrix(kAspect), camera.eye);
    for (int k = 0; k < 1000; ++k) {
        const Vec3 point = 2.1 * Vec3(glm::ivec3(k % 10, k / 10 % 10, k / 100) - 3);
        EXPECT_EQ(frustum.touches(point, point), sees(camera, point));
    }
    EXPECT_TRUE(frustum.touches({5, -100, -100}, {6, 100, 100})) << "no corner is in sight, but the middle is";
}

TEST(Camera, ShadowsKeepToTheSameTexelsAsItMoves) {
    const auto texelOf = [](const Vec3& shift) {
        const Camera camera{.eye = Vec3(0, 0, 5) + shift, .subject = Vec3(5, 0, 0) + shift};
        return 512.0 *
               Vec2(sunViews(camera, {0.6, 0, 0.8}, 1, 1024)[0].matrix * glm::dvec4(Vec3(3, 4, 0) - camera.eye, 1));
    };
    const Vec2 moved = texelOf({1.2345, -0.777, 0.1}) - texelOf(Vec3(0));
    EXPECT_GT(glm::length(moved), 1);
    EXPECT_LT(glm::distance(moved, glm::round(moved)), 1e-6);
}

TEST_F(Cameras, FrameTheWorkWhicheverWayTheMachineFaces) {
    for (const double heading : {0.0, 2.0, -2.9}) {
        director_ = Director(model_);
        const Snapshot snapshot = sets::machineAt({12, 12, 0}, heading);
        show(snapshot);
        const Pose& body = snapshot.readings.machines[0].parts[0];
        const Vec3 tail(-2.9, 0, 2), nearEnd(4, 0, 0), farEnd(9, 0, 0), heap(2.5, 5.4, 1.5), boom(3, 0, 5);
        for (const Vec3& point : {tail, nearEnd, farEnd, heap, boom}) {
            EXPECT_TRUE(sees(camera(View::chase), body.toParent(point))) << point.x;
            EXPECT_TRUE(sees(camera(View::top), body.toParent(point))) << point.x;
        }
        for (const Vec3& point : {nearEnd, farEnd, Vec3(6, 0, 3.5)})
            EXPECT_TRUE(sees(camera(View::cab), body.toParent(point)));
        EXPECT_TRUE(sees(camera(View::zones), body.toParent({5, 0, 0})));
        EXPECT_GT(camera(View::top).up.y, 0.999) << "north is up";
    }
}

TEST_F(Cameras, TheChaseViewHoldsStillForADumpAndFollowsTravelSmoothly) {
    show(sets::machineAt({12, 12, 0}));
    const Vec3 start = camera(View::chase).eye;
    show(sets::machineAt({12, 12, 0}, 0, radians(70), 60));
    EXPECT_LT(glm::distance(camera(View::chase).eye, start), 1e-9);
    show(sets::machineAt({13, 12, 0}, 2 * kPi, 0, 61));
    EXPECT_LT(glm::distance(camera(View::chase).eye, start), 0.1);
    show(sets::machineAt({13, 12, 0}, 2 * kPi, 0, 600));
    EXPECT_LT(glm::distance(camera(View::chase).eye, start + Vec3(1, 0, 0)), 1e-3);
}

TEST_F(Cameras, ZoomingInKeepsTheBucketInSight) {
    show(sets::machineAt({12, 12, 0}));
    for (const double zoom : {1.5, 3.0, 6.0}) EXPECT_TRUE(sees(camera(View::chase, {.zoom = zoom}), {18, 12, 0.6}));
}

TEST_F(Cameras, NoAdjustmentTakesTheEyeUnderTheGround) {
    for (int k = 0; k < 49; ++k)
        ground_.accept(sets::tile(k % 7, k / 7, [](const Vec2& p) { return 0.9 * std::abs(p.y - 12); }));
    show(sets::machineAt({8, 12, 0}));
    for (int k = 0; k < 200; ++k) {
        const Camera chase = camera(View::chase, {.yaw = 0.7 * k, .pitch = 0.02 * k - 2, .zoom = 0.5 * (k % 7)});
        EXPECT_GT(chase.eye.z, ground_.height(chase.eye));
        EXPECT_TRUE(sees(chase, chase.subject));
    }
}

TEST(Director, FramesARigOrElseTheSite) {
    const std::shared_ptr<Model> model = sets::bareSite();
    const GroundImage ground(model->site);
    for (const View view : kViews) {
        const Camera camera = Director(model).camera(view, {}, {}, 1, ground);
        for (const Vec3& corner : {Vec3(0), Vec3(24, 0, 0), Vec3(0, 24, 0), Vec3(24, 24, 0)}) {
            EXPECT_TRUE(sees(camera, corner)) << viewName(view);
        }
    }
    model->rigs.push_back({.tool = sets::bucket()});
    const Readings readings{.tools = {{.pose = toolPose({20, 3, 0}, 1, 1)}}};
    Director director(model);
    director.follow(readings, ground);
    for (const View view : kViews) {
        const Camera camera = director.camera(view, {}, readings, 1, ground);
        EXPECT_TRUE(sees(camera, readings.tools[0].pose.toParent({-1, 0.6, 1})));
        EXPECT_LT(glm::distance(camera.eye, {20, 3, 0}), 20);
    }
}

TEST(Director, FramesAllTheRigsBedsAndBlocks) {
    const std::shared_ptr<Model> model = sets::bareSite();
    model->rigs.push_back({.tool = sets::bucket()});
    model->beds.push_back({.shape = {.size = {4, 2, 1}}});
    model->blocks.push_back({.size = Vec3(1), .at = {6, 15}});
    const GroundImage ground(model->site);
    const Readings readings{.tools = {{.pose = toolPose({9, 6, 0}, 1, 1)}},
                            .beds = {{.pose = {{12, 10, 1.5}}}},
                            .blocks = {{{8, 13, 0.5}}}};
    Director director(model);
    director.follow(readings, ground);
    for (const View view : {View::chase, View::top}) {
        const Camera camera = director.camera(view, {}, readings, 1, ground);
        for (const Vec3& point :
             {Vec3(9, 6, 0), Vec3(16, 11, 2.5), Vec3(16, 9, 2.5), Vec3(7.5, 13.5, 1), Vec3(5, 16, 0)}) {
            EXPECT_TRUE(sees(camera, point)) << viewName(view) << point.y;
        }
        EXPECT_LT(glm::distance(camera.eye, camera.subject), 36);
    }
}

TEST(Director, WithNoBodiesFacesTheSteepestGroundAndThenWhatMoves) {
    const auto start = [](const Vec2& p) { return (p.x > 40 ? 2 : 0) + 0.02 * p.x; };
    Site site{.columns = 601, .rows = 201};
    for (int j = 0; j < site.rows; ++j) {
        for (int i = 0; i < site.columns; ++i) site.heights.push_back(start(0.1 * Vec2(i, j)));
    }
    const std::shared_ptr<Model> model = sets::bareSite();
    model->site = std::make_shared<const Site>(site);
    GroundImage ground(model->site);
    Director director(model);
    director.follow({}, ground);
    const Camera wall = director.camera(View::chase, {}, {}, 1, ground);
    EXPECT_TRUE(sees(wall, {40, 10, 0.8}) && sees(wall, {40, 10, 2.8}));
    EXPECT_LT(wall.eye.x, 40) << "it is on the low side";
    EXPECT_LT(glm::distance(wall.eye, {40, 10, 2}), 12);

    const Vec3 hollow(11.2, 4.8, 0);
    EXPECT_FALSE(sees(wall, hollow));
    ground.accept(sets::tile(3, 1, [&](const Vec2& p) { return start(p) - 0.5; }));
    director.follow({.steps = 600}, ground);
    for (const View view : kViews) EXPECT_TRUE(sees(director.camera(view, {}, {}, 1, ground), hollow));
}

// The panels cover about the outer two fifths of each half of the window. A wedge's centroid is a third of the way
// along its top, which at a failure angle of 25 degrees is 2.1 depths long, and a third of the way down.
TEST_F(Cameras, TheZonesViewKeepsADeepWedgeNearTheMiddle) {
    Snapshot snapshot = sets::machineAt({12, 12, 0});
    snapshot.readings.tools[0].pose.position.z = -1;
    show(snapshot);
    for (const Vec3& point : {Vec3(18 - 0.7, 12, -0.33), Vec3(18 - 1.4, 12, 0), Vec3(18, 12, -1)}) {
        EXPECT_LT(std::abs(project(camera(View::zones), point).x), 0.3) << point.x;
    }
}

}  // namespace
}  // namespace berm::render
