#include <thread>

#include "tests/app/grids/made_image.hpp"

namespace berm {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr double kUsFoot = 1200.0 / 3937;
constexpr const char* kAscii = "ncols 3\nnrows 2\nxllcorner 6000000\nyllcorner 2000000\ncellsize 10\n4 5 6\n1 2 3\n";

// Of a MadeImage as it stands. Its heights are exact in floats.
void expectUsualSlope(const SurveyFile& survey, double within = 0) {
    const HeightGrid grid = wholeOf(survey);
    ASSERT_EQ(grid.extent(), Vec2(98, 38));
    EXPECT_EQ(grid.first, Vec2(500'001, 4'400'001));
    for (int j = 0; j < 20; ++j) {
        for (int i = 0; i < 50; ++i) ASSERT_NEAR(grid.at(i, j), 100 + i / 8.0 - (19 - j) / 4.0, within);
    }
    const Raster::Tally tally = survey.raster->tally({});
    EXPECT_NEAR(tally.lowest, 95.25, within);
    EXPECT_NEAR(tally.highest, 106.125, within);
    EXPECT_EQ(tally.missing, 0);
    EXPECT_THAT(tally.warnings, IsEmpty());
}

TEST_F(GridFiles, EveryPackingGivesTheSameGround) {
    for (const std::vector<const char*>& options : std::vector<std::vector<const char*>>{
             {},
             {"TILED=YES", "BLOCKXSIZE=16", "BLOCKYSIZE=16", "COMPRESS=DEFLATE", "PREDICTOR=3"},
             {"BIGTIFF=YES", "COMPRESS=LZW", "BLOCKYSIZE=3"},
             {"ENDIANNESS=BIG", "COMPRESS=PACKBITS"}}) {
        expectUsualSlope(read({.options = options}));
    }
    expectUsualSlope(read({.type = GDT_Float64, .driver = "COG"}));
    expectUsualSlope(
        read({.also = [](GDALDatasetH image, auto) { GDALSetMetadataItem(image, "AREA_OR_POINT", "Point", ""); }}));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1) << "nothing is left beside it";
}

TEST_F(GridFiles, WholeNumbersTakeTheirScaleAndUnit) {
    const auto scaled = [](auto, GDALRasterBandH band) {
        GDALSetRasterScale(band, 0.125);
        GDALSetRasterOffset(band, 100);
    };
    expectUsualSlope(read({.type = GDT_Int16, .value = [](int x, int y, int) { return x - 2 * y; }, .also = scaled}));

    MadeImage millimetres{.type = GDT_Int32, .value = [](int x, int y, int) { return 100'000 + 125 * x - 250 * y; }};
    EXPECT_THAT(refusal([&] { read(millimetres).raster->tally({}); }), HasSubstr("height_scale"));
    expectUsualSlope(read(millimetres, {.heightScale = 0.001}), 1e-12);
    millimetres.also = [](auto, GDALRasterBandH band) { GDALSetRasterUnitType(band, "mm"); };
    expectUsualSlope(read(millimetres), 1e-12);
}

TEST_F(GridFiles, RowsAndColumnsMayRunEitherWay) {
    expectUsualSlope(read({.transform = GeoTransform{500'100, -2, 0, 4'400'000, 0, 2},
                           .value = [](int x, int y, int) { return 100 + (49 - x) / 8.0 - (19 - y) / 4.0; }}));
}

TEST_F(GridFiles, ATurnedGridLiesOnItsOwnPlane) {
    const auto plane = [](const Vec2& p) { return 50 + 0.1 * p.x - 0.05 * p.y; };
    const Vec2 along(1.6, 1.2), down(1.2, -1.6);
    const SurveyFile survey =
        read({.type = GDT_Float64,
              .transform = GeoTransform{0, along.x, down.x, 0, along.y, down.y},
              .value = [&](int x, int y, int) { return plane((x + 0.5) * along + (y + 0.5) * down); }});
    EXPECT_THAT(survey.assumed, hasSentence("36.87 degrees"));
    const HeightGrid grid = wholeOf(survey);
    int measured = 0;
    for (int k = 0; k < grid.columns * grid.rows; ++k) {
        const Vec2 place = grid.lattice().place(k % grid.columns, k / grid.columns);
        const Vec2 cell(glm::dot(place, along) / 4, glm::dot(place, down) / 4);
        measured += std::isnan(grid.heights[k]) ? 0 : 1;
        if (!SiteBox{{0.6, 0.6}, {49.4, 19.4}}.holds(cell)) continue;
        ASSERT_NEAR(grid.heights[k], plane(place), 1e-9);
    }
    EXPECT_NEAR(measured, 1000, 15);  // cells on the rim fall in or out
    EXPECT_EQ(survey.raster->tally({}).missing, std::ssize(grid.heights) - 1000);
}

TEST_F(GridFiles, GapsAreKnownHoweverTheyAreMarked) {
    const auto withGap = [](double mark) {
        return [=](int x, int y, int) { return x == 3 && y == 19 ? mark : 100 + x; };
    };
    const auto expectOneGap = [](const SurveyFile& survey) {
        EXPECT_TRUE(std::isnan(wholeOf(survey).at(3, 0)));
        const Raster::Tally tally = survey.raster->tally({});
        EXPECT_EQ(std::tuple(tally.missing, tally.lowest, tally.highest), std::tuple(1, 100, 149));
        return tally.warnings;
    };
    for (const double mark : {-9999.0, 0.0, -99.9, 3.4028235e38, std::nan("")}) {
        const auto declare = [=](auto, GDALRasterBandH band) { GDALSetRasterNoDataValue(band, mark); };
        EXPECT_THAT(expectOneGap(read({.value = withGap(mark), .also = declare})), IsEmpty()) << mark;
    }
    EXPECT_THAT(expectOneGap(read({.value = withGap(-99.9)}, {.noData = -99.9})), IsEmpty());
    for (const auto& [mark, name] : {std::pair(-9999.0, "-9999"),
                                     {-10000, "-10000"},
                                     {-32767, "-32767"},
                                     {-32768, "-32768"},
                                     {65535, "65535"},
                                     {-3.4e38, "-3.4e+38"}}) {
        EXPECT_THAT(expectOneGap(read({.value = withGap(mark)})),
                    ElementsAre(AllOf(HasSubstr(name), HasSubstr("east 500007.00, north 4400001.00"))));
    }
    expectOneGap(read({.system = "EPSG:2232", .value = withGap(-32767)}, {.heightUnit = LengthUnit::metre}));

    expectOneGap(read({.bands = 2, .options = {"ALPHA=YES"}, .value = [&](int x, int y, int band) {
                           return band == 0 ? 100 + x : withGap(0)(x, y, 0);
                       }}));
    CPLSetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES");
    expectOneGap(
        read({.value = withGap(7), .also = [](GDALDatasetH image, GDALRasterBandH band) {
                  GDALCreateDatasetMaskBand(image, GMF_PER_DATASET);
                  GDALFillRaster(GDALGetMaskBand(band), 255, 0);
                  GByte hidden = 0;
                  EXPECT_EQ(GDALRasterIO(GDALGetMaskBand(band), GF_Write, 3, 19, 1, 1, &hidden, 1, 1, GDT_Byte, 0, 0),
                            CE_None);
              }}));
}

TEST_F(GridFiles, MinusNineThousandInAnAsciiGridIsNoPit) {
    for (const char* header : {"", "NODATA_value 0\n"}) {
        const SurveyFile survey =
            readSurvey(folder.write("a.asc", replaced(kAscii, "4 5", header + std::string("4 -9999"))));
        EXPECT_TRUE(std::isnan(wholeOf(survey).at(1, 1)));
        EXPECT_EQ(survey.raster->tally({}).lowest, 1);
        EXPECT_THAT(survey.raster->tally({}).warnings, hasSentence("-9999, at east 6000015.00, north 2000015.00"));
    }
}

TEST_F(GridFiles, LikelyFillersAndWildHeightsAreNamedAndKept) {
    const auto warningsOf = [&](const std::function<double(int, int)>& height) {
        return read({.width = 200, .height = 40, .value = [&](int x, int y, int) { return height(x, y); }})
            .raster->tally({})
            .warnings;
    };
    EXPECT_THAT(warningsOf([](int x, int y) { return x < 150 ? 0 : 12 + y * 0.1; }),
                ElementsAre(AllOf(HasSubstr("6000 cells hold 0"), HasSubstr("no_data"))));
    EXPECT_THAT(warningsOf([](int x, int y) { return x == 70 && y == 9 ? 812.5 : 80 + y * 0.1; }),
                ElementsAre(HasSubstr("812.5, at east 500141.00, north 4400021.00")));
    EXPECT_THAT(warningsOf([](int x, int y) { return x == 10 && y == 9 ? 170.5 : 80 + x; }),
                ElementsAre(HasSubstr("170.5 at east 500021.00")));  // within the hill's range
    EXPECT_THAT(warningsOf([](int x, int y) { return x < 2 && y < 2 ? -999 : 80 + y * 0.1; }),
                ElementsAre(HasSubstr("4 cells hold -999,")));

    EXPECT_THAT(warningsOf([](int x, int) { return std::max(0.0, 20 - std::abs(x - 100) * 0.7); }), IsEmpty())
        << "a heap";
    EXPECT_THAT(warningsOf([](int x, int y) { return (x < 90 ? 300 : 340) + y * 0.1; }), IsEmpty()) << "a quarry face";
    EXPECT_THAT(warningsOf([](int x, int) { return x < 90 ? 0 : 5; }), IsEmpty()) << "a pad";
}

TEST_F(GridFiles, TheWrongFootWouldShiftTheSite) {
    const auto cornerOf = [](const SurveyFile& survey) { return survey.raster->lattice().edges().low.x; };
    MadeImage image{.transform = GeoTransform{6e6, 2, 0, 2e6, 0, -2}, .system = "EPSG:2229"};
    const SurveyFile us = read(image);
    EXPECT_NEAR(cornerOf(us), 6e6 * kUsFoot, 1e-6);
    EXPECT_NEAR(wholeOf(us).at(0, 19), 100 * kUsFoot, 1e-9);
    EXPECT_NEAR(cornerOf(us) - cornerOf(read(image, {.unit = LengthUnit::foot})), 3.66, 0.005);

    image.system = R"(LOCAL_CS["",UNIT["foot",0.3048]])";
    EXPECT_NEAR(cornerOf(read(image)), 6e6 * 0.3048, 1e-6);
    EXPECT_THAT(read(image).assumed, hasSentence("3.86 m away"));  // with the northing's share

    const auto ascii = folder.write("a.asc", kAscii);
    EXPECT_THAT(readSurvey(ascii).assumed, hasSentence("metres are assumed"));
    EXPECT_NEAR(cornerOf(readSurvey(ascii, {.unit = LengthUnit::usFoot})), 6e6 * kUsFoot, 1e-6);
    for (const char* prj :
         {R"(LOCAL_CS["Job",UNIT["Foot_US",0.3048006096012192]])",
          "Projection STATEPLANE\r\nFipszone 405\r\nDatum NAD83\r\nUnits FEET\r\nZunits NO\r\nParameters\r\n"}) {
        folder.write("A.PRJ", prj);
        EXPECT_NEAR(cornerOf(readSurvey(ascii)), 6e6 * kUsFoot, 1e-6) << prj;
    }
}

TEST_F(GridFiles, HeightsMayHaveAUnitOfTheirOwn) {
    const auto heightOf = [](const SurveyFile& survey) { return wholeOf(survey).at(0, 19); };
    const auto inFeet = [](auto, GDALRasterBandH band) { GDALSetRasterUnitType(band, "ft"); };
    EXPECT_NEAR(heightOf(read({.system = "EPSG:26913+6360"})), 100 * kUsFoot, 1e-9);
    EXPECT_NEAR(heightOf(read({.system = "EPSG:2232+5703"})), 100, 1e-9);
    EXPECT_NEAR(heightOf(read({.system = "EPSG:26913", .also = inFeet})), 30.48, 1e-9);
    EXPECT_NEAR(heightOf(read({.system = "EPSG:2232", .also = inFeet})), 100 * kUsFoot, 1e-9);
    EXPECT_NEAR(heightOf(read({.system = "EPSG:2232+6360"}, {.heightUnit = LengthUnit::metre})), 100, 1e-9);
    EXPECT_NEAR(heightOf(read({.system = "EPSG:2232+6360"}, {.system = "EPSG:26913"})), 100 * kUsFoot, 1e-9);
}

TEST_F(GridFiles, DegreesAreLaidFlat) {
    MadeImage image{.transform = GeoTransform{10, 1e-5, 0, 45.0001, 0, -1e-5}, .system = "EPSG:4326"};
    for (const char* system : {"EPSG:4326", ""}) {
        image.system = system;
        const SurveyFile survey = read(image);
        const Vec2 size = survey.raster->lattice().edges().size();
        EXPECT_EQ(survey.georeference.unit, LengthUnit::degree);
        EXPECT_NEAR(size.x, 50e-5 * 78'847, 1e-3);  // the lengths of a degree at 45 N, from tables
        EXPECT_NEAR(size.y, 20e-5 * 111'132, 1e-3);
        EXPECT_EQ(wholeOf(survey).at(0, 19), 100);
    }
}

TEST_F(GridFiles, DoubtfulSystemsGetAWarning) {
    EXPECT_THAT(read({.system = "EPSG:32613"}).warnings, IsEmpty());
    EXPECT_THAT(read({.transform = GeoTransform{0, 2, 0, 8'399'738, 0, -2}, .system = "EPSG:3857"}).warnings,
                hasSentence("1.99 m east"));  // a / (N cos 60) is 1.995
    EXPECT_THAT(read({.transform = GeoTransform{4'400'000, 2, 0, 500'000, 0, -2}, .system = "EPSG:32613"}).warnings,
                hasSentence("far from where"));
    const SurveyFile mislabelled = read({.system = "EPSG:4326"});
    EXPECT_THAT(mislabelled.warnings, hasSentence("was left out"));
    expectUsualSlope(mislabelled);

    SurveyFile survey{.file = folder / "design.xml"};
    settleReference(survey, {.unit = LengthUnit::foot, .system = "EPSG:2229"}, {}, {6e6, 0}, {6e6, 1});
    EXPECT_EQ(survey.georeference.unit, LengthUnit::foot);
    EXPECT_THAT(survey.warnings, hasSentence("3.66 m"));
    EXPECT_THAT(refusal([&] { read({}, {.system = "EPSG:99999"}); }), HasSubstr("\"crs\" must be a coordinate system"));
}

TEST_F(GridFiles, SidecarsPlaceAnImage) {
    const SurveyFile unplaced = read({.transform = {}});
    EXPECT_EQ(unplaced.raster->lattice().edges().high, Vec2(50, 20));
    EXPECT_THAT(unplaced.warnings, hasSentence("pixel"));
    expectUsualSlope(read({.transform = {}}, {.pixel = 2, .corner = Vec2(500'000, 4'400'000)}));

    folder.write("Ground.TFW", "2,0\r\n0\r\n0\r\n-2,0\r\n500001,0\r\n4400039,0\r\n");
    expectUsualSlope(read({.transform = {}}));
    folder.write("Ground.TFW", "2\n0\n0\n-2\n");
    EXPECT_THAT(refusal([&] { read({.transform = {}}); }), HasSubstr("Ground.TFW:5"));

    folder.write("ground.tif.aux.xml", R"(<PAMDataset><GeoTransform>5e5, 2, 0, 4400040, 0, -2</GeoTransform>
        <PAMRasterBand band="1"><NoDataValue>9.525E+01</NoDataValue></PAMRasterBand></PAMDataset>)");
    EXPECT_EQ(readSurvey(folder / "ground.tif").raster->tally({}).missing, 1);
}

TEST_F(GridFiles, AHeightmapNeedsItsScale) {
    const auto file = MadeImage{
        .type = GDT_UInt16, .driver = "PNG", .value = [](int x, int y, int) {
            return 10'000 + 125 * x - 250 * y;
        }}.write(folder / "map.png");
    EXPECT_THAT(refusal([&] { readSurvey(file); }), AllOf(HasSubstr("\"pixel\""), HasSubstr("\"height_scale\"")));
    folder.write("map.pgw", "2\n0\n0\n-2\n500001\n4400039\n");
    const SurveyOptions scale{.heightScale = 0.001, .heightOffset = 90};
    expectUsualSlope(readSurvey(file, scale), 1e-12);

    const std::string bytes = folder.read("map.png");
    EXPECT_THAT(refusal([&] { readSurvey(folder.write("map.png", bytes.substr(0, bytes.size() - 40)), scale); }),
                HasSubstr("cut short"));
    const auto grey = MadeImage{.bands = 3, .type = GDT_Byte, .driver = "PNG"}.write(folder / "grey.png");
    EXPECT_THAT(readSurvey(grey, {.pixel = 1, .heightScale = 1}).warnings, hasSentence("only 8 bits"));
}

TEST_F(GridFiles, WhatIsNoWholeGridIsRefusedOnOpening) {
    EXPECT_THAT(refusal([&] { read({.bands = 3, .type = GDT_Byte}); }), HasSubstr("picture in colour"));
    EXPECT_THAT(refusal([&] { read({.height = 1}); }), HasSubstr("2 or more"));
    EXPECT_THAT(refusal([&] { readSurvey(folder.write("a.txt", "ncols 3\n")); }), HasSubstr("the header needs nrows"));

    for (const char* driver : {"GTiff", "COG"}) {
        MadeImage{.width = 600, .height = 30, .system = "EPSG:32613", .driver = driver}.write(folder / "whole.tif");
        const std::string bytes = folder.read("whole.tif");
        for (const std::size_t kept :
             {std::size_t{6}, std::size_t{100}, std::size_t{300}, bytes.size() / 2, bytes.size() - 5}) {
            EXPECT_THAT(refusal([&] { readSurvey(folder.write("cut.tif", bytes.substr(0, kept))); }),
                        HasSubstr("cut.tif: is damaged or cut short"))
                << driver << kept;
        }
    }

    const std::array<const char*, 5> sparse{"SPARSE_OK=YES", "TILED=YES", "BLOCKXSIZE=4096", "BLOCKYSIZE=4096",
                                            nullptr};
    GDALClose(GDALCreate(GDALGetDriverByName("GTiff"), (folder / "vast.tif").string().c_str(), 60'000, 60'000, 1,
                         GDT_Float32, sparse.data()));
    EXPECT_THAT(refusal([&] { readSurvey(folder / "vast.tif"); }), HasSubstr("60000 x 60000 cells, and the limit"));
}

// It is large enough to stay on the disk, and to be gone through by several threads.
TEST_F(GridFiles, ALargeGridIsReadInParts) {
    const auto height = [](int x, int y, int) { return x == 2000 && y == 1000 ? -9999 : x / 16.0 + y / 32.0; };
    const SurveyFile survey =
        read({.width = 2100, .height = 2050, .type = GDT_Float64, .options = {"TILED=YES"}, .value = height});
    double done = 0;
    const Raster::Tally tally = survey.raster->tally([&](double share) { done = share; });
    EXPECT_EQ(std::tuple(tally.lowest, tally.highest, tally.missing, done), std::tuple(0, height(2099, 2049, 0), 1, 1));
    EXPECT_THAT(tally.warnings, ElementsAre(HasSubstr("east 504001.00, north 4398039.00")));
    EXPECT_THROW(survey.raster->tally([](double) { throw std::domain_error("stopped"); }), std::domain_error);

    const auto readSome = [&](int column) {
        for (int row = 0; row < 1900; row += 190) {
            EXPECT_EQ(survey.raster->read(column, row, 128, 128).at(5, 7), height(column + 5, 2049 - row - 7, 0));
        }
    };
    std::thread other(readSome, 200);
    readSome(250);
    other.join();

    const HeightGrid rough = survey.raster->overview(100, {});
    EXPECT_EQ(rough.columns, 100);
    EXPECT_LT(glm::distance(rough.lattice().edges().high, survey.raster->lattice().edges().high), 1e-6);
    const Vec2 cell = (rough.lattice().place(30, 60) - Vec2(500'001, 4'400'039)) / Vec2(2, -2);
    EXPECT_NEAR(rough.at(30, 60), cell.x / 16 + cell.y / 32, 0.05);  // half a cell each way
}

TEST_F(GridFiles, AFilesOverviewsServeUnlessAFillerIsBlendedIn) {
    const auto roughHeight = [&](double corner) {
        const auto file = MadeImage{
            .width = 64, .height = 64, .value = [=](int x, int y, int) {
                return x < 10 && y < 10 ? corner : x % 4 == 2 ? 104 : 100;
            }}.write(folder / "a.tif");
        GDALDatasetH image = GDALOpen(file.string().c_str(), GA_Update);
        int factor = 4;
        EXPECT_EQ(GDALBuildOverviews(image, "AVERAGE", 1, &factor, 0, nullptr, nullptr, nullptr), CE_None);
        GDALClose(image);
        return readSurvey(file).raster->overview(16, {}).at(8, 8);
    };
    EXPECT_EQ(roughHeight(100), 101);
    EXPECT_EQ(roughHeight(-9999), 104);
}

}  // namespace
}  // namespace berm
