// A drawn frame in memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace berm {

struct PixelSize {
    int width = 0, height = 0;
    bool operator==(const PixelSize&) const = default;
};

struct Picture {
    PixelSize size;
    std::vector<std::uint8_t> rgb;  // sRGB, three bytes to a pixel, by rows from the top
};

// Throws std::runtime_error, naming the file, if it cannot be written.
void savePng(const Picture& picture, const std::filesystem::path& file);

}  // namespace berm
