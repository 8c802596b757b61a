// The module's entry, which leaves GDAL with three formats and no way to the network.
#include <cpl_conv.h>
#include <cpl_vsi.h>
#include <cpl_vsi_virtual.h>
#include <gdal.h>
#include <gdal_frmts.h>

#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "app/site/gdal/complaints.hpp"
#include "app/site/gdal/geotiff_writer.hpp"
#include "app/site/gdal/images.hpp"
#include "app/site/gdal/systems.hpp"

namespace berm {
namespace {

constexpr GIntBig kCacheBytes = 64 << 20;
constexpr std::size_t kMostSystemsKept = 64;

// Puts a file system that holds nothing in place of each of GDAL's own, but the one in memory.
void closeVirtualFileSystems() {
    static char** const prefixes = VSIGetFileSystemsPrefixes();  // GDAL keeps pointers into it
    VSIFilesystemPluginCallbacksStruct* nothing = VSIAllocFilesystemPluginCallbacksStruct();
    nothing->open = [](void*, const char*, const char*) -> void* { return nullptr; };
    nothing->stat = [](void*, const char*, VSIStatBufL*, int) { return -1; };
    // GDAL does not free one that is replaced. They are held here, so that the address sanitizer finds no leak.
    static auto& replaced = *new std::vector<VSIFilesystemHandler*>;
    for (char** prefix = prefixes; *prefix != nullptr; ++prefix) {
        if (std::string_view(*prefix) == "/vsimem/") continue;
        replaced.push_back(VSIFileManager::GetHandler(*prefix));
        VSIInstallPluginHandler(*prefix, nothing);
    }
    VSIInstallPluginHandler("/vsicurl?", nothing);  // it is not listed
    VSIFreeFilesystemPluginCallbacksStruct(nothing);
}

class LoadedGdal final : public GdalModule {
public:
    // The first driver to be registered makes GDAL read the user's gdalrc. So the settings follow, and overrule both
    // that and the environment.
    LoadedGdal() {
        const GdalComplaints unheard;
        GDALRegister_GTiff();
        GDALRegister_PNG();
        GDALRegister_JPEG();
        CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");  // no .aux.xml is read or written
        CPLSetConfigOption("GDAL_GEOREF_SOURCES", "INTERNAL");
        CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
        CPLSetConfigOption("GTIFF_POINT_GEO_IGNORE", "NO");
        CPLSetConfigOption("GTIFF_IGNORE_READ_ERRORS", "NO");
        CPLSetConfigOption("GTIFF_HONOUR_NEGATIVE_SCALEY", "NO");
        CPLSetConfigOption("GDAL_TIFF_INTERNAL_MASK_TO_8BIT", "YES");
        CPLSetConfigOption("GDAL_NUM_THREADS", "1");
        OSRSetPROJEnableNetwork(FALSE);
        closeVirtualFileSystems();
        GDALSetCacheMax64(kCacheBytes);
    }

    std::unique_ptr<GdalImage> openFile(const std::string& path) override { return openImage(path, nullptr); }
    std::unique_ptr<GdalImage> openBytes(std::shared_ptr<const std::string> bytes) override {
        return openImage("", std::move(bytes));
    }

    SystemFacts describe(const std::string& system) override {
        const std::scoped_lock lock(systems_);
        if (described_.size() >= kMostSystemsKept) described_.clear();
        if (const auto found = described_.find(system); found != described_.end()) return found->second;
        return described_.emplace(system, systemFacts(system)).first->second;
    }

    SystemFit fit(const std::string& system, double east, double north) override {
        const std::scoped_lock lock(systems_);
        return systemFit(system, east, north);
    }

    bool sameDatum(const std::string& a, const std::string& b) override {
        const std::scoped_lock lock(systems_);
        return haveSameDatum(a, b);
    }

    bool samePlaces(const std::string& a, const std::string& b) override {
        const std::scoped_lock lock(systems_);
        if (compared_.size() >= kMostSystemsKept) compared_.clear();
        if (const auto found = compared_.find({a, b}); found != compared_.end()) return found->second;
        return compared_.emplace(std::pair(a, b), giveSamePlaces(a, b)).first->second;
    }

    void move(const std::string& from, const std::string& to, std::span<double> east,
              std::span<double> north) override {
        const std::scoped_lock lock(systems_);
        moveBetween(from, to, east, north);
    }

    std::string geoTiffBytes(const WrittenImage& image, const WrittenSystem& system) override {
        std::unique_lock lock(systems_);
        const GeoTiffSystem texts = geoTiffSystem(system);
        lock.unlock();
        return packGeoTiff(image, texts);
    }

    std::string prjText(const WrittenSystem& system) override {
        const std::scoped_lock lock(systems_);
        return prjSystem(system);
    }

private:
    std::mutex systems_;
    std::map<std::string, SystemFacts> described_;
    std::map<std::pair<std::string, std::string>, bool> compared_;
};

}  // namespace
}  // namespace berm

#ifdef _WIN32
#define BERM_EXPORT __declspec(dllexport)
#else
#define BERM_EXPORT __attribute__((visibility("default")))
#endif

extern "C" BERM_EXPORT berm::GdalModule* bermGdalModule(int version) {
    if (version != berm::kGdalModuleVersion) return nullptr;
    static auto* const loaded = new berm::LoadedGdal;  // never freed: other threads may be reading at exit
    return loaded;
}
