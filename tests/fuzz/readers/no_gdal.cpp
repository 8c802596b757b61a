// Stands in for GDAL, so that no fuzzed input reaches it. Every image is the same small slope, or, if its fifth byte is
// a 'c', the same photo. What places and scales it comes from the sidecars, which the product reads itself.
#include <algorithm>
#include <numbers>
#include <stdexcept>

#include "app/site/gdal_module.hpp"

namespace berm {
namespace {

class Slope final : public GdalImage {
public:
    explicit Slope(bool coloured) : coloured_(coloured) {}

    ImageFacts facts() override {
        return {
            .levels = {{24, 18, 24, 1}}, .bands = coloured_ ? 3 : 1, .bits = coloured_ ? 8 : 16, .coloured = coloured_};
    }
    void checkWhole() override {}
    void readValues(int /*level*/, int band, const PixelBox& box, double* values) override {
        check(box);
        for (int y = box.y; y < box.y + box.height; ++y) {
            for (int x = box.x; x < box.x + box.width; ++x) *values++ = 100 + (x + y) % 7 + band;
        }
    }
    void readColours(int /*level*/, const PixelBox& box, std::uint8_t* rgba) override {
        check(box);
        std::fill_n(rgba, 4 * box.count(), 200);
    }
    void forget(int /*level*/) override {}

private:
    void check(const PixelBox& box) {
        const ImageLevel shape = facts().levels[0];
        if (std::min(box.x, box.y) < 0 || box.x + box.width > shape.width || box.y + box.height > shape.height)
            throw std::logic_error("pixels outside the image were asked for");
    }

    bool coloured_;
};

class NoGdal final : public GdalModule {
public:
    std::unique_ptr<GdalImage> openFile(const std::string& /*path*/) override { throw std::runtime_error("no GDAL"); }
    std::unique_ptr<GdalImage> openBytes(std::shared_ptr<const std::string> bytes) override {
        return std::make_unique<Slope>(bytes->find('c') == 4);
    }

    SystemFacts describe(const std::string& system) override {
        using Kind = SystemFacts::Kind;
        if (system == kDegrees) return {Kind::geographic, system, "Degrees", "A", "degree", std::numbers::pi / 180};
        if (system == "EPSG:25832") return {Kind::projected, system, "UTM", "A", "metre", 1};
        if (system == "EPSG:2232") return {Kind::projected, system, "Feet", "B", "foot", 1200.0 / 3937, "C", 0.3048};
        throw std::runtime_error("it cannot be understood");
    }
    SystemFit fit(const std::string& /*system*/, double east, double /*north*/) override {
        return {.eastScale = 1 + east / 1e8};
    }
    bool sameDatum(const std::string& a, const std::string& b) override {
        return describe(a).datum == describe(b).datum;
    }
    bool samePlaces(const std::string& a, const std::string& b) override { return a == b; }
    void move(const std::string& from, const std::string& to, std::span<double> east,
              std::span<double> north) override {
        const double factor = (from == kDegrees ? 1e5 : 1) / (to == kDegrees ? 1e5 : 1);
        for (const std::span<double> values : {east, north}) {
            for (double& value : values) value *= factor;
        }
    }

    std::string geoTiffBytes(const WrittenImage& /*image*/, const WrittenSystem& /*system*/) override { return ""; }
    std::string prjText(const WrittenSystem& system) override { return system.system; }

private:
    static constexpr const char* kDegrees = "EPSG:4326";
};

}  // namespace

GdalModule& gdalModule() {
    static NoGdal standIn;
    return standIn;
}

}  // namespace berm
