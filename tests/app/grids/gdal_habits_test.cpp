// Where GDAL does what one would not expect.
#include <cstdlib>
#include <thread>

#include "app/site/photo_reader.hpp"
#include "app/site/writers.hpp"
#include "physics/terrain/orthophoto.hpp"
#include "tests/app/full_disk.hpp"
#include "tests/app/grids/made_image.hpp"

namespace berm {
namespace {

PhotoLayer photoOf(const std::filesystem::path& file, int most) {
    const SiteBox box{{0, 0}, {50, 20}};
    std::vector<std::string> notes;
    return readPhoto(file, {}, box, most, box, notes);
}

// At the west and east ends of its first row.
std::pair<int, int> alphasOf(const PhotoLayer& photo) {
    return {photo.rgba.at(3), photo.rgba.at(4 * static_cast<std::size_t>(photo.width) - 1)};
}

TEST_F(GridFiles, SignedBytesKeepTheirSign) {
    const HeightGrid grid = wholeOf(read({.type = GDT_Byte,
                                          .options = {"PIXELTYPE=SIGNEDBYTE"},
                                          .value = [](int x, int, int) { return x == 0   ? 128
                                                                                : x == 1 ? 251
                                                                                         : 7; },
                                          .also = [](auto, auto band) { GDALSetRasterNoDataValue(band, -128); }}));
    EXPECT_TRUE(std::isnan(grid.at(0, 0)));
    EXPECT_EQ(grid.at(1, 0), -5);
    EXPECT_EQ(grid.at(2, 0), 7);
}

TEST_F(GridFiles, OnlyTheVeryColourThatAPhotoMarksIsSeenThrough) {
    const MadeImage magentaAndWhite{
        .bands = 3,
        .type = GDT_Byte,
        .transform = std::nullopt,
        .driver = "PNG",
        .value = [](int x, int, int band) { return x < 25 && band == 1 ? 0 : 255; },
        .also = [](auto image, auto) { GDALSetMetadataItem(image, "NODATA_VALUES", "255 0 255", nullptr); }};
    EXPECT_EQ(alphasOf(photoOf(magentaAndWhite.write(folder / "a.png"), 50)), std::pair(0, 255));

    const MadeImage noneAndShadow{.bands = 3,
                                  .type = GDT_UInt16,
                                  .transform = std::nullopt,
                                  .options = {"PHOTOMETRIC=RGB"},
                                  .value = [](int x, int, int) { return x < 25 ? 0 : 200; },
                                  .also = [](auto, auto band) { GDALSetRasterNoDataValue(band, 0); }};
    EXPECT_EQ(alphasOf(photoOf(noneAndShadow.write(folder / "b.tif"), 50)), std::pair(0, 255));
}

TEST_F(GridFiles, AMaskHidesAsMuchFromAfar) {
    constexpr int kWidth = 1000, kHeight = 400;  // large enough for a JPEG to have overviews
    const auto hideTheWest = [](GDALDatasetH image, GDALRasterBandH band) {
        std::vector<GByte> shown(kWidth * std::size_t{kHeight});
        for (std::size_t k = 0; k < shown.size(); ++k) shown[k] = k % kWidth < kWidth / 2 ? 0 : 255;
        ASSERT_EQ(GDALCreateDatasetMaskBand(image, GMF_PER_DATASET), CE_None);
        ASSERT_EQ(GDALRasterIO(GDALGetMaskBand(band), GF_Write, 0, 0, kWidth, kHeight, shown.data(), kWidth, kHeight,
                               GDT_Byte, 0, 0),
                  CE_None);
    };
    const MadeImage made{
        kWidth, kHeight, 3, GDT_Byte, std::nullopt, "", {}, "JPEG", [](int, int, int) { return 90; }, hideTheWest};
    const auto file = made.write(folder / "a.jpg");
    for (const int most : {kWidth, 20}) EXPECT_EQ(alphasOf(photoOf(file, most)), std::pair(0, 255)) << most;
}

TEST_F(GridFiles, ASystemThatTheKeysCannotHoldComesBackAllTheSame) {
    const auto file = MadeImage().write(folder / "a.tif");
    const std::string town = "+proj=col_urban +lat_0=4.68 +lon_0=-74.1 +x_0=500000 +y_0=4400000 +h_0=2550 +ellps=GRS80";
    for (const SurveyOptions& options :
         {SurveyOptions{.system = town}, SurveyOptions{.unit = LengthUnit::foot, .system = town},
          SurveyOptions{.system = "+proj=utm +zone=13 +datum=WGS84 +units=us-ft +vunits=m"}}) {
        const SurveyFile first = readSurvey(file, options);
        writeGeoTiff(wholeOf(first), first.georeference, folder / "b.tif");
        const SurveyFile second = readSurvey(folder / "b.tif");
        EXPECT_NE(second.georeference.system, "") << options.system;
        Vec3 place(500'000, 4'400'000, 0);
        reproject({&place, 1}, first.georeference, second.georeference);
        EXPECT_LT(glm::distance(place, Vec3(500'000, 4'400'000, 0)), 1e-3) << options.system;
        EXPECT_EQ(second.georeference.unit, first.georeference.unit) << options.system;
        EXPECT_NEAR(second.raster->lattice().first.x, first.raster->lattice().first.x, 1e-6) << options.system;
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2)
        << "nothing is left beside them";
}

TEST_F(GridFiles, AFullDiskLeavesTheEarlierGeoTiff) {
    const HeightGrid grid = wholeOf(read({}));
    const std::string earlier = folder.read("ground.tif");
    {
        const FullDisk full(100);
        EXPECT_THAT([&] { writeGeoTiff(grid, {}, folder / "ground.tif"); },
                    testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("ground.tif")));
    }
    EXPECT_EQ(folder.read("ground.tif"), earlier);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

// In a new process, since GDAL reads that file once. Berm's module must be the first to use GDAL there, so the image is
// one that the module wrote.
TEST(GdalModuleDeathTest, TheUsersGdalrcMovesNoSite) {
    const auto keepsItsPlace = [] {
        const ScratchFolder folder;
        setenv("GDAL_CONFIG_FILE", folder.write("gdalrc", "[configoptions]\nGDAL_GEOREF_SOURCES=NONE\n").c_str(), 1);
        writeGeoTiff({2, 2, {500, 700}, {1, 1}, {1, 2, 3, 4}}, {}, folder / "a.tif");
        return readSurvey(folder / "a.tif").raster->lattice().first == Vec2(500, 700);
    };
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(std::exit(keepsItsPlace() ? 0 : 1), testing::ExitedWithCode(0), "");
}

// PROJ's context belongs to a thread, and the module keeps the transformation.
TEST(Georeference, AMoveOutlastsTheThreadThatFirstMadeIt) {
    const Georeference from = describeSystem("EPSG:32612"), to = describeSystem("EPSG:32613");
    Vec3 first(7e5, 4.4e6, 0), second = first;
    std::thread([&] { reproject({&first, 1}, from, to); }).join();
    reproject({&second, 1}, from, to);
    EXPECT_LT(first.x, 3e5);
    EXPECT_EQ(first, second);
}

}  // namespace
}  // namespace berm
