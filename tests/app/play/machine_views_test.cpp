// The cameras, on the shipped machines.
#include <gtest/gtest.h>

#include "render/director/director.hpp"
#include "tests/app/play/yard.hpp"

namespace berm::render {
namespace {

constexpr double kAspect = 16.0 / 9;

struct MachineViews : testing::Test {
    void open(const std::string& machines) {
        model = yard(machines).scenario.model;
        readings = World(model, 1).readings();
        ground = std::make_unique<GroundImage>(model->site);
        director = std::make_unique<Director>(model);
        director->follow(readings, *ground);
    }

    // The share of the picture's half width or height that a machine reaches to, judged by its parts' and tools'
    // places.
    double spread(std::size_t machine, View view, std::optional<std::size_t> seat) const {
        std::vector<Pose> poses = readings.machines[machine].parts;
        if (const auto tool = model->toolOf(machine)) poses.push_back(readings.tools[*tool].pose);
        if (const auto bed = model->bedOf(machine)) poses.push_back(readings.beds[*bed].pose);
        double most = 0;
        for (const Pose& pose : poses) most = std::max(most, offCentre(pose.position, view, seat));
        return most;
    }

    double offCentre(const Vec3& point, View view, std::optional<std::size_t> seat) const {
        const Camera camera = director->camera(view, {.seat = seat}, readings, 1, *ground);
        const glm::dvec4 clip = camera.matrix(kAspect) * glm::dvec4(point - camera.eye, 1);
        return clip.w > 0 ? std::max(std::abs(clip.x), std::abs(clip.y)) / clip.w : kInfinity;
    }

    // Slides a machine that is the only one along x for a step.
    void slide(double speed) {
        const Vec3 step(speed * kStep, 0, 0);
        ++readings.steps;
        readings.machines[0].speed = speed;
        readings.machines[0].position += step;
        for (Pose& part : readings.machines[0].parts) part.position += step;
        for (ToolReading& tool : readings.tools) tool.pose.position += step;
        for (BedReading& bed : readings.beds) bed.pose.position += step;
        director->follow(readings, *ground);
    }

    std::shared_ptr<const Model> model;
    Readings readings;
    std::unique_ptr<GroundImage> ground;
    std::unique_ptr<Director> director;
};

TEST_F(MachineViews, EachMachineIsSeenWholeAndLargeAndItsWorkFromTheCab) {
    for (const std::string name : {"excavator", "mini-excavator", "loader", "dozer", "truck"}) {
        open(R"([{"model": ")" + name + R"(", "at": [12, 12], "heading_deg": 140}])");
        for (const std::optional<std::size_t> seat : {std::optional<std::size_t>(), {0}}) {
            for (const View view : {View::chase, View::top}) {
                EXPECT_LT(spread(0, view, seat), 0.95) << name << " " << viewName(view);
                EXPECT_GT(spread(0, view, seat), 0.25) << name << " " << viewName(view);
            }
        }
        const Vec3 work = model->toolOf(0) ? readings.tools[0].pose.position : readings.beds.at(0).pose.position;
        EXPECT_LT(offCentre(work, View::zones, 0), 0.5) << name;
        EXPECT_TRUE(!model->toolOf(0) || offCentre(work, View::cab, 0) < 1) << name;
    }
}

TEST_F(MachineViews, APictureShowsTheCrewAndASeatItsOwnMachine) {
    open(R"([{"model": "excavator", "at": [5, 4]}, {"model": "loader", "at": [17, 20], "heading_deg": 200}])");
    for (const View view : {View::chase, View::top}) {
        for (const std::size_t machine : {0, 1}) {
            EXPECT_LT(spread(machine, view, std::nullopt), 0.95);
            EXPECT_LT(spread(machine, view, machine), 0.95);
            const Vec3 subject = director->camera(view, {.seat = machine}, readings, 1, *ground).subject;
            EXPECT_LT(glm::distance(subject, readings.machines[machine].position),
                      glm::distance(subject, readings.machines[1 - machine].position) / 2);
        }
    }
    EXPECT_LT(offCentre(readings.tools[1].pose.position, View::zones, 1), 0.5);
}

TEST_F(MachineViews, TheChaseViewKeepsUpAtFullSpeedAndDoesNotTurnRoundInReverse) {
    open(R"([{"model": "loader", "at": [12, 12]}])");
    const Vec3 forward = director->camera(View::chase, {.seat = 0}, readings, 1, *ground).forward;
    for (const double speed : {10.0, -10.0}) {
        for (int step = 0; step < 240; ++step) {
            slide(speed);
            ASSERT_LT(spread(0, View::chase, 0), 0.95);
            ASSERT_LT(spread(0, View::chase, std::nullopt), 1);
        }
        EXPECT_GT(glm::dot(director->camera(View::chase, {.seat = 0}, readings, 1, *ground).forward, forward), 0.999);
    }
}

TEST_F(MachineViews, PropsAloneAreFramed) {
    open("[]");
    readings.props = {{.pose = {{3, 4, 0.3}}}, {.pose = {{7, 3, 0.3}}}};
    director = std::make_unique<Director>(model);
    director->follow(readings, *ground);
    for (const View view : kViews) {
        for (const PropReading& prop : readings.props) EXPECT_LT(offCentre(prop.pose.position, view, {}), 0.8);
        EXPECT_GT(offCentre({20, 20, 0}, view, {}), 1);
    }
}

}  // namespace
}  // namespace berm::render
