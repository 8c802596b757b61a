#include "app/site/georeference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"
#include "app/site/known_system.hpp"

namespace berm {
namespace {

constexpr double kRadiansInDegree = std::numbers::pi / 180;
constexpr std::size_t kPointsAtOnce = 1 << 14;

// The two feet differ by 2e-6, and files round them to as few as seven digits.
std::optional<LengthUnit> unitOfLength(double metres) {
    for (const LengthUnit unit : {LengthUnit::metre, LengthUnit::foot, LengthUnit::usFoot}) {
        if (std::abs(metres / metresIn(unit) - 1) < 5e-7) return unit;
    }
    return std::nullopt;
}

bool inDegrees(const Georeference& reference) {
    return reference.unit == LengthUnit::degree;
}

template <class Work>
auto between(const Georeference& a, const Georeference& b, const Work& work) {
    GdalModule& gdal = gdalModule();
    try {
        return work(gdal);
    } catch (const std::runtime_error& error) {
        throw InputError(fmt::format("no way is known from the coordinate system {} to {}: {}", inQuotes(a.systemName),
                                     inQuotes(b.systemName), error.what()));
    }
}

bool needsProjecting(const Georeference& a, const Georeference& b) {
    if (a.system.empty() || b.system.empty() || a.system == b.system) return false;
    return !between(a, b, [&](GdalModule& gdal) { return gdal.samePlaces(a.system, b.system); });
}

}  // namespace

// A degree of latitude is M pi / 180 and one of longitude N cos(phi) pi / 180, where on the ellipsoid
// N = a / sqrt(1 - e^2 sin^2 phi) and M = N (1 - e^2) / (1 - e^2 sin^2 phi).
void Georeference::layFlat(const Vec2& low, const Vec2& high) {
    anchor = Vec2(0);
    scale = Vec2(metresIn(unit));
    if (unit != LengthUnit::degree) return;
    constexpr double a = 6'378'137, flattening = 1 / 298.257223563;  // WGS 84
    constexpr double e2 = flattening * (2 - flattening);
    const double latitude = (low.y + high.y) / 2 * kRadiansInDegree;
    const double w2 = 1 - e2 * std::sin(latitude) * std::sin(latitude);
    const double n = a / std::sqrt(w2);
    anchor = low;
    scale = Vec2(n * std::cos(latitude), n * (1 - e2) / w2) * kRadiansInDegree;
}

const char* unitInWords(LengthUnit unit) {
    constexpr std::array words{"metres", "international feet", "US survey feet", "degrees"};
    return words.at(static_cast<std::size_t>(unit));
}

KnownSystem lookUpSystem(const std::string& text) {
    GdalModule& gdal = gdalModule();
    KnownSystem system;
    try {
        system.facts = gdal.describe(text);
    } catch (const std::runtime_error& error) {
        throw InputError(error.what());
    }
    std::erase_if(system.facts.name, [](unsigned char c) { return c < ' '; });
    if (!system.geographic()) {
        system.unit = unitOfLength(system.facts.unit);
    } else if (std::abs(system.facts.unit / kRadiansInDegree - 1) < 1e-6) {
        system.unit = LengthUnit::degree;
    }
    system.heightUnit = unitOfLength(system.facts.heightUnit);
    return system;
}

Georeference describeSystem(const std::string& text) {
    KnownSystem system;
    try {
        system = lookUpSystem(text);
    } catch (const InputError& error) {
        throw InputError(fmt::format("must be a coordinate system such as EPSG:2232, WKT or a PROJ string, got {}: {}",
                                     inQuotes(text), error.what()));
    }
    if (!system.unit) {
        throw InputError(fmt::format("must be a coordinate system in metres, feet or degrees, got one in {}",
                                     inQuotes(system.facts.unitName)));
    }
    return {.unit = *system.unit,
            .heightUnit = system.heightUnit.value_or(system.geographic() ? LengthUnit::metre : *system.unit),
            .unitStated = true,
            .system = system.local() ? "" : system.facts.text,
            .systemName = system.facts.name};
}

bool systemsDiffer(const Georeference& a, const Georeference& b) {
    return (inDegrees(a) && inDegrees(b) && (a.anchor != b.anchor || a.scale != b.scale)) || needsProjecting(a, b);
}

std::vector<std::string> systemWarnings(const Georeference& a, const Georeference& b) {
    if (a.system.empty() || b.system.empty() || a.system == b.system) return {};
    const SystemFacts first = lookUpSystem(a.system).facts, second = lookUpSystem(b.system).facts;
    std::vector<std::string> warnings;
    if (!first.heightDatum.empty() && !second.heightDatum.empty() && first.heightDatum != second.heightDatum) {
        warnings.push_back(
            fmt::format("Heights are measured from {} in one file and from {} in the other, and are not "
                        "converted: any gap between the two shows as cut or fill.",
                        inQuotes(first.heightDatum), inQuotes(second.heightDatum)));
    }
    if (!between(a, b, [&](GdalModule& gdal) { return gdal.sameDatum(a.system, b.system); })) {
        warnings.push_back(
            fmt::format("The files are on different datums, {} and {}. The shift between such is "
                        "often known only to a metre or two, so check a known point.",
                        inQuotes(first.datum), inQuotes(second.datum)));
    }
    return warnings;
}

void reproject(std::span<Vec3> points, const Georeference& from, const Georeference& to) {
    if (!systemsDiffer(from, to)) return;
    const bool projecting = needsProjecting(from, to);
    std::vector<double> east, north;
    for (std::size_t first = 0; first < points.size(); first += kPointsAtOnce) {
        const std::span<Vec3> some = points.subspan(first, std::min(kPointsAtOnce, points.size() - first));
        east.clear();
        north.clear();
        for (const Vec3& point : some) {
            const Vec3 place = inDegrees(from) ? from.toOwn(point) : point;
            east.push_back(place.x);
            north.push_back(place.y);
        }
        if (projecting) between(from, to, [&](GdalModule& gdal) { gdal.move(from.system, to.system, east, north); });
        for (std::size_t k = 0; k < some.size(); ++k) {
            Vec2 place(east[k], north[k]);
            // Longitudes may run to 360, or across 180.
            if (inDegrees(to))
                place = Vec2(std::remainder(place.x - to.anchor.x, 360), place.y - to.anchor.y) * to.scale;
            some[k] = std::isnan(place.x) ? Vec3(place.x) : Vec3(place, some[k].z);
        }
    }
}

}  // namespace berm
