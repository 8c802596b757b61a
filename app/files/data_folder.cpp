#include "app/files/data_folder.hpp"

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "app/files/sources.hpp"

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#endif

namespace berm {
namespace {

std::filesystem::path programFile() {
#ifdef _WIN32
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    return name;
#else
    return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

}  // namespace

std::filesystem::path dataFolder() {
    if (const Sources* given = givenSources()) return given->dataFolder;
    const std::filesystem::path home = programFile().parent_path();
    for (std::filesystem::path folder = home;; folder = folder.parent_path()) {
        std::error_code error;
        if (std::filesystem::is_directory(folder / "share" / "berm", error)) return folder / "share" / "berm";
        if (!folder.has_relative_path()) break;
    }
    throw std::runtime_error("the data folder share/berm is not in or above " + home.string() +
                             "; to move the program, use `cmake --install build --prefix FOLDER`");
}

std::vector<std::string> shippedNames(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    for (const std::filesystem::path& file : sourceFilesIn(dataFolder() / folder)) {
        if (file.extension() == ".json") names.push_back(file.stem().string());
    }
    std::sort(names.begin(), names.end());
    return names;
}

}  // namespace berm
