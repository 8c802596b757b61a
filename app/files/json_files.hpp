#pragma once

#include <algorithm>
#include <filesystem>
#include <vector>

namespace berm {

// In order of name, and without the hidden ones that editors leave. None if the folder cannot be read.
inline std::vector<std::filesystem::path> jsonFilesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator file(folder, error), end; !error && file != end; file.increment(error)) {
        const bool hidden = file->path().filename().string().starts_with('.');
        if (file->path().extension() == ".json" && !hidden) files.push_back(file->path());
    }
    std::sort(files.begin(), files.end());
    return files;
}

}  // namespace berm
