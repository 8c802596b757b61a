#include "app/site/gdal/images.hpp"

#include <cpl_conv.h>
#include <cpl_vsi.h>
#include <gdal.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "app/site/gdal/complaints.hpp"
#include "app/site/gdal/systems.hpp"

namespace berm {
namespace {

constexpr std::int64_t kMostBlocksChecked = 20'000;

struct CloseDataset {
    void operator()(GDALDatasetH dataset) const {
        const GdalComplaints unheard;
        GDALClose(dataset);
    }
};
using Dataset = std::unique_ptr<void, CloseDataset>;

// A name under which GDAL finds a file in memory.
class MemoryName {
public:
    MemoryName() {
        static std::atomic<std::uint64_t> count = 0;
        name_ = "/vsimem/berm-" + std::to_string(++count);
    }
    ~MemoryName() { VSIUnlink(get()); }
    MemoryName(const MemoryName&) = delete;
    MemoryName& operator=(const MemoryName&) = delete;

    const char* get() const { return name_.c_str(); }

private:
    std::string name_;
};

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

template <class Value>
void readBand(GDALRasterBandH band, const PixelBox& box, GDALDataType type, Value* values, int stride = 0) {
    const GdalComplaints complaints;
    complaints.require(GDALRasterIO(band, GF_Read, box.x, box.y, box.width, box.height, values, box.width, box.height,
                                    type, stride, 0) == CE_None);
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
        findOverviews();
        for (int k = 1; k < bands(); ++k) {
            if (GDALGetRasterColorInterpretation(band(0, k)) == GCI_AlphaBand) alpha_ = k;
        }
        masked_ = GDALGetMaskFlags(band(0, 0)) == GMF_PER_DATASET;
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
                         .system = wktOf(GDALGetSpatialRef(dataset_.get())),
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
        const std::vector<std::uint8_t> shown = readAlpha(level, box);
        for (std::size_t k = 0; k < shown.size(); ++k) {
            if (shown[k] == 0) values[k] = std::nan("");
        }
    }

    void readColours(int level, const PixelBox& box, std::uint8_t* rgba) override {
        const std::size_t count = box.count();
        std::fill_n(rgba, 4 * count, 255);
        for (int c = 0; c < 3; ++c) readChannel(band(level, coloured() ? c : 0), box, rgba + c);
        const double noData = ifGiven(GDALGetRasterNoDataValue, band(0, 0)).value_or(-1) * 255 / brightest();
        if (noData >= 0 && noData <= 255) {
            const auto mark = static_cast<std::uint8_t>(noData);
            for (std::uint8_t* pixel = rgba; pixel < rgba + 4 * count; pixel += 4) {
                if (pixel[0] == mark && pixel[1] == mark && pixel[2] == mark) pixel[3] = 0;
            }
        }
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

    // Into every fourth byte.
    void readChannel(GDALRasterBandH channel, const PixelBox& box, std::uint8_t* rgba) const {
        const int white = brightest();
        if (white == 255) return readBand(channel, box, GDT_Byte, rgba, 4);
        std::vector<std::uint16_t> values(box.count());
        readBand(channel, box, GDT_UInt16, values.data());
        for (std::size_t k = 0; k < values.size(); ++k)
            rgba[4 * k] = static_cast<std::uint8_t>(values[k] * 255 / white);
    }

    void findOverviews() {
        GDALRasterBandH full = band(0, 0);
        int width = GDALGetRasterBandXSize(full);
        for (int k = 0; k < GDALGetOverviewCount(full); ++k) {
            GDALRasterBandH overview = GDALGetOverview(full, k);
            if (overview == nullptr || GDALGetRasterBandXSize(overview) >= width) continue;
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
    bool masked_ = false;
};

}  // namespace

std::unique_ptr<GdalImage> openImage(const std::string& path, std::shared_ptr<const std::string> bytes) {
    return std::make_unique<OpenImage>(path, std::move(bytes));
}

std::string packGeoTiff(const WrittenImage& image, const std::string& wkt) {
    const GdalComplaints complaints;
    const MemoryName name;
    const bool photo = image.heights.empty();
    std::vector<const char*> options{"COMPRESS=DEFLATE", "TILED=YES"};
    if (photo) options.insert(options.end(), {"PHOTOMETRIC=RGB", "ALPHA=YES", "PREDICTOR=2"});
    options.push_back(nullptr);
    const int bands = photo ? 4 : 1;
    const GDALDataType type = photo ? GDT_Byte : GDT_Float32;
    Dataset dataset(
        GDALCreate(GDALGetDriverByName("GTiff"), name.get(), image.width, image.height, bands, type, options.data()));
    complaints.require(dataset != nullptr);

    GeoTransform transform = image.transform;
    GDALSetGeoTransform(dataset.get(), transform.data());
    if (!wkt.empty()) complaints.require(GDALSetProjection(dataset.get(), wkt.c_str()) == CE_None);
    if (!photo) {
        GDALSetRasterNoDataValue(GDALGetRasterBand(dataset.get(), 1), image.noData);
        GDALSetRasterUnitType(GDALGetRasterBand(dataset.get(), 1), image.heightUnit.c_str());
    }
    const void* pixels = photo ? static_cast<const void*>(image.rgba.data()) : image.heights.data();
    complaints.require(GDALDatasetRasterIO(dataset.get(), GF_Write, 0, 0, image.width, image.height,
                                           const_cast<void*>(pixels), image.width, image.height, type, bands, nullptr,
                                           4, 4 * image.width, 1) == CE_None);  // either kind has 4 bytes a pixel
    dataset.reset();

    vsi_l_offset size = 0;
    const GByte* bytes = VSIGetMemFileBuffer(name.get(), &size, FALSE);
    complaints.require(bytes != nullptr);
    return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

}  // namespace berm
