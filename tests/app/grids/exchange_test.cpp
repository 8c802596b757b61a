// Lining up, writing, photos, and what a file may not make Berm do.
#ifndef _WIN32
#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include <atomic>
#include <thread>

#include "app/site/photo_reader.hpp"
#include "app/site/writers.hpp"
#include "tests/app/grids/made_image.hpp"

namespace berm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Georeference referenceOf(const SurveyOptions& options, const Vec2& low = Vec2(0), const Vec2& high = Vec2(1)) {
    SurveyFile survey{.file = "nowhere/none"};
    settleReference(survey, {}, options, low, high);
    return survey.georeference;
}

Vec3 moved(Vec3 point, const Georeference& from, const Georeference& to) {
    reproject({&point, 1}, from, to);
    return point;
}

TEST(Georeference, OneProjectionInTwoUnitsIsOneSystem) {
    EXPECT_FALSE(systemsDiffer(describeSystem("EPSG:2232+6360"), describeSystem("epsg:26954")));
    EXPECT_FALSE(
        systemsDiffer(describeSystem("32613"), describeSystem("+proj=utm +zone=13 +datum=WGS84 +units=us-ft")));
    EXPECT_FALSE(systemsDiffer(describeSystem("EPSG:2232"), {}));
    EXPECT_TRUE(systemsDiffer(describeSystem("EPSG:2232"), describeSystem("EPSG:2231")));
    EXPECT_TRUE(systemsDiffer(describeSystem("EPSG:26713"), describeSystem("EPSG:26913")));
}

TEST(Georeference, PointsMoveAsTheProjectionsAreDefined) {
    // Colorado Central has its origin at 37 50' N, 105 30' W, and there reads 3,000,000 and 1,000,000 US feet.
    const Vec2 origin(-105.5, 37 + 50.0 / 60);
    const Georeference degrees = referenceOf({.system = "EPSG:4269"}, origin - 0.01, origin + 0.01);
    const Georeference feet = referenceOf({.system = "EPSG:2232"});
    const Vec3 flat = degrees.toMetres({origin, 7}), projected = moved(flat, degrees, feet);
    EXPECT_LT(glm::distance(projected, Vec3(Vec2(3e6, 1e6) * 1200.0 / 3937.0, 7)), 1e-4);
    EXPECT_LT(glm::distance(moved(projected, feet, degrees), flat), 1e-4);

    // This system lists its northing first. Its middle meridian, 21 E, reads 21,500,000.
    const Georeference finnish = referenceOf({.system = "EPSG:4258"}, {21, 61}, {21.1, 61.1});
    EXPECT_NEAR(moved(Vec3(0), finnish, describeSystem("EPSG:3875")).x, 21'500'000, 1e-4);

    const Georeference beside = referenceOf({.system = "EPSG:4269"}, origin, origin + 0.5);
    EXPECT_LT(glm::distance(moved(flat, degrees, beside), Vec3(0, 0, 7)), 1e-6);
    EXPECT_TRUE(std::isnan(moved({1e12, 0, 0}, describeSystem("EPSG:32613"), feet).x));
}

TEST(Georeference, DatumsThatDifferAreTold) {
    EXPECT_THAT(systemWarnings(describeSystem("EPSG:2232+6360"), describeSystem("EPSG:26913+5703")), IsEmpty());
    EXPECT_THAT(systemWarnings(describeSystem("EPSG:2232+6360"), describeSystem("EPSG:2232+5702")),
                ElementsAre(HasSubstr("are not converted")));
    EXPECT_THAT(systemWarnings(describeSystem("EPSG:26713"), describeSystem("EPSG:26913")),
                ElementsAre(HasSubstr("different datums")));
}

TEST_F(GridFiles, ASurfaceComesBackInItsOwnUnitsAndSystem) {
    using enum LengthUnit;
    const std::vector<std::pair<SurveyOptions, Vec2>> cases{
        {{.system = "EPSG:2232+6360"}, {3'336'890, 1'634'570}},
        {{.system = "EPSG:3875"}, {21'500'000, 6'780'000}},
        {{.system = "EPSG:4326"}, {-104.3, 39.5}},
        {{.heightUnit = usFoot, .system = "EPSG:4269"}, {-104.3, 39.5}},
        {{.unit = foot}, {6e6, 2e6}},
        {{.unit = usFoot, .heightUnit = foot}, {6e6, 2e6}},
        {{.heightUnit = foot}, {10, 20}},
        {{.unit = foot, .system = "EPSG:26913"}, {1.6e6, 14.4e6}},
        {{.heightUnit = metre, .system = "EPSG:2232"}, {3'336'890, 1'634'570}},
        {{}, {-5, 7}}};  // over the files of the one before
    for (const auto& [options, corner] : cases) {
        const Georeference to = referenceOf(options, corner, corner + 0.001);
        const HeightGrid grid{
            3, 2, Vec2(to.toMetres({corner, 0})) + 0.05, Vec2(0.1), {1700.1234, 1701, std::nan(""), 1702, 1703, 1704}};
        for (const char* name : {"tiff/out.TIF", "text/out.asc"}) {
            SCOPED_TRACE(testing::Message() << name << " " << options.system << " " << corner.x);
            writeSurface(grid, to, folder / name);
            const SurveyFile back = readSurvey(folder / name);
            const HeightGrid again = wholeOf(back);
            EXPECT_EQ(std::pair(back.georeference.unit, back.georeference.heightUnit),
                      std::pair(to.unit, to.heightUnit));
            EXPECT_EQ(back.georeference.system.empty(), to.system.empty());
            if (options.system == "EPSG:2232+6360" || options.system == "EPSG:3875") {
                EXPECT_EQ(back.georeference.system, options.system) << "the code is found again from a .prj";
            }
            EXPECT_EQ(systemsDiffer(back.georeference, to), to.unit == degree);
            EXPECT_LT(glm::distance(moved({again.lattice().place(2, 1), 0}, back.georeference, to),
                                    Vec3(grid.lattice().place(2, 1), 0)),
                      1e-5);
            EXPECT_THAT(again.heights,
                        testing::Pointwise(testing::NanSensitiveDoubleNear(1e-4), grid.heights));  // floats

            GDALAllRegister();
            GDALDatasetH theirs = GDALOpen((folder / name).string().c_str(), GA_ReadOnly);
            ASSERT_NE(theirs, nullptr);
            GeoTransform t{};
            GDALGetGeoTransform(theirs, t.data());
            EXPECT_LT(glm::length((Vec2(t[0], t[3] + 2 * t[5]) - corner) * to.scale), 1e-5);
            EXPECT_TRUE(to.system.empty() || GDALGetSpatialRef(theirs) != nullptr);
            GDALClose(theirs);
        }
    }
    EXPECT_THAT(refusal([&] { checkSurfaceName("out.dxf"); }), HasSubstr(".tif"));
}

// Red grows to the east and green to the north, by one a metre from the south-west corner.
MadeImage madePhoto() {
    return {.width = 200,
            .height = 80,
            .bands = 3,
            .type = GDT_Byte,
            .transform = GeoTransform{500'000, 1, 0, 4'400'080, 0, -1},
            .value = [](int x, int y, int band) { return band == 0   ? x
                                                         : band == 1 ? 79 - y
                                                                     : 200; }};
}

glm::ivec4 colourAt(const PhotoLayer& photo, const Vec2& place) {
    const glm::ivec2 pixel((place - photo.low) / (photo.high - photo.low) * Vec2(photo.width, photo.height));
    const std::uint8_t* rgba = &photo.rgba.at(4 * (pixel.y * photo.width + pixel.x));
    return {rgba[0], rgba[1], rgba[2], rgba[3]};
}

constexpr SiteBox kAnywhere{{0, 0}, {1e7, 1e7}};

TEST_F(GridFiles, APhotoLiesWhereItsFileSays) {
    const Georeference utm = referenceOf({.system = "EPSG:26913"}), state = referenceOf({.system = "EPSG:2232"});
    const Vec2 spot(500'150.5, 4'400'020.5);
    std::vector<std::string> notes;
    MadeImage made = madePhoto();
    made.system = "EPSG:26913";
    const auto file = made.write(folder / "photo.tif");
    EXPECT_TRUE(looksLikePhoto(file));

    const PhotoLayer whole = readPhoto(file, utm, kAnywhere, 1000, {}, notes);
    EXPECT_EQ(std::pair(whole.width, whole.height), std::pair(200, 80));
    EXPECT_EQ(colourAt(whole, spot), glm::ivec4(150, 20, 200, 255));
    writePhoto(whole, utm, folder / "again.tif");
    EXPECT_EQ(readPhoto(folder / "again.tif", utm, kAnywhere, 1000, {}, notes).rgba, whole.rgba);
    EXPECT_THAT(notes, IsEmpty());

    const auto expectSpot = [](const glm::ivec4& colour, double within) {
        EXPECT_LE(glm::distance(glm::dvec4(colour), glm::dvec4(150, 20, 200, 255)), within);
    };
    const PhotoLayer part = readPhoto(file, utm, {spot - 16.5, spot + 16.5}, 11, {}, notes);
    EXPECT_EQ(part.width, 11);
    expectSpot(colourAt(part, spot), 1.5);
    const PhotoLayer turned = readPhoto(file, state, kAnywhere, 1000, {}, notes);
    expectSpot(colourAt(turned, moved({spot, 0}, utm, state)), 1.5);

    made.driver = "JPEG";
    const auto jpeg = made.write(folder / "a.jpg");
    expectSpot(colourAt(readPhoto(jpeg, utm, kAnywhere, 100, {{0, 0}, {20, 8}}, notes), {15.05, 2.05}),
               6);  // it is lossy
    EXPECT_THAT(notes, hasSentence("stretched"));
    folder.write("a.JGW", "1\n0\n0\n-1\n500000.5\n4400079.5\n");
    expectSpot(colourAt(readPhoto(jpeg, state, kAnywhere, 1000, {}, notes), spot * state.scale), 6);

    EXPECT_THAT(refusal([&] {
                    readPhoto(file, utm, {{0, 0}, {9, 9}}, 100, {}, notes);
                }),
                HasSubstr("lies off the ground"));
    const std::string bytes = folder.read("a.jpg");
    EXPECT_THAT(refusal([&] {
                    readPhoto(folder.write("a.jpg", bytes.substr(0, bytes.size() - 200)), utm, kAnywhere, 999, {},
                              notes);
                }),
                HasSubstr("cut short"));
    const auto heights = MadeImage().write(folder / "ground.tif");
    EXPECT_FALSE(looksLikePhoto(heights));
    EXPECT_THAT(refusal([&] { readPhoto(heights, utm, kAnywhere, 100, {}, notes); }), HasSubstr("holds heights"));
}

TEST_F(GridFiles, WhatAPhotoHidesDoesNotDarkenTheRest) {
    MadeImage made = madePhoto();
    made.value = [](int x, int, int band) { return x < 102 ? 0 : band == 3 ? 255 : 200; };
    MadeImage withAlpha = made;
    withAlpha.bands = 4;
    withAlpha.options = {"PHOTOMETRIC=RGB", "ALPHA=YES"};
    made.also = [](auto, GDALRasterBandH band) { GDALSetRasterNoDataValue(band, 0); };
    for (const MadeImage& image : {made, withAlpha}) {
        std::vector<std::string> notes;
        const PhotoLayer photo = readPhoto(image.write(folder / "a.tif"), {}, kAnywhere, 50, {}, notes);
        EXPECT_EQ(colourAt(photo, {500'050, 4'400'040}).a, 0);
        EXPECT_EQ(colourAt(photo, {500'102, 4'400'040}), glm::ivec4(200, 200, 200, 127));
    }
}

#ifndef _WIN32
// Counts the calls to a port of its own on this machine, and hangs up on each.
class Listener {
public:
    Listener() {
        address_.sin_family = AF_INET;
        address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof address_;
        if (bind(socket_, address(), size) != 0 || listen(socket_, 8) != 0 ||
            getsockname(socket_, address(), &size) != 0) {
            throw std::runtime_error("cannot listen on the loopback address");
        }
        thread_ = std::thread([this] {
            for (int call = accept(socket_, nullptr, nullptr); call >= 0; call = accept(socket_, nullptr, nullptr)) {
                ++calls;
                close(call);
            }
        });
    }
    ~Listener() {
        shutdown(socket_, SHUT_RDWR);
        thread_.join();
        close(socket_);
    }

    std::string url() const { return "http://127.0.0.1:" + std::to_string(ntohs(address_.sin_port)); }

    void ring() {
        const int caller = socket(AF_INET, SOCK_STREAM, 0);
        char nothing = 0;
        if (connect(caller, address(), sizeof address_) == 0) recv(caller, &nothing, 1, 0);
        close(caller);
    }

    std::atomic<int> calls = 0;

private:
    sockaddr* address() { return reinterpret_cast<sockaddr*>(&address_); }

    int socket_ = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address_{};
    std::thread thread_;
};

TEST_F(GridFiles, NoFileMakesBermOpenAnAddress) {
    Listener listener;
    const std::string url = listener.url() + "/a.tif", remote = "/vsicurl/" + url;
    setenv("no_proxy", "*", 1);
    setenv("PROJ_NETWORK_ENDPOINT", listener.url().c_str(), 1);
    setenv("PROJ_USER_WRITABLE_DIRECTORY", folder.path().c_str(), 1);
    setenv("PROJ_NETWORK", "ON", 1);

    const std::string vrt = R"(<VRTDataset rasterXSize="9" rasterYSize="9"><VRTRasterBand dataType="Float32" band="1">
        <SimpleSource><SourceFilename>)" +
                            remote + "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>";
    const auto file = MadeImage().write(folder / "a.tif");
    GDALDatasetH image = GDALOpen(file.c_str(), GA_Update);
    GDALSetMetadataItem(image, "OVERVIEW_FILE", remote.c_str(), "OVERVIEWS");
    GDALClose(image);
    ASSERT_THAT(folder.read("a.tif"), HasSubstr(remote));
    folder.write("a.tif.ovr", vrt);
    folder.write("a.tif.msk", vrt);
    folder.write("a.prj", url);
    folder.write("a.tif.aux.xml",
                 "<!DOCTYPE a [<!ENTITY e SYSTEM \"" + url + "\"><!ENTITY f \"EPSG:2232\">]>" +
                     R"(<PAMDataset><SRS>&f;</SRS><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">)" + remote +
                     "</MDI><MDI>&e;</MDI></Metadata></PAMDataset>");
    const SurveyFile survey = readSurvey(file);
    EXPECT_EQ(survey.georeference.system, "");
    EXPECT_EQ(survey.raster->overview(5, {}).columns, 5);

    std::vector<std::string> notes;
    for (const std::filesystem::path& path :
         {folder.write("b.tif", vrt), std::filesystem::path(remote), std::filesystem::path(url)}) {
        EXPECT_THROW(readGeoTiff(path, {}, {}), InputError);
        EXPECT_THROW(readPhoto(path, {}, kAnywhere, 9, kAnywhere, notes), InputError);
        EXPECT_FALSE(looksLikePhoto(path));
    }
    const std::string onDisk = folder.write("system.txt", "EPSG:2232").string();
    for (const std::string& text :
         {url, remote, onDisk, "+init=" + onDisk + ":1", "+proj=utm +zone=13 +nadgrids=" + url}) {
        EXPECT_THROW(describeSystem(text), InputError) << text;
    }
    // PROJ would fetch a grid for this.
    EXPECT_NEAR(moved({5e5, 4.4e6, 0}, describeSystem("EPSG:26713"), describeSystem("EPSG:26913")).y, 4'400'210, 15);
    unsetenv("PROJ_NETWORK");

    listener.ring();
    EXPECT_EQ(listener.calls, 1) << "only the test's own";
}

bool moduleIsLoaded() {
    std::ostringstream maps;
    maps << std::ifstream("/proc/self/maps").rdbuf();
    return maps.str().find("berm_gdal") != std::string::npos;
}

// In a new process, since another test may have loaded it into this one.
TEST(GdalModuleDeathTest, IsLoadedOnlyForAFileThatNeedsIt) {
    const auto loadsOnlyForThePrj = [] {
        const ScratchFolder folder;
        const auto file = folder.write("a.asc", "ncols 2 nrows 2 xllcorner 0 yllcorner 0 cellsize 1\n1 2\n3 4\n");
        writeAsciiGrid(wholeOf(readSurvey(file)), {}, folder / "b.asc");
        readSurvey(folder.write("a.xyz", "0 0 1\n90 0 2\n0 90 3\n"), {.unit = LengthUnit::usFoot});
        const bool before = moduleIsLoaded();
        folder.write("a.prj", "EPSG:32613");
        readSurvey(file);
        return !before && moduleIsLoaded();
    };
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(std::exit(loadsOnlyForThePrj() ? 0 : 1), testing::ExitedWithCode(0), "");
}
#endif

}  // namespace
}  // namespace berm
