// What reading and writing an image share.
#pragma once

#include <cpl_vsi.h>
#include <gdal.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

#include "app/site/gdal/complaints.hpp"

namespace berm {

// The item of a GeoTIFF's metadata that holds a coordinate system for which its keys have no words.
inline constexpr const char* kSystemItem = "BERM_CRS";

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

}  // namespace berm
