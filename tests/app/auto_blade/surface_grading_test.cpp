// The demo operator on designs that are surfaces.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "app/operator/skill.hpp"
#include "app/training/attempt.hpp"
#include "tests/app/auto_blade/formula_site.hpp"

namespace berm::test {
namespace {

struct SurfaceJob {
    Formula ground, design;
    std::vector<Vec2> outline;
    std::string step, soil = "dirt-1", worksite = "{}";
    double limit = 600;  // s
};

struct Outcome {
    bool done = false;
    std::string faults;
    double onGrade = 0, onAuto = 0;  // the share within 50 mm, and seconds
};

// The dozer starts at (12, 30), facing east.
Outcome demonstrate(const SurfaceJob& job) {
    Scenario scenario = scenarioOf(fmt::format(
        R"({{"format": 1, "particle_budget": 400, "terrain": {{"size": [70, 60], "cell": 0.2, "soil": "{}"}},
             "machines": [{{"model": "dozer", "at": [12, 30]}}], "worksite": {},
             "design": [{{"name": "job", "outline": [[20, 20], [40, 20], [40, 40]], "level": 0}}],
             "exercise": {{"limits": {{"stray_margin": 7}}, "time_limit": 7200, "steps": [
                 {{"do": "grade", "prompt": "Grade.", "shape": "job", "within": 0.05, {}}},
                 {{"do": "wait", "prompt": "Wait.", "seconds": 0.1}}]}}}})",
        job.soil, job.worksite, job.step));
    const auto model = onGround(scenario, job.ground);
    model->worksite.design = {
        {.name = "job", .outline = job.outline, .surface = std::make_shared<FormulaSurface>(job.design)}};
    World world(model, 1);
    Attempt attempt(scenario.exercise, world);
    const auto demo = makeExerciseOperator(*model, attempt.coach());
    Controls controls{{Levers{}}, {Switches{}}};
    Outcome outcome;
    while (!attempt.over() && world.readings().time() < job.limit) {
        demo->work(world, controls);
        world.step(controls);
        attempt.observe(world);
        outcome.onAuto += world.readings().machines[0].onAuto ? kStep : 0;
    }
    outcome.done = attempt.coach().done();
    for (const Fault& fault : attempt.faults()) outcome.faults += fault.what + " ";

    double all = 0;
    for (int j = 0; j < 120; ++j) {
        for (int i = 0; i < 140; ++i) {
            const Vec2 point = Vec2(i + 0.3, j + 0.3) / 2.0;
            if (distanceOutside(job.outline, point) > 0) continue;
            ++all;
            outcome.onGrade += std::abs(world.groundHeight(point) - job.design(point.x, point.y)) <= 0.05 ? 1 : 0;
        }
    }
    outcome.onGrade /= all;
    fmt::print("{:.0f} s, {:.0f} s on automatic, {:.0f} % within 50 mm\n", world.readings().time(), outcome.onAuto,
               100 * outcome.onGrade);
    return outcome;
}

double hillside(double x, double y) {
    return 0.04 * (x - 30) + 0.03 * (y - 30) + 0.08 * std::sin(0.5 * x) * std::cos(0.4 * y);
}

void expectDone(const Outcome& outcome, double share) {
    EXPECT_TRUE(outcome.done);
    EXPECT_EQ(outcome.faults, "");
    EXPECT_GT(outcome.onGrade, share);
    EXPECT_GT(outcome.onAuto, 20);
}

TEST(SurfaceGrading, ItCarriesCutToFillThatLiesBehindIt) {
    expectDone(demonstrate({.ground = hillside,
                            .design = [](double x, double) { return 0.01 * (x - 30) - 0.04; },
                            .outline = boxOutline({22, 25}, {38, 35}),
                            .step = R"("share": 0.8)",
                            .limit = 900}),
               0.77);
}

TEST(SurfaceGrading, ItPushesTheSurplusOfACrownedRoadOffBetweenStakes) {
    const auto road = [](double x, double y) { return 0.04 * (x - 30) - 0.15 - 0.02 * std::abs(y - 30); };
    expectDone(demonstrate({.ground = hillside,
                            .design = road,
                            .outline = boxOutline({20, 27}, {30, 33}),
                            .step = R"("share": 0.8)",
                            .soil = "clay",
                            .worksite = R"({"stakes": [{"at": [25, 24]}, {"at": [25, 36]}, {"at": [35, 32]}]})"}),
               0.75);
}

TEST(SurfaceGrading, ItFetchesFillFromARidge) {
    const auto ground = [](double x, double y) {
        return 0.02 * x + std::max(std::min(0.8 - 0.38 * std::abs(x - 21), 2 - 0.38 * std::abs(y - 30)), 0.0);
    };
    expectDone(demonstrate({.ground = ground,
                            .design = [](double x, double) { return 0.02 * x + 0.15; },
                            .outline = boxOutline({24, 27.5}, {31, 32.5}),
                            .step = R"("share": 0.8, "from": [21, 30])"}),
               0.75);
}

}  // namespace
}  // namespace berm::test
