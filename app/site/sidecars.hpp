// The small files that lie beside a grid or a photo, and say where it is.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "app/site/gdal_module.hpp"

namespace berm {

// The first that is there, with one of the `endings` after the file's stem or its whole name, in any letter case.
std::optional<std::filesystem::path> findSidecar(const std::filesystem::path& file,
                                                 std::initializer_list<std::string> endings);

// Adds what an .aux.xml file says of an image, and a world file if it still has no place, with a sentence for each.
// Throws an InputError.
void readSidecars(const std::filesystem::path& file, ImageFacts& facts, std::vector<std::string>& assumed);

}  // namespace berm
