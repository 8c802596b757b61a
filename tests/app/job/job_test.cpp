// Designs from files in scenarios, and the exercises that are made from a ground and a design.
#include <gmock/gmock.h>

#include "app/editor/manuscript.hpp"
#include "app/job/job_maker.hpp"
#include "app/operator/skill.hpp"
#include "app/records/reports.hpp"
#include "app/site/writers.hpp"
#include "app/training/grading.hpp"
#include "tests/app/scoring/lesson.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;
using Heights = std::function<double(double, double)>;

constexpr Vec2 kFar(21'500'000, 6'780'000);

Heights level(double height) {
    return [height](double, double) { return height; };
}

// Level ground at 0, with a cut in it whose sides rise at this slope.
Heights pit(const SiteBox& floor, double depth, double slope) {
    return [=](double x, double y) {
        return std::min(slope * glm::distance(Vec2(x, y), glm::clamp(Vec2(x, y), floor.low, floor.high)) - depth, 0.0);
    };
}

// The world of a scenario whose ground has been put exactly on its design.
std::shared_ptr<const Model> finished(const Model& model) {
    auto site = std::make_shared<Site>(*model.site);
    site->wide = nullptr;
    site->heights.clear();
    for (int j = 0; j < site->rows; ++j) {
        for (int i = 0; i < site->columns; ++i)
            site->heights.push_back(designHeight(model.worksite.design, *model.site, Vec2(i, j) * site->cell)
                                        .value_or(model.site->height(i, j)));
    }
    auto done = std::make_shared<Model>(model);
    done->site = site;
    return done;
}

// By the demo operator.
Score attempted(const Scenario& scenario, double seconds) {
    World world(scenario.model, 1);
    Attempt attempt(scenario.exercise, world);
    const auto hands = makeExerciseOperator(*scenario.model, attempt.coach());
    Controls controls;
    while (!attempt.over() && world.readings().time() < seconds) {
        hands->work(world, controls);
        world.step(controls);
        attempt.observe(world);
    }
    return attempt.score(world);
}

class Job : public testing::Test {
protected:
    // Over a box from `shift`, in a unit of this many metres. NaN is no data.
    fs::path grid(const std::string& name, const Vec2& size, double cell, const Heights& heights,
                  const Vec2& shift = Vec2(0), double unit = 1) const {
        const glm::ivec2 count(glm::round(size / cell) + 1.0);
        std::string text =
            fmt::format("ncols {}\nnrows {}\nxllcenter {}\nyllcenter {}\ncellsize {}\nNODATA_value -9999\n", count.x,
                        count.y, shift.x / unit, shift.y / unit, cell / unit);
        for (int j = count.y - 1; j >= 0; --j) {
            for (int i = 0; i < count.x; ++i) {
                const double height = heights(i * cell, j * cell);
                text += std::isnan(height) ? "-9999 " : fmt::format("{:.5f} ", height / unit);
            }
            text += "\n";
        }
        return folder_.write(name, text);
    }

    // A road along a line, with its crown at `crown` m, and falling 3 % to each side.
    fs::path road(const std::vector<Vec2>& line, double width, double crown, const Vec2& shift = Vec2(0)) const {
        Tin tin;
        const Vec2 along = glm::normalize(line.back() - line.front()), left(-along.y, along.x);
        for (const Vec2& at : line) {
            for (const double side : {-0.5, 0.0, 0.5})
                tin.points.emplace_back(shift + at + side * width * left, crown - 0.03 * width * std::abs(side));
        }
        for (std::uint32_t k = 0; k + 3 < tin.points.size(); ++k) {
            if (k % 3 != 2) tin.faces.insert(tin.faces.end(), {{k, k + 3, k + 4}, {k, k + 4, k + 1}});
        }
        writeLandXml(tin, {}, "Road", folder_ / "road.xml");
        return folder_ / "road.xml";
    }

    Scenario read(const std::string& terrain, const std::string& design, const std::string& more = "") const {
        return loadScenario(folder_
                                .write("s.json", fmt::format(R"({{"format": 1, "terrain": {{{}}}, "design": {}{}}})",
                                                             terrain, design, more))
                                .string());
    }

    Scenario make(const JobOrder& order, const std::string& name = "out/job.json") {
        made_ = makeJob(order, folder_ / name);
        return loadScenario(made_.file.string());
    }

    // The machine starts clear and level, nothing is earned by standing there, and the design earns everything.
    static void expectFair(const Scenario& scenario) {
        World world(scenario.model, 1);
        Attempt attempt(scenario.exercise, world);
        for (int k = 0; k < 60; ++k) {
            world.step({});
            attempt.observe(world);
        }
        const MachineReading& machine = world.readings().machines[0];
        EXPECT_LT(std::max(std::abs(machine.pitch), std::abs(machine.roll)), radians(12));
        EXPECT_GT(distanceOutside(scenario.model->worksite.design[0].outline, Vec2(machine.position)), 2);
        const Score idle = attempt.score(world);
        EXPECT_TRUE(idle.faults.empty()) << idle.faults[0].what;
        EXPECT_LT(idle.parts[1].score, 30);

        const World done(finished(*scenario.model), 1);
        EXPECT_NEAR(attempt.score(done).parts[1].score, 100, 1e-9);
        for (std::size_t k = 1; k + 1 < scenario.exercise->steps.size(); ++k) {
            Goal goal(*scenario.exercise, k, world);
            EXPECT_LT(goal.progress(), 0.1);
            for (int step = 0; step < 90; ++step) goal.observe(done);
            EXPECT_TRUE(goal.met());
        }
    }

    ScratchFolder folder_;
    MadeJob made_;
};

const std::string kFlat = R"("size": [44, 40])";
const std::string kGraded =
    R"(, "machines": [{"model": "excavator", "at": [8, 8]}], "exercise": {"steps": [{"do": "grade", "prompt": "Grade."}]})";

TEST_F(Job, ADesignFromAFileIsItsOwnTrianglesInEveryForm) {
    road({{10, 20}, {30, 20}}, 6, -0.2);
    for (const char* form :
         {R"("road.xml")", R"(["road.xml"])", R"({"file": "road.xml"})", R"([{"file": "road.xml"}])"}) {
        const Earthwork work = read(kFlat, form).model->worksite.design.at(0);
        EXPECT_NEAR(work.heightAt({17.3, 21.5}, 0).value_or(9), -0.2 - 0.045, 1e-9);
        EXPECT_FALSE(work.heightAt({17.3, 23.1}, 0));
        EXPECT_NEAR(work.floorAt({17.3, 30}), -0.29, 0.005);
        EXPECT_NEAR(glm::length(work.gradient), 0, 1e-3);
    }
    const Earthwork part =
        read(kFlat, R"({"file": "road.xml", "offset": -0.3, "outline": [[0, 0], [15, 0], [15, 40], [0, 40]]})")
            .model->worksite.design.at(0);
    EXPECT_NEAR(part.heightAt({14, 20}, 0).value_or(9), -0.5, 1e-9);
    EXPECT_FALSE(part.heightAt({16, 20}, 0));
}

TEST_F(Job, ADesignThatCannotBeWorkedIsSaidToBeSo) {
    road({{10, 20}, {30, 20}}, 6, -12);
    EXPECT_THAT(read(kFlat, R"("road.xml")").notes, Contains(HasSubstr("into the rock")));
    EXPECT_THAT([&] { read(R"("size": [5, 5])", R"("road.xml")"); },
                ThrowsMessage<InputError>(HasSubstr("no part on the terrain")));
    EXPECT_THAT([&] { read(kFlat, R"({"file": "road.xml", "outline": [[0, 0], [5, 0], [5, 5]]})"); },
                ThrowsMessage<InputError>(HasSubstr("holds none of the design")));
    EXPECT_THAT([&] { read(kFlat, R"({"file": "road.xml", "level": 1})"); },
                ThrowsMessage<InputError>(HasSubstr("level")));
}

TEST_F(Job, ALongNarrowRoadIsGradedAtThousandsOfPoints) {
    road({{10, 10}, {300, 310}, {610, 610}}, 4, -0.2);
    const GradePoints points = gradePoints(*read(R"("size": [620, 620])", R"("road.xml")").model, 0);
    EXPECT_GT(points.points.size(), 2500U);
    EXPECT_LT(points.points.size(), 12'000U);
    EXPECT_NEAR(points.each * points.points.size() / (600 * std::sqrt(2.0) * 3.7), 1, 0.1);
}

TEST_F(Job, NoDataCountsTowardNoVolumeAndIsMarkedOnTheMap) {
    const auto holed = [](double west, double height) {
        return [=](double x, double y) { return x > west && x < west + 4 && y > 10 && y < 15 ? std::nan("") : height; };
    };
    grid("ground.asc", {30, 24}, 0.25, holed(12.1, 100));
    grid("design.asc", {30, 24}, 0.25, holed(20.1, 99.5));
    const Scenario scenario = read(
        R"("file": "ground.asc")",
        R"({"file": "design.asc", "grade_sides": true, "outline": [[9.95, 7.95], [25.95, 7.95], [25.95, 17.95], [9.95, 17.95]]})",
        kGraded);
    const World world(scenario.model, 1);
    const Score score = Attempt(scenario.exercise, world).score(world);
    EXPECT_NEAR(score.grade->left, 0.5 * (160 - 2 * 4 * 4.75), 2);
    EXPECT_EQ(score.grade->overDug, 0);
    const auto gaps = std::count(score.map.above.begin(), score.map.above.end(), CutFillMap::kNoData);
    EXPECT_NEAR(gaps * square(score.map.spacing), 4 * 4.75, 3);
    EXPECT_THAT(reportHtml(score), HasSubstr("no data where the map is hatched"));
}

TEST_F(Job, ASteepFaceIsAFaultOnlyInATrenchThatIsNotMeantToHaveIt) {
    const auto broken = [&](const Heights& design) {
        const fs::path file = grid("design.asc", {44, 40}, 0.2, design);
        Lesson lesson({.cohesion = 30'000,
                       .shapes = R"({"from": [24.6, 20], "to": [29, 20], "width": 1.3, "level": -1.2})",
                       .top = fmt::format(R"("design": "{}")", file.string())});
        lesson.dig(-1.65, 8.6, 5.2);
        lesson.wait(8);
        return lesson.broken();
    };
    const SiteBox trench{{24, 19.2}, {30, 20.8}};
    EXPECT_THAT(broken(pit(trench, 1.7, 1)), Contains("trench_sides"));
    EXPECT_THAT(broken(pit(trench, 1.7, 8)), Not(Contains("trench_sides")));
    EXPECT_THAT(broken(pit({{24, 12}, {38, 28}}, 1.7, 1)), Not(Contains("trench_sides")));
}

TEST_F(Job, DiggingIsStrayWhereTheOutlineHoldsNoDesign) {
    for (const double north : {20.0, 36.0}) {
        const fs::path file = road({{10, north}, {40, north}}, 4, -0.5);
        Lesson lesson(
            {.top = fmt::format(R"("design": {{"file": "{}", "outline": [[0, 0], [44, 0], [44, 40], [0, 40]]}})",
                                file.string()),
             .exercise = R"("limits": {"stray_area": 1})"});
        lesson.dig(-0.5);
        lesson.wait(2);
        EXPECT_EQ(lesson.broken().contains("stray_digging"), north > 30);
    }
}

TEST_F(Job, AtSurveyCoordinatesItScoresAsAtTheOrigin) {
    std::vector<Score> scores;
    for (const Vec2& shift : {Vec2(0), kFar}) {
        const Heights rolling = [](double x, double y) { return 17 + 0.01 * x + 0.05 * std::sin(y / 3); };
        const JobOrder order{.ground = grid("ground.asc", {30, 20}, 0.5, rolling, shift),
                             .design = road({{10, 8}, {16, 10}}, 2.5, 16.8, shift),
                             .machine = "excavator",
                             .replace = true};
        scores.push_back(attempted(make(order), 45));
    }
    const Score &near = scores[0], &far = scores[1];
    EXPECT_GT(near.moved, 300);
    EXPECT_NEAR(far.total, near.total, 1);
    EXPECT_NEAR(far.grade->area, near.grade->area, 0.05);
    EXPECT_NEAR(far.grade->left, near.grade->left, 0.15);  // a nanometre apart, the clods fall differently

    Records records(folder_ / "data");
    const RecordId id = records.save(records.begin({.trainee = records.guest()}, far.exercise), far);
    const Score kept = records.score(id);
    EXPECT_LT(glm::distance(kept.map.first - kFar, near.map.first), 1e-6);
    EXPECT_EQ(kept.map.above, far.map.above);
    EXPECT_THAT(reportHtml(records, ReportOn::attempt, id),
                testing::AllOf(HasSubstr(">21500010<"), HasSubstr(">6780010<")));
}

TEST_F(Job, ASurveyAsTightAsItsDesignGetsRoomAndOutlivesItsSources) {
    const fs::path ground = road({{0, 0}, {16, 12}}, 7, 18, kFar);
    fs::rename(ground, folder_ / "top.xml");
    made_ = makeJob({.ground = folder_ / "top.xml", .design = road({{0, 0}, {16, 12}}, 7, 17.7, kFar)},
                    folder_ / "out/job.json");
    EXPECT_NEAR(made_.volumes.cut, 20 * 7 * 0.3, 0.1);
    EXPECT_EQ(made_.machine, "dozer");
    for (const char* source : {"top.xml", "road.xml"}) fs::remove(folder_ / source);
    fs::rename(folder_ / "out", folder_ / "moved");
    const Scenario scenario = loadScenario((folder_ / "moved/job.json").string());
    expectFair(scenario);
    for (const Stake& stake : scenario.model->worksite.stakes) EXPECT_EQ(stake.label, "C 0.30");
    EXPECT_GE(scenario.model->worksite.stakes.size(), 4U);
}

TEST_F(Job, ALittleWorkInMuchFinishedGroundStillHasToBeDone) {
    const JobOrder order{.ground = grid("ground.asc", {60, 50}, 0.25, level(0)),
                         .design = grid("design.asc", {60, 50}, 0.25, pit({{30, 20}, {36, 21.5}}, 1, 2)),
                         .crop = SiteBox{{5, 5}, {55, 45}}};
    expectFair(make(order));
    EXPECT_EQ(made_.machine, "excavator");
    const SiteBox chosen = makeJob({.ground = order.ground, .design = order.design}, folder_ / "again.json").crop;
    EXPECT_TRUE(chosen.holds({29.6, 19.6}) && chosen.holds({36.4, 21.9}));
    EXPECT_LT(chosen.size().x * chosen.size().y, 50);
}

TEST_F(Job, AFillGetsEnoughSoilFromAHeapOutsideIt) {
    for (const char* machine : {"dozer", "excavator", "loader"}) {
        const Scenario scenario = make({.ground = grid("ground.asc", {60, 50}, 1, level(5)),
                                        .design = road({{20, 20}, {32, 25}}, 6, 5.4),
                                        .machine = machine,
                                        .replace = true});
        const Site& site = *scenario.model->site;
        double heap = 0;
        for (int k = 0; k < site.columns * site.rows; ++k) {
            const double rise = site.height(k % site.columns, k / site.columns) + scenario.model->origin.z - 5;
            heap += rise * square(site.cell);
            const Vec2 at = Vec2(glm::ivec2(k % site.columns, k / site.columns)) * site.cell;
            if (rise > 0.01) {
                ASSERT_FALSE(scenario.model->worksite.design[0].heightAt(at, 0));
                ASSERT_LT(glm::distance(at, scenario.exercise->steps[1].from.value()),
                          scenario.exercise->rules.limits.strayReach);
            }
        }
        const double spare = made_.machine == "dozer" ? 1.3 : 1;
        EXPECT_GT(heap, 1.3 * spare * made_.volumes.fill);
        EXPECT_LT(heap, 2 * spare * made_.volumes.fill);
        expectFair(scenario);
    }
}

TEST_F(Job, ALargeJobOnAHillIsCutDownToASitting) {
    const Heights hill = [](double x, double y) { return 900 + 0.3 * x + 0.02 * y; };
    const Scenario scenario = make(
        {.ground = grid("ground.asc", {400, 300}, 5, hill),
         .design = grid("design.asc", {400, 300}, 5, [&](double x, double y) { return hill(x, y) - 1 - x / 20; })});
    EXPECT_THAT(made_.parTime, testing::AllOf(testing::Gt(600), testing::Lt(1500)));
    EXPECT_LT(made_.crop.high.x, 40);
    EXPECT_THAT(made_.notes, Contains(HasSubstr("a part was taken")));
    expectFair(scenario);
}

TEST_F(Job, SpoilFromABankIsPutAtItsFoot) {
    const auto bank = [](double x) { return std::clamp(0.9 * (x - 38), 0.0, 4.0); };
    const Scenario scenario =
        make({.ground = grid("ground.asc", {80, 70}, 0.5, [&](double x, double) { return bank(x); }),
              .design = grid("design.asc", {80, 70}, 0.5, [&](double x, double) { return bank(x - 2); }),
              .crop = SiteBox{{37, 30}, {45, 38}}});
    EXPECT_LT(scenario.exercise->steps[1].to.value().x + scenario.model->origin.x, 38);
    expectFair(scenario);
}

TEST_F(Job, AMachineIsNotLedToItsWorkAcrossASteepSlope) {
    const Heights hill = [](double x, double) { return 0.33 * std::clamp(x - 30, 0.0, 30.0); };
    const Scenario scenario = make({.ground = grid("ground.asc", {90, 70}, 1, hill),
                                    .design = grid("design.asc", {90, 70}, 1, level(4)),
                                    .crop = SiteBox{{39, 30}, {45, 40}}});
    const World world(scenario.model, 1);
    const Vec2 start(world.readings().machines[0].position + scenario.model->origin);
    const Vec2 way = Vec2(42, 35) - start;
    EXPECT_TRUE(std::abs(way.y) < std::abs(way.x) || glm::length(way) < 12) << start.x << ' ' << start.y;
    expectFair(scenario);
}

TEST_F(Job, FeetAndDegreesAreKept) {
    const Heights pad = pit({{20, 15}, {32, 23}}, 0.3, 0.3);
    const double foot = metresIn(LengthUnit::usFoot);
    const Vec2 corner(6'000'000 * foot, 2'000'000 * foot);
    const SurveyOptions feet{.unit = LengthUnit::usFoot};
    const Scenario inFeet = make({.ground = grid("ground.asc", {50, 40}, 0.5, level(0), corner, foot),
                                  .design = grid("design.asc", {50, 40}, 0.5, pad, corner, foot),
                                  .groundOptions = feet,
                                  .designOptions = feet});
    EXPECT_EQ(inFeet.georeference->unit, LengthUnit::usFoot);
    EXPECT_NEAR(inFeet.model->worksite.design[0].floorAt(corner + Vec2(26, 19) - Vec2(inFeet.model->origin)) +
                    inFeet.model->origin.z,
                -0.3, 1e-4);
    expectFair(inFeet);
    EXPECT_THAT(inFeet.model->worksite.stakes, Contains(testing::Field(&Stake::label, "C 0.98")));
    EXPECT_THAT(inFeet.exercise->summary,
                testing::MatchesRegex(R"(Cut [0-9]+ cubic metres, to within 50 mm \(0.16 ft\) of the design.)"));
    const JobOrder cropInFeet{.ground = folder_ / "ground.asc",
                              .groundOptions = feet,
                              .crop = SiteBox{{6'000'000, 2'000'000}, {6'000'100, 2'000'100}}};
    EXPECT_THAT([&] { make(cropInFeet, "crop.json"); },
                testing::ThrowsMessage<InputError>(HasSubstr("give 1828803.7,609601.2,1828834.1,609631.7")));

    // A degree is about 111 km north, and at this latitude half that east.
    const SurveyOptions angles{.unit = LengthUnit::degree};
    const auto inDegrees = [&](const char* name, const Heights& heights) {
        return grid(name, {0.004, 0.002}, 1e-5,
                    [&](double x, double y) { return heights(x * 55'800 - 150, y * 111'400 - 20); }, {24, 60});
    };
    const Scenario scenario = make({.ground = inDegrees("g.asc", level(0)),
                                    .design = inDegrees("d.asc", pad),
                                    .groundOptions = angles,
                                    .designOptions = angles},
                                   "degrees.json");
    const Model& model = *scenario.model;
    const Vec3 middle = scenario.georeference->toMetres({24 + 176 / 55'800.0, 60 + 39 / 111'400.0, 0}) - model.origin;
    EXPECT_NEAR(model.worksite.design[0].heightAt(Vec2(middle), 0).value_or(9) + model.origin.z, -0.3, 1e-4);
    EXPECT_NEAR(distanceOutside(model.worksite.design[0].outline, Vec2(middle)), -5.5, 0.7);
    expectFair(scenario);
}

TEST_F(Job, NothingIsWrittenOverOrLeftBehind) {
    JobOrder order{.ground = grid("job.ground.tif", {40, 30}, 1, level(0)),
                   .design = road({{10, 15}, {20, 15}}, 5, -0.3),
                   .replace = true};
    const auto refuses = [&](const char* name, const char* words) {
        const auto count = [&] { return std::distance(fs::recursive_directory_iterator(folder_.path()), {}); };
        const auto before = count();
        EXPECT_THAT([&] { makeJob(order, folder_ / name); }, ThrowsMessage<InputError>(HasSubstr(words)));
        EXPECT_EQ(count(), before);
    };
    refuses("job.json", "one of the job's sources");
    order.replace = false;
    folder_.write("mine.json", "mine");
    refuses("mine.json", "--force");
    EXPECT_EQ(folder_.read("mine.json"), "mine");
    order.machine = "truck";
    refuses("a/b/new.json", "no bucket or blade");
    order.machine.clear();
    order.crop = SiteBox{{0, 0}, {5, 5}};
    refuses("new.json", "no work inside the crop");
    order.crop.reset();
    order.design = order.ground;
    refuses("new.json", "gives no work");
    order.design = road({{10, 15}, {20, 15}}, 5, 300);
    refuses("new.json", "other units");

    // As when the menu's Cancel is pressed.
    order.design.clear();
    EXPECT_THROW(makeJob(order, folder_ / "a/new.json",
                         [](double share) {
                             if (share == 1) throw std::logic_error("cancelled");
                         }),
                 std::logic_error);
    EXPECT_FALSE(fs::exists(folder_ / "a"));
}

TEST_F(Job, WithNoDesignItIsFreePlayFromTheLevelGround) {
    const Scenario scenario =
        make({.ground = grid("ground.asc", {90, 60}, 1, [](double x, double) { return 0.5 * std::max(x - 25, 0.0); })});
    EXPECT_FALSE(scenario.exercise);
    EXPECT_LT(scenario.model->machines.at(0).at.x + scenario.model->origin.x, 24);
}

TEST_F(Job, TheEditorSavesItWithNothingLostHereOrElsewhere) {
    make({.ground = grid("ground.asc", {40, 30}, 1, level(5), kFar),
          .design = road({{10, 15}, {20, 17}}, 6, 5.3, kFar)});
    const std::string text = folder_.read("out/job.json");
    Manuscript file(text, made_.file);
    EXPECT_EQ(file.writtenFor(made_.file), text);
    file.setNumber("/design/0/offset", 0.1);
    file.settle();
    const Scenario moved =
        loadScenario(folder_.write("other/copy.json", file.writtenFor(folder_ / "other/copy.json")).string());
    EXPECT_NEAR(moved.model->worksite.design[0].floorAt(kFar + Vec2(15, 16) - Vec2(moved.model->origin)) +
                    moved.model->origin.z,
                5.4, 1e-4);
    EXPECT_EQ(
        Manuscript(R"({"format": 1, "terrain": {"file": "ground.asc"}, "design": "road.xml"})", folder_ / "s.json")
            .text("/design/0/file"),
        (folder_ / "road.xml").generic_string());
}

}  // namespace
}  // namespace berm
