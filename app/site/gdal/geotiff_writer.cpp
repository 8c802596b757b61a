#include "app/site/gdal/geotiff_writer.hpp"

#include <vector>

#include "app/site/gdal/dataset.hpp"

namespace berm {
namespace {

GDALDatasetH create(const MemoryName& name, int width, int height, int bands, GDALDataType type,
                    std::vector<const char*> options) {
    options.push_back(nullptr);
    return GDALCreate(GDALGetDriverByName("GTiff"), name.get(), width, height, bands, type, options.data());
}

// GDAL accepts any system. One that does not fit the keys is meant for an .aux.xml, and without that is dropped.
bool fitsTheKeys(const std::string& wkt) {
    const GdalComplaints unheard;
    const MemoryName name;
    Dataset trial(create(name, 1, 1, 1, GDT_Byte, {}));
    if (!trial || GDALSetProjection(trial.get(), wkt.c_str()) != CE_None) return false;
    trial.reset();
    trial.reset(GDALOpen(name.get(), GA_ReadOnly));
    return trial && GDALGetSpatialRef(trial.get()) != nullptr;
}

void setSystem(GDALDatasetH dataset, const GeoTiffSystem& system) {
    if (system.whole.empty()) return;
    const GdalComplaints complaints;
    const bool fits = fitsTheKeys(system.whole);
    const std::string& keys = fits ? system.whole : system.unitOnly;
    if (!keys.empty()) complaints.require(GDALSetProjection(dataset, keys.c_str()) == CE_None);
    if (!fits) complaints.require(GDALSetMetadataItem(dataset, kSystemItem, system.whole.c_str(), nullptr) == CE_None);
}

}  // namespace

std::string packGeoTiff(const WrittenImage& image, const GeoTiffSystem& system) {
    const GdalComplaints complaints;
    const MemoryName name;
    const bool photo = image.heights.empty();
    std::vector<const char*> options{"COMPRESS=DEFLATE", "TILED=YES"};
    if (photo) options.insert(options.end(), {"PHOTOMETRIC=RGB", "ALPHA=YES", "PREDICTOR=2"});
    const int bands = photo ? 4 : 1;
    const GDALDataType type = photo ? GDT_Byte : GDT_Float32;
    Dataset dataset(create(name, image.width, image.height, bands, type, options));
    complaints.require(dataset != nullptr);

    GeoTransform transform = image.transform;
    complaints.require(GDALSetGeoTransform(dataset.get(), transform.data()) == CE_None);
    setSystem(dataset.get(), system);
    if (!photo) {
        GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
        complaints.require(GDALSetRasterNoDataValue(band, image.noData) == CE_None &&
                           GDALSetRasterUnitType(band, image.heightUnit.c_str()) == CE_None);
    }
    const void* pixels = photo ? static_cast<const void*>(image.rgba.data()) : image.heights.data();
    complaints.require(GDALDatasetRasterIO(dataset.get(), GF_Write, 0, 0, image.width, image.height,
                                           const_cast<void*>(pixels), image.width, image.height, type, bands, nullptr,
                                           4, 4 * image.width, 1) == CE_None);  // either kind has 4 bytes a pixel

    // Most blocks leave the cache only now, and before GDAL 3.7 closing returns nothing.
    GDALClose(dataset.release());
    complaints.requireAllWritten();

    vsi_l_offset size = 0;
    const GByte* bytes = VSIGetMemFileBuffer(name.get(), &size, FALSE);
    complaints.require(bytes != nullptr);
    return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

}  // namespace berm
