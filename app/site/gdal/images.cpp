#include "app/site/gdal/images.hpp"

#include <cpl_conv.h>
#include <cpl_vsi.h>
#include <gdal.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "app/site/gdal/complaints.hpp"
#include "app/site/gdal/dataset.hpp"
#include "app/site/gdal/systems.hpp"

namespace berm {
namespace {

constexpr std::int64_t kMostBlocksChecked = 20'000;

ImageLevel shapeOf(GDALRasterBandH band) {
    ImageLevel level{GDALGetRasterBandXSize(band), GDALGetRasterBandYSize(band)};
    GDALGetBlockSize(band, &level.blockWidth, &level.blockHeight);
    return level;
}

std::optional<double> ifGiven(decltype(&GDALGetRasterScale) ask, GDALRasterBandH band) {
    int given = 0;
    const double value = ask(band, &given);
    return given != 0 ? std::optional(value) : std::nullopt;
}

int bitsOf(GDALRasterBandH band) {
    const char* bits = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
    return bits != nullptr ? std::atoi(bits) : GDALGetDataTypeSizeBits(GDALGetRasterDataType(band));
}

// Before GDAL 3.7 they have no type of their own, and are read as if they had no sign.
bool holdsSignedBytes(GDALRasterBandH band) {
    const char* type = GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE");
    return GDALGetRasterDataType(band) == GDT_Byte && type != nullptr && std::string_view(type) == "SIGNEDBYTE";
}

// Where the last of a TIFF band's blocks ends. Of very many it asks after some, and the last.
std::uint64_t endOfBlocks(GDALRasterBandH band) {
    const ImageLevel shape = shapeOf(band);
    const std::int64_t across = (shape.width - 1) / shape.blockWidth + 1;
    const std::int64_t count = across * ((shape.height - 1) / shape.blockHeight + 1);
    std::uint64_t end = 0;
    for (std::int64_t k = count - 1; k >= 0; k -= 1 + count / kMostBlocksChecked) {
        const std::string block = std::to_string(k % across) + "_" + std::to_string(k / across);
        const auto number = [&](const char* item) {
            const char* text = GDALGetMetadataItem(band, (item + block).c_str(), "TIFF");
            return text != nullptr ? std::strtoull(text, nullptr, 10) : 0;
        };
        end = std::max<std::uint64_t>(end, number("BLOCK_OFFSET_") + number("BLOCK_SIZE_"));
    }
    return end;
}

void readBand(GDALRasterBandH band, const PixelBox& box, GDALDataType type, void* values) {
    const GdalComplaints complaints;
    complaints.require(GDALRasterIO(band, GF_Read, box.x, box.y, box.width, box.height, values, box.width, box.height,
                                    type, 0, 0) == CE_None);
    complaints.requireNothingMissing();
}

// Each pixel's red holds its number in the palette.
void lookUpColours(GDALColorTableH palette, std::size_t count, std::uint8_t* rgba) {
    std::array<GDALColorEntry, 256> colours{};
    for (int k = 0; k < std::min(256, GDALGetColorEntryCount(palette)); ++k)
        colours[k] = *GDALGetColorEntry(palette, k);
    for (std::uint8_t* pixel = rgba; pixel < rgba + 4 * count; pixel += 4) {
        const GDALColorEntry& colour = colours[pixel[0]];
        pixel[0] = static_cast<std::uint8_t>(colour.c1);
        pixel[1] = static_cast<std::uint8_t>(colour.c2);
        pixel[2] = static_cast<std::uint8_t>(colour.c3);
        pixel[3] = std::min(pixel[3], static_cast<std::uint8_t>(colour.c4));
    }
}

class OpenImage final : public GdalImage {
public:
    OpenImage(const std::string& path, std::shared_ptr<const std::string> bytes)
        : bytes_(std::move(bytes)), name_(bytes_ ? memory_.get() : path) {
        const GdalComplaints complaints;
        if (bytes_) {
            auto* start = reinterpret_cast<GByte*>(const_cast<char*>(bytes_->data()));  // it is only read
            VSIFCloseL(VSIFileFromMemBuffer(memory_.get(), start, bytes_->size(), FALSE));
        }
        const std::string itself = CPLGetFilename(name_.c_str());
        const std::array<const char*, 4> drivers{"GTiff", "PNG", "JPEG", nullptr};
        const std::array<const char*, 2> folder{itself.c_str(), nullptr};
        dataset_.reset(GDALOpenEx(name_.c_str(), GDAL_OF_RASTER, drivers.data(), nullptr, folder.data()));
        complaints.require(dataset_ && bands() > 0, "it is no TIFF, PNG or JPEG file");

        // A file may name another as its overviews, and GDAL would open that.
        if (GDALGetMetadataItem(dataset_.get(), "OVERVIEW_FILE", "OVERVIEWS") != nullptr) {
            GDALSetMetadataItem(dataset_.get(), "OVERVIEW_FILE", nullptr, "OVERVIEWS");
        }
        for (int k = 1; k < bands(); ++k) {
            if (GDALGetRasterColorInterpretation(band(0, k)) == GCI_AlphaBand) alpha_ = k;
        }
        masked_ = GDALGetMaskFlags(band(0, 0)) == GMF_PER_DATASET;
        signedBytes_ = holdsSignedBytes(band(0, 0));
        findOverviews();
        complaints.requireNothingMissing();
    }

    ImageFacts facts() override {
        const GdalComplaints complaints;
        GDALRasterBandH first = band(0, 0);
        const GDALDataType type = GDALGetRasterDataType(first);
        ImageFacts facts{.bands = bands(),
                         .bits = bitsOf(first),
                         .floating = GDALDataTypeIsFloating(type) != 0,
                         .coloured = coloured(),
                         .paletted = GDALGetRasterColorTable(first) != nullptr,
                         .system = system(),
                         .unit = GDALGetRasterUnitType(first),
                         .scale = ifGiven(GDALGetRasterScale, first),
                         .offset = ifGiven(GDALGetRasterOffset, first),
                         .noData = ifGiven(GDALGetRasterNoDataValue, first)};
        for (int level = 0; level <= std::ssize(overviews_); ++level) facts.levels.push_back(shapeOf(band(level, 0)));

        GeoTransform transform{};
        if (GDALGetGeoTransform(dataset_.get(), transform.data()) == CE_None) {
            facts.transform = transform;
        } else if (const int points = GDALGetGCPCount(dataset_.get()); points > 0) {
            facts.system = wktOf(GDALGetGCPSpatialRef(dataset_.get()));
            facts.tiePointsOnly = GDALGCPsToGeoTransform(points, GDALGetGCPs(dataset_.get()), transform.data(), 0) == 0;
            if (!facts.tiePointsOnly) facts.transform = transform;
        }
        complaints.requireNothingMissing();
        return facts;
    }

    void checkWhole() override {
        const GdalComplaints complaints;
        if (std::string_view(GDALGetDriverShortName(GDALGetDatasetDriver(dataset_.get()))) != "GTiff") return;
        std::uint64_t end = 0;
        for (int level = 0; level <= std::ssize(overviews_); ++level) {
            end = std::max(end, endOfBlocks(band(level, bands() - 1)));
            if (masked_) end = std::max(end, endOfBlocks(GDALGetMaskBand(band(level, 0))));
        }
        VSIStatBufL status{};
        complaints.require(VSIStatL(name_.c_str(), &status) == 0);
        if (end <= static_cast<std::uint64_t>(status.st_size)) return;
        throw std::runtime_error("it has " + std::to_string(status.st_size) + " bytes of " + std::to_string(end));
    }

    void readValues(int level, int index, const PixelBox& box, double* values) override {
        readBand(band(level, index), box, GDT_Float64, values);
        for (std::size_t k = 0; signedBytes_ && k < box.count(); ++k) {
            if (values[k] > 127) values[k] -= 256;
        }
        const std::vector<std::uint8_t> shown = readAlpha(level, box);
        for (std::size_t k = 0; k < shown.size(); ++k) {
            if (shown[k] == 0) values[k] = std::nan("");
        }
    }

    void readColours(int level, const PixelBox& box, std::uint8_t* rgba) override {
        const std::size_t count = box.count();
        std::fill_n(rgba, 4 * count, 0);
        for (int c = 0; c < 3; ++c) readChannel(level, c, box, rgba);
        if (GDALColorTableH palette = GDALGetRasterColorTable(band(0, 0))) lookUpColours(palette, count, rgba);
        const std::vector<std::uint8_t> shown = readAlpha(level, box);
        for (std::size_t k = 0; k < shown.size(); ++k) rgba[4 * k + 3] = std::min(rgba[4 * k + 3], shown[k]);
    }

    void forget(int level) override {
        const GdalComplaints unheard;
        for (int k = 0; k < bands(); ++k) GDALFlushRasterCache(band(level, k));
        if (masked_) GDALFlushRasterCache(GDALGetMaskBand(band(level, 0)));
    }

private:
    int bands() const { return GDALGetRasterCount(dataset_.get()); }

    GDALRasterBandH band(int level, int index) const {
        GDALRasterBandH full = GDALGetRasterBand(dataset_.get(), index + 1);
        return level == 0 ? full : GDALGetOverview(full, overviews_[level - 1]);
    }

    bool coloured() const {
        return bands() >= 3 && (GDALGetRasterColorInterpretation(band(0, 0)) == GCI_RedBand ||
                                GDALGetRasterDataType(band(0, 0)) == GDT_Byte);
    }

    // The value of white. A palette's numbers stay as they are.
    int brightest() const {
        return GDALGetRasterColorTable(band(0, 0)) != nullptr ? 255 : (1 << std::clamp(bitsOf(band(0, 0)), 1, 16)) - 1;
    }

    // Fills one colour of the pixels, and makes opaque those in which it is not the band's mark for no data. A PNG's
    // see-through colour is such a mark on each band.
    void readChannel(int level, int colour, const PixelBox& box, std::uint8_t* rgba) const {
        const int index = coloured() ? colour : 0, white = brightest();
        const double noData = ifGiven(GDALGetRasterNoDataValue, band(0, index)).value_or(-1);
        std::vector<std::uint16_t> values(box.count());
        readBand(band(level, index), box, GDT_UInt16, values.data());
        for (const int value : values) {
            rgba[colour] = static_cast<std::uint8_t>(std::min(white == 255 ? value : value * 255 / white, 255));
            if (value != noData) rgba[3] = 255;
            rgba += 4;
        }
    }

    // The keys come first, since another tool may have changed them and kept the item.
    std::string system() const {
        OGRSpatialReferenceH keys = GDALGetSpatialRef(dataset_.get());
        const char* item = GDALGetMetadataItem(dataset_.get(), kSystemItem, nullptr);
        return item != nullptr && (keys == nullptr || OSRIsLocal(keys) != 0) ? item : wktOf(keys);
    }

    // An overview may lack the mask, as a JPEG's do, and would show what that hides.
    void findOverviews() {
        GDALRasterBandH full = band(0, 0);
        int width = GDALGetRasterBandXSize(full);
        for (int k = 0; k < GDALGetOverviewCount(full); ++k) {
            GDALRasterBandH overview = GDALGetOverview(full, k);
            if (overview == nullptr || GDALGetRasterBandXSize(overview) >= width) continue;
            if (masked_ && GDALGetMaskFlags(overview) != GMF_PER_DATASET) continue;
            width = GDALGetRasterBandXSize(overview);
            overviews_.push_back(k);
        }
    }

    // Empty if all is shown.
    std::vector<std::uint8_t> readAlpha(int level, const PixelBox& box) const {
        if (alpha_ == 0 && !masked_) return {};
        const GdalComplaints unheard;
        std::vector<std::uint8_t> shown(box.count());
        readBand(masked_ ? GDALGetMaskBand(band(level, 0)) : band(level, alpha_), box, GDT_Byte, shown.data());
        return shown;
    }

    std::shared_ptr<const std::string> bytes_;
    MemoryName memory_;
    std::string name_;
    Dataset dataset_;
    std::vector<int> overviews_;  // GDAL's number for each level after the first
    int alpha_ = 0;               // the band, or 0 for none
    bool masked_ = false, signedBytes_ = false;
};

}  // namespace

std::unique_ptr<GdalImage> openImage(const std::string& path, std::shared_ptr<const std::string> bytes) {
    return std::make_unique<OpenImage>(path, std::move(bytes));
}

}  // namespace berm
