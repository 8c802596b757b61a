#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace berm {

// A whole file, as it is. Throws an InputError for one that is missing or larger than `mostMegabytes`.
std::string readBytes(const std::filesystem::path& file, std::size_t mostMegabytes);

// A whole text file as UTF-8, whether it was saved as that, as UTF-16 or as Latin-1, with no byte order mark.
// Throws an InputError for one that is missing, binary or larger than `mostMegabytes`.
std::string readTextFile(const std::filesystem::path& file, std::size_t mostMegabytes);

}  // namespace berm
