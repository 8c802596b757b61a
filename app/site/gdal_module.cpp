#include "app/site/gdal_module.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "app/files/data_folder.hpp"
#include "app/files/sources.hpp"

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace berm {
namespace {

constexpr const char* kEntryName = "bermGdalModule";

[[noreturn]] void cannotLoad(const std::filesystem::path& file, const std::string& reason) {
    throw std::runtime_error(
        fmt::format("GeoTIFFs, pictures and coordinate systems need {}, which cannot be loaded: {}. Install GDAL and "
                    "build again; to move the program, use `cmake --install build --prefix FOLDER`",
                    file.string(), reason));
}

// It lies in lib/berm, beside share/berm.
std::filesystem::path moduleFolder() {
    const SourcesGiven thisInstallation(nullptr);  // and not the one that a recording was made with
    return dataFolder().parent_path().parent_path() / "lib" / "berm";
}

GdalModule& load() {
#ifdef _WIN32
    const std::filesystem::path file = moduleFolder() / "berm_gdal.dll";
    const HMODULE library = LoadLibraryW(file.c_str());
    if (library == nullptr) cannotLoad(file, std::system_category().message(static_cast<int>(GetLastError())));
    const auto entry = reinterpret_cast<GdalModuleEntry>(GetProcAddress(library, kEntryName));
#else
    const std::filesystem::path file = moduleFolder() / "berm_gdal.so";
    void* library = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) cannotLoad(file, dlerror());
    const auto entry = reinterpret_cast<GdalModuleEntry>(dlsym(library, kEntryName));
#endif
    GdalModule* loaded = entry != nullptr ? entry(kGdalModuleVersion) : nullptr;
    if (loaded == nullptr) cannotLoad(file, "it belongs to another version of Berm");
    return *loaded;
}

}  // namespace

GdalModule& gdalModule() {
    static GdalModule& loaded = load();
    return loaded;
}

}  // namespace berm
