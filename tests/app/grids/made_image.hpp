// Images written by GDAL, as another tool would write them.
#pragma once

#include <cpl_conv.h>
#include <gdal.h>
#include <gmock/gmock.h>
#include <ogr_srs_api.h>

#include <cmath>
#include <functional>

#include "app/site/gdal_module.hpp"
#include "app/site/readers.hpp"
#include "tests/app/scenario/refusal.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {

struct MadeImage {
    int width = 50, height = 20, bands = 1;
    GDALDataType type = GDT_Float32;
    std::optional<GeoTransform> transform = GeoTransform{500'000, 2, 0, 4'400'040, 0, -2};
    std::string system;
    std::vector<const char*> options;
    const char* driver = "GTiff";
    std::function<double(int x, int y, int band)> value = [](int x, int y, int) { return 100 + x / 8.0 - y / 4.0; };
    std::function<void(GDALDatasetH, GDALRasterBandH)> also;

    std::filesystem::path write(const std::filesystem::path& file) const {
        GDALAllRegister();
        CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");
        GDALDatasetH held = GDALCreate(GDALGetDriverByName("MEM"), "", width, height, bands, type, nullptr);
        std::vector<double> values(static_cast<std::size_t>(width) * height);
        for (int band = 0; band < bands; ++band) {
            for (int k = 0; k < width * height; ++k) values[k] = value(k % width, k / width, band);
            EXPECT_EQ(GDALRasterIO(GDALGetRasterBand(held, band + 1), GF_Write, 0, 0, width, height, values.data(),
                                   width, height, GDT_Float64, 0, 0),
                      CE_None);
        }
        if (auto copy = transform) GDALSetGeoTransform(held, copy->data());
        if (!system.empty()) {
            OGRSpatialReferenceH reference = OSRNewSpatialReference(nullptr);
            EXPECT_EQ(OSRSetFromUserInput(reference, system.c_str()), OGRERR_NONE);
            GDALSetSpatialRef(held, reference);
            OSRRelease(reference);
        }
        if (also) also(held, GDALGetRasterBand(held, 1));
        std::vector<const char*> list = options;
        list.push_back(nullptr);
        GDALClose(
            GDALCreateCopy(GDALGetDriverByName(driver), file.string().c_str(), held, 0, list.data(), nullptr, nullptr));
        GDALClose(held);
        return file;
    }
};

inline HeightGrid wholeOf(const SurveyFile& survey) {
    return survey.raster->read(0, 0, survey.raster->lattice().columns, survey.raster->lattice().rows);
}

inline auto hasSentence(const std::string& part) {
    return testing::Contains(testing::HasSubstr(part));
}

class GridFiles : public testing::Test {
protected:
    SurveyFile read(const MadeImage& image, const SurveyOptions& options = {}) const {
        return readSurvey(image.write(folder / "ground.tif"), options);
    }

    ScratchFolder folder;
};

}  // namespace berm
