#include "render/cab/cab_controls.hpp"
#include "tests/app/cab/seated.hpp"

namespace berm::render {
namespace {

TEST(CabView, ShowsTheWorkTheMonitorAMirrorAndTheHandControls) {
    for (const std::string name : kMachines) {
        SCOPED_TRACE(name);
        Seated seat(name);
        const Camera camera = seat.camera();
        const auto showsWhole = [&](const Pane& pane) {
            const auto corner = [&](double x, double y) {
                return shows(camera, (seat.eye() * pane.pose).toParent({x * pane.size.x, y * pane.size.y, 0}));
            };
            return corner(-0.5, -0.5) && corner(-0.5, 0.5) && corner(0.5, -0.5) && corner(0.5, 0.5);
        };
        EXPECT_TRUE(showsWhole(monitorPane(*seat.machine.cab)));
        EXPECT_TRUE(showsWhole(mirrorPane(seat.machine.cab->mirrors.at(0))));
        EXPECT_TRUE(seat.readings.tools.empty() || shows(camera, seat.readings.tools[0].pose.position));
        for (const CabControl& control : layOutControls(seat.machine, *seat.machine.cab)) {
            if (control.kind != CabControl::Kind::joystick && control.kind != CabControl::Kind::wheel) continue;
            EXPECT_TRUE(shows(camera, (seat.eye() * control.mount).toParent({0, 0, 0.12})));
        }
    }
}

TEST(CabView, TheHeadRestsForUsualWorkAndGoesGentlyAfterADeepOrHighBucket) {
    Seated seat("excavator");
    const auto hold = [&](const Vec3& edge) { seat.readings.tools[0].pose.position = seat.reading().position + edge; };
    hold({8, 0, 0});
    const Camera rest = seat.camera();
    hold({5.5, 0, -0.8});
    EXPECT_LT(glm::distance(seat.camera().forward, rest.forward), 1e-9);
    for (const Vec3& edge : {Vec3(4, 0, -3), Vec3(5, 0, -6), Vec3(6, 0, 7)}) {
        hold({8, 0, 0});
        Director director(seat.model);
        director.follow(seat.readings, seat.ground);
        hold(edge);
        EXPECT_FALSE(shows(rest, seat.readings.tools[0].pose.position));
        Camera last = rest;
        for (int step = 0; step < 180; ++step) {
            ++seat.readings.steps;
            director.follow(seat.readings, seat.ground);
            const Camera now = director.camera(View::cab, {}, seat.readings, 1, seat.ground);
            ASSERT_LT(glm::distance(now.forward, last.forward), radians(60) * kStep) << "even when the bucket jumps";
            last = now;
        }
        EXPECT_TRUE(shows(last, seat.readings.tools[0].pose.position)) << edge.z;
    }
}

TEST(ThreeScreens, JoinEdgeToEdgeAndKeepTheCabsHorizonLevel) {
    const Seated seat("loader");
    for (const View view : kViews) {
        for (const double aspect : {kWide, 4.0 / 3}) {
            const std::array<Camera, 3> screens = threeScreens(seat.camera(view, {.yaw = 0.3, .pitch = -0.1}), aspect);
            for (int k = 0; k < 6; ++k) {
                const Camera& left = screens[k / 3];
                const double down = k % 3 - 1;
                const Vec3 edge = left.middleRay() + left.halfHeight * (aspect * left.right() - down * left.up);
                EXPECT_LT(glm::distance(placeIn(left, left.eye + edge, aspect), Vec2(1, down)), 1e-9);
                EXPECT_LT(glm::distance(placeIn(screens[k / 3 + 1], left.eye + edge, aspect), Vec2(-1, down)), 1e-9);
            }
        }
    }
    const std::array<Camera, 3> wrap = threeScreens(seat.camera(), kWide);
    const double horizon = placeIn(wrap[1], seat.eye().toParent({100, 0, 0})).y;
    EXPECT_GT(horizon, -0.9);
    for (int bearing = -105; bearing <= 105; bearing += 10) {
        const Vec3 far = seat.eye().toParent(turn(radians(bearing), 0) * Vec3(100, 0, 0));
        ASSERT_EQ(std::count_if(wrap.begin(), wrap.end(), [&](const Camera& screen) { return shows(screen, far); }), 1);
        EXPECT_NEAR(placeIn(wrap[bearing > 37 ? 0 : bearing > -37 ? 1 : 2], far).y, horizon, 1e-9);
    }
}

TEST(ThreeScreens, TheRightOneHoldsTheWholeMonitor) {
    for (const std::string name : kMachines) {
        const Seated seat(name);
        const Camera right = threeScreens(seat.camera(), kWide)[2];
        const Pane pane = monitorPane(forThreeScreens(*seat.machine.cab));
        for (const Vec2& corner : {Vec2(-0.5), Vec2(0.5), Vec2(-0.5, 0.5), Vec2(0.5, -0.5)}) {
            EXPECT_TRUE(shows(right, (seat.eye() * pane.pose).toParent({corner * pane.size, 0}))) << name;
        }
    }
}

TEST(ThreeScreens, KeepAnExcavatorsEdgeInSightDownATrench) {
    Seated seat("excavator");
    for (const Vec3& edge : {Vec3(9, 0, 0), Vec3(5, 0, 0), Vec3(5, 0, -3), Vec3(7, 0, 5)}) {
        seat.readings.tools[0].pose.position = seat.reading().position + edge;
        EXPECT_TRUE(shows(threeScreens(seat.camera(), kWide)[1], seat.readings.tools[0].pose.position)) << edge.z;
    }
}

TEST(Looking, TheSightTurnsTheWayThatTheHandGoesAndComesBack) {
    const Seated seat("dozer");
    for (const View view : {View::cab, View::chase, View::orbit, View::free}) {
        const Camera rest = seat.camera(view);
        for (const LookInput& input : {LookInput{.drag = {0.1, 0.05}}, LookInput{.rate = {1, 0.5}}}) {
            const Vec3 sight = seat.camera(view, looked({}, view, input, 0.1)).forward;
            EXPECT_GT(glm::dot(sight, rest.right()), 0.1) << viewName(view);
            EXPECT_GT(sight.z, rest.forward.z + 0.03) << viewName(view);
        }
        CameraAdjustment adjustment = looked({}, view, {.back = true}, 1);
        EXPECT_LT(glm::dot(seat.camera(view, adjustment).forward, rest.forward), -0.6);
        EXPECT_EQ(seat.camera(view, looked(adjustment, view, {}, 1)).forward, rest.forward);
    }
    const CameraAdjustment reset =
        looked({.yaw = 1, .zoom = 2, .seat = 3, .sae = true}, View::cab, {.recentre = true}, 0);
    EXPECT_TRUE(reset.yaw == 0 && reset.zoom == 1 && reset.seat == 3 && reset.sae);
}

TEST(FreeCamera, FliesWhereItLooksStaysWhenTheMachineLeavesAndSlidesOverTheGround) {
    Seated seat("truck");
    Director director(seat.model);
    director.follow(seat.readings, seat.ground);
    CameraAdjustment adjustment;
    const auto fly = [&](const LookInput& input, double seconds) {
        adjustment = looked(adjustment, View::free, input, seconds);
        return director.camera(View::free, adjustment, seat.readings, 1, seat.ground);
    };
    const Camera start = fly({.drag = {0.4, 0.2}}, 0), ahead = fly({.move = {1, 0, 0}}, 0.5);
    EXPECT_GT(glm::dot(glm::normalize(ahead.eye - start.eye), start.forward), 0.9999);
    const Camera aside = fly({.move = {0, 1, 0}}, 0.5);
    EXPECT_GT(glm::dot(glm::normalize(aside.eye - ahead.eye), start.right()), 0.9999);

    seat.readings.steps += 600;
    seat.reading().position.x += 10;
    director.follow(seat.readings, seat.ground);
    EXPECT_EQ(fly({}, 1).eye, aside.eye);

    const Vec3 lowest = fly({.move = {0, 0, -1}}, 100).eye;
    EXPECT_GT(lowest.z, seat.ground.height(lowest) + 0.1);
    EXPECT_GT(fly({.move = {0, 0, 1}}, 0.1).eye.z, lowest.z + 0.3) << "it rises at once";
}

TEST(OrbitCamera, GoesRoundInAMinuteOfSimulatedTimeWithTheMachineInSight) {
    for (const std::string name : kMachines) {
        Seated seat(name);
        const Camera start = seat.camera(View::orbit);
        for (int second = 5; second <= 60; second += 5) {
            seat.readings.steps = second * kStepsPerSecond;
            const Camera camera = seat.camera(View::orbit);
            EXPECT_EQ(glm::distance(camera.eye, start.eye) < 1e-6, second == 60);
            for (const Pose& part : seat.reading().parts) ASSERT_TRUE(shows(camera, part.position)) << name << second;
        }
    }
}

}  // namespace
}  // namespace berm::render
