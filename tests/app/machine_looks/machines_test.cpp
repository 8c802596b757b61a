// What is planned for a machine, against where its physics has it.
#include <gtest/gtest.h>

#include "render/machines/bed_shapes.hpp"
#include "render/machines/machine_figures.hpp"
#include "render/machines/tool_shapes.hpp"
#include "render/machines/track_shapes.hpp"
#include "tests/app/scratch_folder.hpp"
#include "tests/physics/machine/yard.hpp"

namespace berm::render {
namespace {

FramePlan planOf(MachineFigures& figures, const MachineReading& reading, const Showing& showing = {Detail::coarse}) {
    FramePlan plan;
    figures.draw(reading, showing, plan);
    std::erase_if(plan.draws, [](const Draw& draw) { return (draw.shown & kOnScreens) == 0; });
    return plan;
}

Vec3 placedBy(const Instance& instance, const Vec3& point) {
    const glm::vec4& q = instance.rotation;
    return Pose{Vec3(instance.position), Quat(q.w, q.x, q.y, q.z)}.toParent(point);
}

bool has(const Vertex& vertex, Finish finish) {
    return vertex.surface.w == static_cast<float>(finish);
}

std::vector<Instance> shoesOf(const FramePlan& plan, const Track& track) {
    for (const Draw& draw : plan.draws) {
        if (std::ssize(draw.instances) == track.shoes) return draw.instances;
    }
    return {};
}

TEST(Tracks, ShoesStandStillOnTheGroundAndRunAtTwiceTheSpeedOnTop) {
    Yard yard;
    MachineFigures figures(*yard.model);
    const Track& track = yard.model->tracks[0];
    yard.run(2, {{"track_left", 1}, {"track_right", 1}});
    const std::vector<Instance> before = shoesOf(planOf(figures, yard.reading), track);
    const double start = yard.reading.position.x;
    yard.run(0.5);
    const std::vector<Instance> after = shoesOf(planOf(figures, yard.reading), track);
    const double travel = yard.reading.position.x - start;
    ASSERT_GT(travel, 0.3);
    int below = 0, above = 0;
    for (std::size_t k = 0; k < before.size(); ++k) {
        const glm::vec3 from(before[k].position), to(after.at(k).position);
        if (std::min(from.x, to.x) < start + travel - track.length / 2 ||
            std::max(from.x, to.x) > start + track.length / 2)
            continue;
        const bool down = from.z < track.radius;
        EXPECT_NEAR(to.x - from.x, down ? 0 : 2 * travel, 0.03 * travel);  // the tracks slip by less than this
        EXPECT_NEAR(to.z, down ? 0 : 2 * track.radius, 0.05);
        ++(down ? below : above);
    }
    EXPECT_GT(std::min(below, above), 8);
}

TEST(Tracks, ShoesKeepTheirPitchAndRollersRollOnTheChain) {
    const Track track{.length = 3, .radius = 0.4, .width = 0.5, .shoes = 44, .grouser = 0.03, .rollers = 6};
    const double pitch = (6 + 0.8 * kPi) / 44;
    const std::vector<Pose> shoes = shoePoses(track, -123.4);
    for (int k = 0; k < 44; ++k)
        EXPECT_NEAR(glm::distance(shoes[k].position, shoes[(k + 1) % 44].position), pitch, 0.015 * pitch);

    // The point of a roller that touches the rails moves as the shoes do.
    double rails = 0;
    const Shape link = shoeShapes(track, Detail::coarse).back();
    for (const Vec2& corner : link.outline) rails = std::max(rails, corner.y);
    const Pose roller = rollerPoses(track, 0)[2], later = rollerPoses(track, 0.001)[2];
    const Vec3 touch(roller.position.x, 0, rails - track.radius);
    EXPECT_NEAR(later.toParent(roller.toLocal(touch)).x - touch.x, -0.001 * track.radius, 1e-7);
}

TEST(Cylinders, EachRodLiesBetweenItsPinsAndEndsInsideItsBarrel) {
    Yard yard;
    MachineFigures figures(*yard.model);
    for (const double way : {1.0, -1.0}) {
        yard.run(5, {{"boom", 0.3}, {"stick", way}, {"bucket", way}, {"swing", 0.3}});
        std::vector<Vec3> chrome;
        for (const Draw& draw : planOf(figures, yard.reading).draws) {
            for (const Vertex& vertex : draw.mesh->vertices) {
                if (has(vertex, Finish::chrome)) chrome.push_back(placedBy(draw.instance, vertex.position));
            }
        }
        std::size_t found = 0;
        for (const Actuator& actuator : yard.model->actuators) {
            const Cylinder& c = actuator.cylinder;
            for (int k = 0; actuator.kind == Actuator::Kind::cylinder && k < c.count; ++k) {
                const Vec3 aside(0, (k - (c.count - 1) / 2.0) * c.spacing, 0);
                const Vec3 base = yard.reading.parts[c.base.body].toParent(c.base.point + aside);
                const Vec3 end = yard.reading.parts[c.rodEnd.body].toParent(c.rodEnd.point + aside);
                const Vec3 axis = glm::normalize(end - base);
                double least = kInfinity, most = -kInfinity;
                for (const Vec3& point : chrome) {
                    const double along = glm::dot(point - base, axis);
                    if (glm::distance(point, base + along * axis) > c.rod / 2 + 0.002 || along < 0 ||
                        along > glm::distance(base, end) + 0.01)
                        continue;
                    least = std::min(least, along);
                    most = std::max(most, along);
                    ++found;
                }
                EXPECT_NEAR(most, glm::distance(base, end), 0.002) << actuator.name;
                EXPECT_LT(least, c.closed - 0.3 * (c.closed - c.stroke)) << actuator.name;
            }
        }
        EXPECT_EQ(found, chrome.size());
    }
}

std::size_t trianglesSeen(const FramePlan& plan) {
    std::size_t sum = 0;
    for (const Draw& draw : plan.draws) {
        if ((draw.shown & kOnScreens) != 0)
            sum += draw.mesh->indices.size() / 3 * std::max<std::size_t>(draw.instances.size(), 1);
    }
    return sum;
}

TEST(Machines, KeepToTheirBudgetsOfTriangles) {
    for (const std::string& name : shippedNames("assets/machines")) {
        const Yard yard(("assets/machines/" + name + ".json").c_str(), TestGround(), {30, 30}, {});
        MachineFigures figures(*yard.model);
        for (const Detail detail : {Detail::coarse, Detail::fine}) {
            FramePlan plan = planOf(figures, yard.reading, {detail});
            for (const MountedTool& tool : yard.model->tools) Figure(toolShapes(tool.shape)).draw(plan, detail, {});
            if (yard.model->bed) Figure(bedShapes(yard.model->bed->shape)).draw(plan, detail, {});
            RecordProperty(name + (detail == Detail::fine ? "_fine" : "_coarse"),
                           static_cast<int>(trianglesSeen(plan)));
            EXPECT_LT(trianglesSeen(plan), detail == Detail::fine ? 80000 : 12000) << name;
        }
    }
}

TEST(Machines, EachIsMuddyFromItsOwnGroundUp) {
    Yard yard;
    MachineFigures figures(*yard.model);
    FramePlan plan{.origin = {0, 0, 5}};
    for (const double ground : {2.0, 11.0}) {
        yard.reading.position.z = ground;
        const std::size_t first = plan.draws.size();
        figures.draw(yard.reading, {Detail::coarse, {0.3, 0.2, 0.1}}, plan);
        EXPECT_EQ(plan.draws.at(first).instance.a, glm::vec4(0.3, 0.2, 0.1, 1));
        EXPECT_EQ(plan.draws.at(first).instance.b.x, ground - 5);
    }
}

// How brightly the lenses of about this colour are lit, in all.
float glowOf(const FramePlan& plan, float leastGreen, float mostGreen) {
    float sum = 0;
    for (const Draw& draw : plan.draws) {
        const auto matches = [&](const Vertex& v) {
            return has(v, Finish::lens) && v.surface.g > leastGreen && v.surface.g < mostGreen;
        };
        if (std::any_of(draw.mesh->vertices.begin(), draw.mesh->vertices.end(), matches)) sum += draw.instance.b.y;
    }
    return sum;
}

TEST(Lights, TheBeaconFlashesEightyTimesAMinuteWhileTheEngineRuns) {
    for (const bool running : {true, false}) {
        const Yard yard("assets/machines/dozer.json", TestGround(), {30, 30}, running ? Switches() : Switches::cold());
        MachineFigures figures(*yard.model);
        int flashes = 0;
        bool wasLit = true;
        for (int k = 0; k <= 60; ++k) {
            const bool isLit =
                glowOf(planOf(figures, yard.reading, {.detail = Detail::coarse, .time = 0.1 * k}), 0.1F, 0.5F) > 0.5F;
            flashes += isLit && !wasLit ? 1 : 0;
            wasLit = isLit;
        }
        EXPECT_EQ(flashes, running ? 8 : 0);
    }
}

TEST(Lights, FollowTheDarkTheBrakeAndReverse) {
    Yard yard("assets/machines/loader.json", TestGround(), {30, 30}, {});
    MachineFigures figures(*yard.model);
    const auto red = [&] { return glowOf(planOf(figures, yard.reading), 0, 0.1F); };
    const auto white = [&] { return glowOf(planOf(figures, yard.reading), 0.5F, 1); };
    EXPECT_EQ(red() + white(), 0);
    const auto hold = [&](std::string_view lever, double position) {
        yard.hold({{lever, position}});
        yard.reading.levers = yard.levers;
    };
    hold("brake", 1);
    EXPECT_EQ(red(), 2);
    hold("drive", -1);
    EXPECT_EQ(red(), 0);
    EXPECT_EQ(white(), 2);
    EXPECT_TRUE(planOf(figures, yard.reading).lamps.empty());

    // The work lights on the front frame point the way that it is steered.
    yard.run(3, {{"steer", 1}});
    const Vec3 ahead = yard.reading.parts[1].rotation * Vec3(1, 0, 0);
    ASSERT_LT(glm::dot(ahead, yard.reading.parts[0].rotation * Vec3(1, 0, 0)), 0.9);
    const std::vector<Lamp> lamps = planOf(figures, yard.reading, {.detail = Detail::coarse, .dark = true}).lamps;
    EXPECT_EQ(std::count_if(lamps.begin(), lamps.end(),
                            [&](const Lamp& lamp) { return glm::dot(Vec3(lamp.direction), ahead) > 0.98; }),
              2);
}

TEST(Lights, AFileWithNoneHasThemOnItsRoofAndTail) {
    const ScratchFolder folder;
    const auto model = readMachineFile(folder.write("sled.json", R"({
      "format": 1, "name": "Sled", "power_kw": 5, "levers": [], "paints": {"red": {"colour": [1, 0, 0]}},
      "bodies": {"sled": {"mass": 100, "centre": [0, 0, 1], "size": [1, 1, 1], "shapes": [
        {"box": [6, 2, 1], "at": [0, 0, 0.5], "paint": "red"}, {"box": [1, 1, 0.2], "at": [1, 0, 2.9], "paint": "red"}]}},
      "eye": {"body": "sled", "at": [1, 0, 2]}})"));
    std::array<int, 4> counts{};
    for (const Light& light : model->appearance->lights) {
        ++counts.at(static_cast<std::size_t>(light.kind));
        const bool onRoof = light.kind == Light::Kind::work || light.kind == Light::Kind::beacon;
        EXPECT_NEAR(onRoof ? light.pose.position.z : light.pose.position.x, onRoof ? 3 : -3, 0.05);
    }
    EXPECT_EQ(counts, (std::array{2, 1, 2, 1}));
}

}  // namespace
}  // namespace berm::render
