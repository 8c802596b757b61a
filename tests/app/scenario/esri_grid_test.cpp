#include "app/site/esri_grid.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "tests/app/scenario/refusal.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kGrid = R"(ncols 4
nrows 2
xllcorner 500
yllcorner 700
cellsize 2
NODATA_value -1
5 6 7 8.5
1 2 3 4
)";

HeightGrid read(const std::string& text) {
    const ScratchFolder folder;
    return readEsriGrid(folder.write("ground.asc", text));
}

TEST(EsriGrid, EverySpellingGivesTheSameGround) {
    for (const std::string& text : {
             std::string(kGrid),
             replaced(kGrid, "xllcorner 500\nyllcorner 700", "YLLCENTER\t701\r\n  XllCentre 5.01e2"),
             replaced(kGrid, "cellsize 2", "dx 2\ndy 2,0"),
             replaced(kGrid, "NODATA_value -1\n", "\n\n"),
             replaced(kGrid, "8.5", "+8,5"),
             replaced(kGrid, "5 6 7 8.5", "5, 6, 7, 8.5"),
             replaced(kGrid, "5 6 7 8.5\n1 2 3 4", "5,6,7,8.5\n,,,\n1,2,3,4"),
             replaced(kGrid, "5 6 7 8.5\n1 2 3 4", "5;6;7;8,5\n\n1;2;3;4;"),
             replaced(replaced(kGrid, "ncols 4", "ncols,4,,"), "5 6 7 8.5", R"("5",6,7,"8,5")"),
             "North field, 2 m grid\n\nDX team; 4 x 2\n" + std::string(kGrid),
             replaced(kGrid, "8.5\n", "8.5 "),
             replaced(kGrid, "7 8.5\n", "7\n8.5\n"),
             "\xEF\xBB\xBF" + std::string(kGrid) + "\x1A",
         }) {
        SCOPED_TRACE(text);
        const HeightGrid grid = read(text);
        EXPECT_EQ(grid.first, Vec2(501, 701));
        EXPECT_EQ(grid.extent(), Vec2(6, 2));
        EXPECT_THAT(grid.heights, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8.5));
    }
}

TEST(EsriGrid, MistakesNameTheirLine) {
    for (const Mistake& mistake : std::initializer_list<Mistake>{
             {"ncols 4", "ncol 4", R"(:1: "ncol" is not a header key of an ESRI ASCII grid; did you mean "ncols"?)"},
             {"ncols 4", "ncols 4.5", ":1: ncols must be a whole number"},
             {"nrows 2", "nrows 1", ":2: nrows must be from 2"},
             {"nrows 2", "nrows 20000000", "ncols x nrows may be at most 50000000"},
             {"nrows 2", "nrows 2\nNROWS 2", ":3: nrows is given twice"},
             {"ncols 4\nnrows 2", "ncols 2\nnrows 4", ":7: this row has 4 heights, but ncols is 2"},
             {"ncols 4\nnrows 2\n", "", "the header needs ncols"},
             {"cellsize 2", "cellsize 0.0000926", ":5: cellsize must be from 0.001"},
             {"cellsize 2", "cellsize nan", ":5: cellsize must be from 0.001"},
             {"cellsize 2", "cellsize 2\ndx 3", ":6: dx and cellsize are both given"},
             {"6 7", "6 seven", R"(:7: heights must be numbers with spaces between, got "seven")"},
             {"6 7", "6 inf", ":7: a height must be"},
             {"\n1 2", " 1\n2", ":7: this row has 5 heights, but ncols is 4"},
             {"1 2 3 4\n", "", "ends after 4 heights, but ncols x nrows is 8"},
             {"3 4\n", "3 4\n9\n", ":9: ncols x nrows is 8, but more follows"},
             {"5 6 7 8.5\n1 2 3 4", "-1 -1 -1 -1\n-1 -1 -1 -1", "at least one must be measured"},
         }) {
        EXPECT_THAT(refusal([&] { read(replaced(kGrid, mistake.piece, mistake.with)); }), HasSubstr(mistake.message));
    }
}

TEST(EsriGrid, GapsAreKnownByEveryUsualMark) {
    const auto withGap = [](const char* header, const char* mark) {
        return read(replaced(replaced(kGrid, "NODATA_value -1", header), "8.5", mark)).heights.back();
    };
    EXPECT_TRUE(std::isnan(withGap("NODATA_value -1", "-1.000")));
    EXPECT_TRUE(std::isnan(withGap("", "-9999")));
    EXPECT_TRUE(std::isnan(withGap("NODATA_value -1", "-9999")));
    EXPECT_TRUE(std::isnan(withGap("NODATA_value nan", "NaN")));
    EXPECT_TRUE(std::isnan(withGap("NODATA_value -3.4028234663852886e+38", "-3.402823e+38")));
}

TEST(HeightGrid, GapsAreFilledFromTheNearestGround) {
    const double gap = std::nan("");
    HeightGrid grid{.columns = 5, .rows = 2, .heights = {2, gap, gap, gap, 6, 2, gap, gap, gap, 6}};
    EXPECT_EQ(fillGaps(grid), 6U);
    EXPECT_THAT(grid.heights, ElementsAre(2, 2, 4, 6, 6, 2, 2, 4, 6, 6));
}

TEST(HeightGrid, ResamplingIsExactOnASaddle) {
    const auto saddle = [](double x, double y) { return 3 + 0.5 * x - 0.25 * y + 0.1 * x * y; };  // bilinear
    HeightGrid grid{.columns = 3, .rows = 5, .spacing = {3, 1.5}};
    for (int j = 0; j < 5; ++j) {
        for (int i = 0; i < 3; ++i) grid.heights.push_back(saddle(3 * i, 1.5 * j));
    }
    Site site{.columns = 16, .rows = 16, .cell = 0.4};
    site.heights = resample(grid, site);
    for (int j = 0; j < 16; ++j) {
        for (int i = 0; i < 16; ++i) ASSERT_NEAR(site.height(i, j), saddle(0.4 * i, 0.4 * j), 1e-12);  // rounding
    }
}

}  // namespace
}  // namespace berm
