// Prints and grooves, read back from the map and the sheet of patterns as the shader reads them.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "physics/world/world.hpp"
#include "render/ground/markers.hpp"
#include "tests/render/sets.hpp"

namespace berm::render {
namespace {

struct Plot {
    explicit Plot(std::shared_ptr<const Model> loaded, int window = 2048)
        : model(std::move(loaded)), ground(model->site), map(ground, window), markers(*model, ground) {}

    void accept(const Snapshot& snapshot) {
        std::vector<SampleRange> changed;
        for (const auto& tile : snapshot.tiles) {
            if (const auto range = ground.accept(tile, snapshot.readings.time())) changed.push_back(*range);
        }
        markers.follow(snapshot.readings, changed, map);
    }

    bool inside(const Vec2& point) const { return map.at(point) && std::abs(map.at(point)->across) < 1; }

    // How far along a line the middle of each dark dent lies, m.
    std::vector<double> dents(const Vec2& from, const Vec2& to) const {
        constexpr double kStride = 0.002;
        const std::shared_ptr<const Texture> sheet = markers.patterns().sheet();
        std::vector<double> middles;
        double entered = -1, left = -1;
        for (int k = 0; k * kStride < glm::distance(from, to); ++k) {
            const double along = k * kStride;
            const std::optional<Mark> mark = map.at(from + along * glm::normalize(to - from));
            const auto tone = [&] {
                const double row = mark->pattern + 0.5 + 0.5 * std::clamp(mark->across / kPatternReach, -0.97, 0.97);
                const int column = static_cast<int>(mark->phase / kPatternRepeats * sheet->size().width);
                return sheet->at(column % sheet->size().width, static_cast<int>(row * kPatternRows))[2];
            };
            if (mark && tone() < 100) {
                if (entered < 0) entered = along;
                left = along;
            } else if (entered >= 0 && along > left + 0.02) {
                if (entered > 0) middles.push_back((entered + left) / 2);
                entered = -1;
            }
        }
        return middles;
    }

    std::shared_ptr<const Model> model;
    GroundImage ground;
    MarkMap map;
    Markers markers;
};

double meanGap(const std::vector<double>& places) {
    return (places.back() - places.front()) / static_cast<double>(places.size() - 1);
}

// A shipped machine on ground too hard to dent, heading 30 degrees north of east.
std::shared_ptr<const Model> hardYard(const std::string& machine) {
    const std::string text = R"({"format": 1, "terrain": {"size": [40, 30], "cell": 0.1, "depth": 2, "soil": "slab"},
        "soils": {"slab": {"density": 2200, "friction_deg": 40, "cohesion": 1e6, "dilatancy_deg": 5, "youngs_modulus": 1e9,
                           "swell": 0.2, "compression_index": 0, "preconsolidation": 1e8}},
        "machines": [{"model": ")" +
                             machine + R"(", "at": [12, 10], "heading_deg": 30}]})";
    return readScenario(JsonValue::parse(text, "yard.json")).model;
}

const Vec2 kAhead(std::cos(radians(30)), std::sin(radians(30))), kLeft(-kAhead.y, kAhead.x);

// Carries the machine ahead, with a snapshot after each stride.
void carry(Plot& plot, Readings& readings, double stride, int strides) {
    for (int k = 0; k <= strides; ++k) {
        plot.accept({.readings = readings});
        if (k == strides) return;
        readings.steps += 4;
        for (Pose& part : readings.machines[0].parts) part.position += Vec3(stride * kAhead, 0);
    }
}

TEST(Marks, ADrivenExcavatorPrintsWhereItsTracksWentAndThePrintsStayPut) {
    Plot plot(hardYard("excavator"));
    World world(plot.model, 1);
    const MachineModel& machine = *plot.model->machines[0].model;
    Controls controls{.machines = {{}}};
    for (std::size_t k = 0; k < machine.levers.size(); ++k)
        controls.machines[0][k] = machine.levers[k].starts_with("track");
    const auto drive = [&](int seconds) {
        for (int step = 0; step < seconds * kStepsPerSecond; ++step) {
            world.step(controls);
            if (step % 7 == 0) plot.accept(world.takeSnapshot());
        }
    };
    drive(4);
    const double gauge = 2 * std::abs(machine.bodies[machine.tracks[0].sprocket].pivot.y);
    const Vec2 start(12, 10), leftTrack = start + gauge / 2 * kLeft;
    const std::vector<double> early = plot.dents(leftTrack - 1.5 * kAhead, leftTrack + 1.5 * kAhead);
    drive(3);
    const std::vector<double> late = plot.dents(leftTrack - 1.5 * kAhead, leftTrack + 1.5 * kAhead);
    ASSERT_GE(early.size(), 12);
    ASSERT_EQ(early.size(), late.size());
    for (std::size_t k = 0; k < early.size(); ++k) EXPECT_NEAR(early[k], late[k], 0.01);

    const double driven = glm::dot(Vec2(world.readings().machines[0].position) - start, kAhead);
    const double half = machine.tracks[0].width / 2;
    ASSERT_GT(driven, 4);
    for (int metre = 0; metre < driven; ++metre) {
        for (const double side : {-1.0, 1.0}) {
            const auto printed = [&](double out) {
                return plot.inside(start + 1.0 * metre * kAhead + side * out * kLeft);
            };
            EXPECT_TRUE(printed(gauge / 2 - half + 0.04) && printed(gauge / 2 + half - 0.04)) << metre;
            EXPECT_FALSE(printed(0) || printed(gauge / 2 - half - 0.04) || printed(gauge / 2 + half + 0.04)) << metre;
        }
    }
    EXPECT_FALSE(plot.inside(leftTrack + (driven + 2.3) * kAhead));
}

TEST(Marks, PrintsHaveThePitchOfTheShoesHoweverFarApartTheSnapshotsAre) {
    for (const std::string name : {"dozer", "excavator", "mini-excavator"}) {
        for (const double stride : {0.05, 5.0}) {
            Plot plot(hardYard(name));
            Readings readings = World(plot.model, 1).readings();
            carry(plot, readings, stride, static_cast<int>(10 / stride));
            const MachineModel& machine = *plot.model->machines[0].model;
            const Track& track = machine.tracks[0];
            const Vec2 from = Vec2(12, 10) + machine.bodies[track.sprocket].pivot.y * kLeft;
            const std::vector<double> dents = plot.dents(from, from + 9.0 * kAhead);
            ASSERT_GT(dents.size(), 30) << name;
            // Every shoe prints once as the belt goes once round.
            EXPECT_NEAR(meanGap(dents) * track.shoes / (2 * track.length + 2 * kPi * track.radius), 1, 0.003) << name;
        }
    }
}

TEST(Marks, ATyrePrintsEachLugOnceInATurn) {
    Plot plot(hardYard("loader"));
    Readings readings = World(plot.model, 1).readings();
    const Tyre& tyre = plot.model->machines[0].model->tyres[0];
    const Vec2 from = Vec2(readings.machines[0].parts[tyre.wheel].position) + 0.25 * tyre.width * kLeft;
    carry(plot, readings, 0.7, 20);
    const std::vector<double> dents = plot.dents(from, from + 2 * kPi * tyre.radius * kAhead);
    EXPECT_NEAR(dents.size(), tyre.lugs, 1);
    EXPECT_NEAR(meanGap(dents) * tyre.lugs / (2 * kPi * tyre.radius), 1, 0.01);
}

// A tool is drawn west along y = 11.2, `depth` down, across tile (3, 3).
std::unique_ptr<Plot> scraped(const ToolShape& tool, double depth, bool removesSoil) {
    const std::shared_ptr<Model> model = sets::bareSite();
    model->rigs.push_back({tool});
    auto plot = std::make_unique<Plot>(model);
    for (int k = 0; k < 4; ++k) {
        Snapshot snapshot{.readings = {.steps = 20 * k, .tools = {{toolPose({12.7 - k, 11.2, -depth}, kPi, 0.5)}}}};
        if (removesSoil)
            snapshot.tiles = {sets::tile(3, 3, [&](const Vec2& p) { return p.x > 13.2 - k ? -depth : 0; })};
        plot->accept(snapshot);
    }
    return plot;
}

TEST(Marks, ABucketLeavesAGrooveForEachToothOnceTheSoilAboveHasGone) {
    for (const int teeth : {0, 3, 5, 7}) {
        ToolShape bucket = sets::bucket();
        bucket.teeth = teeth;
        const std::vector<double> grooves = scraped(bucket, 0.5, true)->dents({11.3, 10}, {11.3, 12.4});
        ASSERT_EQ(grooves.size(), teeth);
        if (teeth > 0) {
            EXPECT_NEAR(grooves[teeth / 2], 1.2, 0.015) << "the middle tooth";
            EXPECT_NEAR(grooves.back() - grooves.front(), bucket.width - 0.09, 0.04);
        }
    }
    EXPECT_FALSE(scraped(sets::bucket(), 0.5, true)->inside({9.9, 11.2})) << "the soil is still there";
    EXPECT_FALSE(scraped(sets::bucket(), -0.3, false)->inside({11.3, 11.2})) << "it passed above the ground";
}

TEST(Marks, ARipperLeavesAFurrowOverEachShank) {
    const ToolShape ripper{.width = 2.08, .profile = {{0, 0}, {0.8, 0}}, .shanks = 3, .shankWidth = 0.08};
    const std::vector<double> furrows = scraped(ripper, 0.5, false)->dents({11.3, 9.7}, {11.3, 12.7});
    ASSERT_EQ(furrows.size(), 3);
    for (int k = 0; k < 3; ++k) EXPECT_NEAR(furrows[k], 0.5 + k, 0.04);
}

TEST(Marks, DiggingOrDumpingWipesThemOut) {
    for (const double change : {-0.1, 0.1}) {
        const std::unique_ptr<Plot> plot = scraped(sets::bucket(), 0.5, true);
        const auto level = [&](double by) {
            return sets::tile(3, 3, [=](const Vec2& p) { return p.x > 11.5 ? by - 0.5 : -0.5; });
        };
        plot->accept({.readings = {.steps = 600}, .tiles = {level(change)}});
        EXPECT_FALSE(plot->inside({12, 11.2}));
        EXPECT_TRUE(plot->inside({11, 11.2}));
        plot->accept({.readings = {.steps = 700}, .tiles = {level(0)}});
        EXPECT_FALSE(plot->inside({12, 11.2})) << "they do not come back";
    }
}

TEST(Marks, TheWindowSendsOnlyWhatChangedAndForgetsNothingAsItMoves) {
    Plot plot(hardYard("dozer"), 256);
    Readings readings = World(plot.model, 1).readings();
    carry(plot, readings, 0.5, 2);
    const std::shared_ptr<const Texture> window = plot.map.window({12, 10});
    const std::vector<Texture::Texel> before = window->texels(0);
    const std::uint64_t revision = window->revision();
    carry(plot, readings, 0, 5);
    EXPECT_EQ(plot.map.window({12, 10})->revision(), revision) << "it stands still";

    plot.map.window({36, 26});
    EXPECT_TRUE(std::all_of(window->texels(0).begin(), window->texels(0).end(),
                            [](const auto& texel) { return texel[3] == 0; }));
    EXPECT_EQ(plot.map.window({12, 10})->texels(0), before);

    const std::uint64_t returned = window->revision();
    carry(plot, readings, 0.3, 1);
    const std::size_t sent = plot.map.window({12, 10})->blocksTouchedSince(returned).size();
    EXPECT_TRUE(sent >= 1 && sent <= 4) << sent << " of 16 blocks, for a machine 4 m long";
}

}  // namespace
}  // namespace berm::render
