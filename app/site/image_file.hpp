// A GeoTIFF, PNG or JPEG, with what its sidecars say.
#pragma once

#include <filesystem>
#include <stdexcept>

#include "app/files/input_error.hpp"
#include "app/site/gdal_module.hpp"

namespace berm {

// Up to this size an image is read whole, by readBytes(), so a recording holds it. A larger one stays on the disk.
inline constexpr std::uintmax_t kMostKeptImageBytes = 32 << 20;

class ImageFile {
public:
    // Throws an InputError for one that is cut short, or is none of those.
    explicit ImageFile(std::filesystem::path file);

    const std::filesystem::path& path() const { return file_; }
    const ImageFacts& facts() const { return facts_; }
    const std::vector<std::string>& assumed() const { return assumed_; }  // sentences on the sidecars that were used

    // Any thread may open it once more, for itself.
    std::unique_ptr<GdalImage> open() const;

    // Does something with an open image, and turns its failure into an InputError.
    template <class Work>
    void attempt(const Work& work) const {
        try {
            work();
        } catch (const InputError&) {
            throw;
        } catch (const std::runtime_error& error) {
            fail(std::string("is damaged or cut short (") + error.what() + "); copy or export it again");
        }
    }

    [[noreturn]] void fail(const std::string& problem) const { throw InputError(file_.string() + ": " + problem); }

    // Refuses more pixels than these, and blocks that are too large to unpack.
    void checkSize(int mostASide, double mostInAll) const;

private:
    std::filesystem::path file_;
    std::string absolute_;
    std::shared_ptr<const std::string> bytes_;  // null if it stays on the disk
    ImageFacts facts_;
    std::vector<std::string> assumed_;
};

// Whether a file starts as a TIFF, a PNG or a JPEG does. It loads nothing, and throws nothing.
bool startsLikeImage(const std::filesystem::path& file);

// The file's own facts, with no sidecars and no checks, and without keeping it for a recording.
ImageFacts peekAtImage(const std::filesystem::path& file);

}  // namespace berm
