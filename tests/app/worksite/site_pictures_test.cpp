// Each test works out by geometry where a thing should appear, and compares that spot with and without it.
#include <gtest/gtest.h>

#include "physics/worksite/aids.hpp"
#include "physics/worksite/check_points.hpp"
#include "render/photographer.hpp"
#include "render/scene.hpp"
#include "tests/app/worksite/yard.hpp"

namespace berm {
namespace {

using Yard = yard::Run;
using yard::scenarioOf;

constexpr PixelSize kSize{480, 270};

class SitePictures : public testing::Test {
protected:
    void TearDown() override {
        photographer_.reset();
        EXPECT_EQ(log_->messages, 0);
    }

    Picture take(const Scenario& scenario, const Snapshot& snapshot, const Shot& shot) {
        if (!photographer_) photographer_.emplace(scenario.model, kSize, RenderOptions{Quality::light, log_});
        photographer_->restart(scenario.model);
        photographer_->accept(snapshot);
        return photographer_->take(shot);
    }

    // From the cab, in the last scene unless it is the first.
    Picture again(const Scenario& scenario, const Snapshot& snapshot, bool first) {
        if (first) return take(scenario, snapshot, {View::cab});
        photographer_->accept(snapshot);
        return photographer_->take(View::cab);
    }

    // Of the pixels within `reach` of a point, how many differ plainly, and their mean change of colour.
    std::pair<int, Vec3> changeAt(const Picture& from, const Picture& to, const Vec3& point, int reach = 3) const {
        const render::Camera& camera = photographer_->scene().camera();
        const Vec3 line = point - camera.eye;
        const double scale = kSize.height / (2 * camera.halfHeight * glm::dot(line, camera.forward));
        const glm::ivec2 middle(Vec2(kSize.width, kSize.height) / 2.0 +
                                scale * Vec2(glm::dot(line, camera.right()), -glm::dot(line, camera.up)));
        int count = 0;
        Vec3 sum(0);
        for (int y = middle.y - reach; y <= middle.y + reach; ++y) {
            for (int x = middle.x - reach; x <= middle.x + reach; ++x) {
                Vec3 change(0);
                const std::size_t at = 3 * static_cast<std::size_t>(y * kSize.width + x);
                for (int k = 0; k < 3; ++k) change[k] = to.rgb.at(at + k) - from.rgb.at(at + k);
                if (glm::length(change) < 20) continue;
                ++count;
                sum += change;
            }
        }
        return {count, sum / std::max(1.0, 1.0 * count)};
    }

private:
    std::shared_ptr<ValidationLog> log_ = std::make_shared<ValidationLog>();
    std::optional<Photographer> photographer_;
};

TEST_F(SitePictures, EachThingShowsWhereItIsAndPaintGoesWithItsGround) {
    const Scenario bare = scenarioOf(""), dressed = scenarioOf(R"(, "worksite": {"people": [{"route": [[28, 24]]}],
        "cones": [[26, 25]], "stakes": [{"at": [24, 25], "label": "C 1.2"}], "lines": [{"from": [14, 16], "to": [32, 16], "height": 4}],
        "paint": [{"line": [[29, 17], [29, 23]], "colour": "red"}],
        "services": [{"kind": "water", "marked": false, "diameter": 0.4, "path": [[27, 21, 0.6], [32, 21, 0.6]]}]})");
    const Shot top{View::top};
    Snapshot empty = World(bare.model, 1).takeSnapshot(), full = World(dressed.model, 1).takeSnapshot();
    const Picture without = take(bare, empty, top), with = take(dressed, full, top);
    for (const Vec3& place :
         {Vec3(28, 24, 1.4), Vec3(26, 25, 0.3), Vec3(24, 25, 1), Vec3(29, 20, 0), Vec3(28, 16, 3.7)})
        EXPECT_GE(changeAt(without, with, place).first, 3) << place.x << ", " << place.y;
    EXPECT_EQ(changeAt(without, with, {30.5, 21, -0.4}).first, 0);

    // The tile from (25.6, 19.2) to (31.8, 25.4) is dug out to 1 m.
    const auto pit = std::make_shared<TileImage>(TileImage{.x = 4, .y = 3});
    pit->height.fill(-1);
    empty.tiles = full.tiles = {pit};
    const Picture dugWithout = take(bare, empty, top), dugWith = take(dressed, full, top);
    EXPECT_EQ(changeAt(dugWithout, dugWith, {29, 22.6, -1}).first, 0);
    EXPECT_GE(changeAt(dugWithout, dugWith, {29, 18, 0}).first, 3);
    const Vec3 pipe = changeAt(dugWithout, dugWith, {30.5, 21, -0.4}, 1).second;
    EXPECT_GT(pipe.b, pipe.r + 30);
}

TEST_F(SitePictures, AidsShowOnlyWhenAskedFor) {
    const Scenario scenario =
        scenarioOf(R"(, "design": [{"name": "cut", "from": [28, 17], "to": [33, 17], "width": 2, "level": -1},
        {"name": "fill", "from": [28, 25], "to": [33, 25], "width": 2, "level": 1}],
        "worksite": {"services": [{"kind": "water", "marked": false, "path": [[13, 14, 1], [13, 28, 1]]}]})");
    const Snapshot snapshot = World(scenario.model, 1).takeSnapshot();
    GhostPose ghost{0, snapshot.readings.machines[0], {snapshot.readings.tools[0].pose}};
    for (Pose& part : ghost.reading.parts) part.position.y += 6;
    using Kind = Marker::Kind;
    const Aids aids{{{.at = {17, 16, 0}},
                     {.kind = Kind::target, .at = {31, 21, 2}, .radius = 0.5},
                     {.kind = Kind::area, .points = {{20, 15}, {23, 15}, {23, 17}}},
                     {.kind = Kind::path, .points = {{35, 18}, {35, 24}}},
                     {.kind = Kind::fault, .at = {25, 15, 0}}},
                    true,
                    0,
                    true,
                    0.5,
                    ghost};
    const Picture without = take(scenario, snapshot, {View::top});
    EXPECT_EQ(take(scenario, snapshot, {.view = View::top, .aids = std::make_shared<Aids>()}).rgb, without.rgb);
    const Picture with = take(scenario, snapshot, {.view = View::top, .aids = std::make_shared<Aids>(aids)});
    for (const Vec3& place : {Vec3(18, 16, 0), Vec3(31, 21, 2), Vec3(21, 15, 0), Vec3(35, 20, 0), Vec3(25, 15.5, 0),
                              Vec3(13.3, 18, -1), Vec3(19, 26, 2)})
        EXPECT_GE(changeAt(without, with, place, 8).first, 12) << place.x << ", " << place.y;
    const Vec3 cut = changeAt(without, with, {31, 17, 0}).second, fill = changeAt(without, with, {31, 25, 0}).second;
    EXPECT_GT(cut.r, cut.b + 20);
    EXPECT_GT(fill.b, fill.r + 20);
}

TEST(SiteFraming, TheOutsideViewsTakeInANearMarkerAndAWire) {
    const auto inSight = [](const std::string& top, View view, const std::vector<Marker>& markers, const Vec3& point) {
        const Scenario scenario = scenarioOf(top);
        Yard run(scenario);
        run.wait(0.1);
        render::Scene scene(scenario.model, {.level = 0, .rich = false});
        scene.accept(run.world.takeSnapshot());
        scene.plan({.view = view, .aids = std::make_shared<Aids>(Aids{markers})}, {160, 90});
        return render::Frustum(scene.camera().matrix(16.0 / 9), scene.camera().eye).touches(point, 0);
    };
    const Vec3 place(27, 8, 0), wire(24, 20, 11.6);
    for (const View view : {View::chase, View::top}) {
        EXPECT_FALSE(inSight("", view, {}, place));
        EXPECT_TRUE(inSight("", view, {{.at = place}}, place));
    }
    EXPECT_FALSE(inSight("", View::chase, {}, wire));
    EXPECT_TRUE(inSight(R"(, "worksite": {"lines": [{"from": [24, 0], "to": [24, 40], "height": 12}]})", View::chase,
                        {}, wire));
}

TEST_F(SitePictures, TheWalkerSeesEachDefectAtItsCheckPoint) {
    for (const char* machine : {"excavator", "loader", "dozer"}) {
        const Scenario sound = scenarioOf("", machine);
        Yard run(sound);
        const std::vector<CheckPoint> points = checkPoints(run.machine);
        Scenario faulty = sound;
        const auto model = std::make_shared<Model>(*sound.model);
        for (int k = 0; k < std::ssize(points); ++k) model->worksite.defects.push_back({0, k});
        faulty.model = model;
        std::vector<Snapshot> looks;
        run.switches().inspect = true;
        for (int k = 0; k < std::ssize(points); ++k) {
            run.switches().station = k;
            ASSERT_TRUE(run.until(12, [&] { return run.site().walks[0].at == k; }));
            looks.push_back(run.world.look());
        }
        // A snapshot that is earlier than the last sets the camera with no lag.
        std::vector<Picture> without(points.size());
        for (std::size_t k = points.size(); k-- > 0;) without[k] = again(sound, looks[k], k + 1 == points.size());
        for (std::size_t k = points.size(); k-- > 0;) {
            const Picture with = again(faulty, looks[k], k + 1 == points.size());
            const Vec3 spot = spotOf(points[k], run.machine, looks[k].readings.machines[0]);
            EXPECT_GT(changeAt(without[k], with, spot, 60).first, 80) << machine << ": " << points[k].key;
        }
    }
}

}  // namespace
}  // namespace berm
