#include "app/site/image_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <utility>

#include "app/files/sources.hpp"
#include "app/files/text_file.hpp"
#include "app/site/sidecars.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr double kMostBlockMegabytes = 512;

bool hasImageSignature(std::string_view start) {
    const std::array signatures{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv, "\x89PNG"sv, "\xFF\xD8\xFF"sv};
    return std::any_of(signatures.begin(), signatures.end(),
                       [&](auto signature) { return start.starts_with(signature); });
}

// GDAL reads a prefix in any other name as an order.
std::string absoluteName(const fs::path& file) {
    const std::u8string name = fs::absolute(file).u8string();
    return (name.starts_with(u8"/vsi") ? "/." : "") + std::string(name.begin(), name.end());
}

bool staysOnDisk(const fs::path& file) {
    std::error_code error;
    return givenSources() == nullptr && fs::file_size(file, error) > kMostKeptImageBytes && !error;
}

}  // namespace

ImageFile::ImageFile(fs::path file) : file_(std::move(file)) {
    if (staysOnDisk(file_)) {
        absolute_ = absoluteName(file_);
    } else {
        bytes_ = std::make_shared<const std::string>(readBytes(file_, kMostKeptImageBytes >> 20U));
    }
    if (!(bytes_ ? hasImageSignature(*bytes_) : startsLikeImage(file_))) fail("is not a TIFF, PNG or JPEG file");
    const std::unique_ptr<GdalImage> image = open();
    attempt([&] {
        facts_ = image->facts();
        image->checkWhole();
    });
    readSidecars(file_, facts_, assumed_);
    if (!facts_.transform) return;
    const GeoTransform& t = *facts_.transform;
    const auto isModest = [](double number) { return std::abs(number) < 1e15; };
    if (!std::isnormal(t[1] * t[5] - t[2] * t[4]) || !std::all_of(t.begin(), t.end(), isModest)) {
        fail(fmt::format("its cells must have a size and a place, got {} by {} at {}, {}", t[1], -t[5], t[0], t[3]));
    }
}

std::unique_ptr<GdalImage> ImageFile::open() const {
    GdalModule& gdal = gdalModule();  // if that fails, it is no fault of the file's
    std::unique_ptr<GdalImage> image;
    attempt([&] { image = bytes_ ? gdal.openBytes(bytes_) : gdal.openFile(absolute_); });
    return image;
}

void ImageFile::checkSize(int mostASide, double mostInAll) const {
    const ImageLevel& full = facts_.levels[0];
    if (std::max(full.width, full.height) > mostASide || static_cast<double>(full.width) * full.height > mostInAll) {
        fail(
            fmt::format("has {} x {} cells, and the limit is {} a side and {:.0f} in all; crop it, or export it with "
                        "larger cells",
                        full.width, full.height, mostASide, mostInAll));
    }
    for (const ImageLevel& level : facts_.levels) {
        const double megabytes = 1.0 * level.blockWidth * level.blockHeight * facts_.bands * facts_.bits / (8 << 20);
        if (megabytes <= kMostBlockMegabytes) continue;
        fail(fmt::format("is packed in blocks of {:.0f} MB, and the limit is {} MB; export it in tiles", megabytes,
                         kMostBlockMegabytes));
    }
}

bool startsLikeImage(const fs::path& file) {
    if (!isSourceFile(file)) return false;
    if (const Sources* given = givenSources()) return hasImageSignature(*given->find(file));
    std::string start(4, ' ');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return hasImageSignature(start);
}

ImageFacts peekAtImage(const fs::path& file) {
    if (givenSources() != nullptr) return ImageFile(file).facts();
    return gdalModule().openFile(absoluteName(file))->facts();
}

}  // namespace berm
