#include "app/lab/report/report.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <cmath>
#include <nlohmann/json.hpp>

#include "app/files/input_error.hpp"
#include "app/lab/progress.hpp"
#include "app/lab/trials.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm::lab {
namespace {

using testing::HasSubstr, testing::Not;

Report example() {
    const double none = std::nan("");
    return {.experiment = "drop",
            .size = "quick",
            .soil = "<sand>",
            .result = {.title = "Drop in <sand>",
                       .settings = {{"grains", "Grains", 1200}},
                       .figures = {{"depth", "Depth", 0.0421, "m", 0.04, "Uehara"}, {"bounce", "Bounce", none}},
                       .tables = {{"balls",
                                   "Balls",
                                   {{"name", "Name"}, {"mass", "Mass", "kg"}},
                                   {{"steel, \"hard\"", 1.5}, {"=1+1", none}}}},
                       .plots = {{"path",
                                  "Path",
                                  {"t", "Time", "s"},
                                  {"z", "Height", "m"},
                                  {{"ball", {{0, 0}, {1, 2}, {1.5, none}, {2, 7}}}}}},
                       .warnings = {"It fell & broke."}}};
}

TEST(LabReport, JsonHoldsEveryPartAndNullForNone) {
    const auto json = nlohmann::json::parse(jsonOf(example()));
    EXPECT_EQ(json["format"], 1);
    EXPECT_EQ(json["figures"]["depth"]["value"], 0.0421);
    EXPECT_EQ(json["figures"]["depth"]["reference"], 0.04);
    EXPECT_TRUE(json["figures"]["bounce"]["value"].is_null());
    EXPECT_EQ(json["settings"]["grains"]["value"], 1200);
    EXPECT_EQ(json["tables"]["balls"]["rows"][0]["mass"], 1.5);
    EXPECT_EQ(json["plots"]["path"]["series"][0]["y"][3], 7);
    EXPECT_EQ(json["warnings"].size(), 1U);
}

TEST(LabReport, CsvQuotesTextAndMakesNoFormula) {
    EXPECT_EQ(csvOf(example().result.table("balls")), "name,mass\n\"steel, \"\"hard\"\"\",1.5\n'=1+1,\n");
}

TEST(LabReport, PageEscapesTextAndNeedsNoOtherFile) {
    const std::string page = pageOf(example());
    for (const char* absent : {"<sand>", "& broke", "src=", "href=", ">nan<"})
        EXPECT_THAT(page, Not(HasSubstr(absent)));
    for (const char* present : {"<svg", "Uehara", "Height, m"}) EXPECT_THAT(page, HasSubstr(present));
}

TEST(LabReport, ALineSpansItsFrameAndBreaksAtAGap) {
    // The frame is 650 by 270, from (62, 10), and the axes end at 2 and 7.
    EXPECT_THAT(svgOf(example().result.plots[0]), HasSubstr("M62.0 280.0L387.0 202.9M712.0 10.0"));
}

TEST(LabReport, PlotsOfNothingOrOfOnePointHaveAxes) {
    for (const std::vector<Point>& points : {std::vector<Point>{}, {{3, -1e-9}}, {{1e12, 5}, {1e12, 5}}}) {
        for (const bool plain : {false, true}) {
            const std::string svg = svgOf({.series = {{"", points}}, .equalAxes = plain});
            EXPECT_THAT(svg, Not(testing::ContainsRegex("nan|inf")));
        }
    }
}

TEST(LabReport, ASlashInAKeyMakesNoFolder) {
    const ScratchFolder folder;
    Report report = example();
    report.result.plots[0].key = "sand/gravel";
    writeReport(report, folder / "out");
    EXPECT_THAT(folder.read("out/drop-plot-sand_gravel.csv"), testing::StartsWith("series"));
}

TEST(LabReport, WritesAllItsFilesOrNone) {
    const ScratchFolder folder;
    checkFolder(folder / "out", "drop");
    EXPECT_TRUE(std::filesystem::is_empty(folder / "out"));
    writeReport(example(), folder / "out");
    EXPECT_THAT(folder.read("out/drop.csv"), HasSubstr("depth,Depth,0.0421,m,0.04,Uehara\n"));
    EXPECT_THAT(folder.read("out/drop-plot-path.csv"), testing::StartsWith("series,t,z\nball,0,0\n"));

    folder.write("other/drop.json", "earlier");
    std::filesystem::create_directory(folder / "other/drop-balls.csv");
    EXPECT_THROW(writeReport(example(), folder / "other"), InputError);
    EXPECT_EQ(folder.read("other/drop.json"), "earlier");
}

TEST(LabReport, APlotThatComesTwiceLosesNoFile) {
    const ScratchFolder folder;
    Report report = example();
    report.result.plots.push_back(report.result.plots.front());
    writeReport(report, folder / "out");
    EXPECT_THAT(folder.read("out/drop-plot-path.csv"), testing::StartsWith("series,t,z\n"));
}

TEST(LabReport, ATableOfResultsComesBeforeThePlots) {
    Report report = example();
    EXPECT_GT(pageOf(report).find("Balls"), pageOf(report).find("<svg"));
    report.result.tables[0].shown = Table::Shown::everywhere;
    EXPECT_LT(pageOf(report).find("Balls"), pageOf(report).find("<svg"));
}

TEST(LabProgress, TellsTheTimeLeftFromThePaceSoFar) {
    EXPECT_EQ(progressLine("Shearing", 0.25, 10), "Shearing: 25 %, about 30 s left");
    EXPECT_EQ(progressLine("Shearing", 0.5, 600), "Shearing: 50 %, about 10 min left");
    EXPECT_EQ(progressLine("Shearing", 0, 10), "Shearing: 0 %");
}

TEST(LabProgress, EachTrialRunsOnceAndAFailureIsPassedOn) {
    std::atomic<std::size_t> sum = 0;
    runTrials(10, 3, [&](std::size_t k, Workers&) { sum += std::size_t{1} << k; });
    EXPECT_EQ(sum, 1023U);
    const auto fail = [](std::size_t k, Workers&) {
        if (k == 4) throw InputError("no");
    };
    EXPECT_THROW(runTrials(10, 3, fail), InputError);
}

}  // namespace
}  // namespace berm::lab
