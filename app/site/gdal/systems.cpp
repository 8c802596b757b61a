#include "app/site/gdal/systems.hpp"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "app/site/gdal/complaints.hpp"

namespace berm {
namespace {

using System = OGRSpatialReference;
using Transformation = std::unique_ptr<OGRCoordinateTransformation>;

constexpr double kRadians = std::numbers::pi / 180;
constexpr std::size_t kMostTransformationsKept = 32;

std::string orEmpty(const char* text) {
    return text != nullptr ? text : "";
}

std::string exported(const System& system, const char* format) {
    const std::array<const char*, 2> options{format, nullptr};
    char* wkt = nullptr;
    system.exportToWkt(&wkt, options.data());
    std::string text = orEmpty(wkt);
    CPLFree(wkt);
    return text;
}

// PROJ would open a grid or a list of systems by its path. A bare name is looked for only among its own data.
void refusePaths(const CPLString& text) {
    for (const char* key : {"grids", "init", "file", "model"}) {
        for (std::size_t at = text.ifind(key); at != std::string::npos; at = text.ifind(key, at + 1)) {
            const std::size_t next = text.find_first_not_of(" \t\r\n", at + std::string_view(key).size());
            if (next == std::string::npos || std::string_view("=[(\"").find(text[next]) == std::string::npos) continue;
            if (text.find_first_of("/\\", next) < text.find_first_of(text[next] == '=' ? "+]" : "])", next)) {
                throw std::runtime_error("it names a file or an address, which Berm does not open");
            }
        }
    }
}

// GDAL's own reader of "any text" also takes files and addresses, so each form is told apart here.
OGRErr importAnyForm(System& system, CPLString text) {
    if (text.find('[') != std::string::npos) return system.importFromWkt(text.c_str());
    if (text.starts_with('+') || text.starts_with("proj=")) return system.importFromProj4(text.c_str());
    if (STARTS_WITH_CI(text.c_str(), "Projection")) {  // the older kind of .prj file
        CPLStringList lines(CSLTokenizeString2(text.c_str(), "\r\n", 0));
        return system.importFromESRI(lines.List());
    }
    text.toupper().replaceAll(" ", "").replaceAll("+EPSG:", "+");
    const std::string authority = text.starts_with("ESRI") ? "ESRI" : "EPSG";
    if (text.starts_with(authority)) text.erase(0, text.find_first_not_of(':', authority.size()));
    if (text.empty() || text.find_first_not_of("0123456789+") != std::string::npos) {
        throw std::runtime_error("it is no EPSG code, WKT or PROJ string");
    }
    return system.SetFromUserInput((authority + ":" + text).c_str(), System::SET_FROM_USER_INPUT_LIMITATIONS_get());
}

System parse(const std::string& text) {
    const GdalComplaints complaints;
    CPLString trimmed(text);
    refusePaths(trimmed.Trim());
    System system;
    complaints.require(importAnyForm(system, trimmed) == OGRERR_NONE, "it cannot be understood");
    system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return system;
}

System inPlan(System system) {
    if (system.IsCompound() != 0) system.StripVertical();
    if (system.GetAxesCount() == 3) system.DemoteTo2D(nullptr);
    system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return system;
}

// Empty unless the code's own definition is this one: a file may keep a code and change the unit.
std::string codeOf(const System& system) {
    const std::string code = orEmpty(system.GetAuthorityCode(nullptr));
    System listed;
    if (orEmpty(system.GetAuthorityName(nullptr)) != "EPSG" || listed.importFromEPSG(std::atoi(code.c_str())) != 0) {
        return "";
    }
    const std::array<const char*, 2> options{"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", nullptr};
    return listed.IsSame(&system, options.data()) != 0 ? code : "";
}

// A .prj file has no codes, but its names and definition may be those of one.
std::string codeFoundFor(const System& system) {
    std::string code = codeOf(system);
    const std::string name = orEmpty(system.GetName());
    if (!code.empty() || system.IsLocal() != 0 || name == "unknown" || name == "unnamed") return code;
    int count = 0;
    int* confidence = nullptr;
    OGRSpatialReferenceH* matches = system.FindMatches(nullptr, &count, &confidence);
    for (int k = 0; k < count && code.empty(); ++k) {
        if (confidence[k] == 100) code = codeOf(*System::FromHandle(matches[k]));
    }
    OSRFreeSRSArray(matches);
    CPLFree(confidence);
    return code;
}

System heightsOf(const System& compound) {
    System heights;
    if (const OGR_SRSNode* node = compound.GetAttrNode("VERT_CS")) {
        char* wkt = nullptr;
        node->exportToWkt(&wkt);
        heights.importFromWkt(static_cast<const char*>(wkt));
        CPLFree(wkt);
    }
    return heights;
}

std::string shortestText(const System& system) {
    std::string code = system.IsCompound() != 0 ? codeOf(system) : codeFoundFor(system);
    if (code.empty() && system.IsCompound() != 0) {
        const std::string plan = codeFoundFor(inPlan(system)), heights = codeFoundFor(heightsOf(system));
        if (!plan.empty() && !heights.empty()) code = plan + "+" + heights;
    }
    return code.empty() ? exported(system, "FORMAT=WKT2_2019") : "EPSG:" + code;
}

double metresOrDegreesIn(const System& system) {
    return system.IsGeographic() != 0 ? 1 : system.GetLinearUnits();
}

struct Mover {
    Transformation transformation;
    double fromUnit = 1, toUnit = 1;

    Mover(const System& from, const System& to) : fromUnit(metresOrDegreesIn(from)), toUnit(metresOrDegreesIn(to)) {
        const GdalComplaints complaints;
        transformation.reset(OGRCreateCoordinateTransformation(&from, &to));
        complaints.require(transformation != nullptr);
    }

    void move(std::span<double> east, std::span<double> north) const {
        const GdalComplaints unheard;
        for (double& x : east) x /= fromUnit;
        for (double& y : north) y /= fromUnit;
        std::vector<int> moved(east.size());
        transformation->Transform(static_cast<int>(east.size()), east.data(), north.data(), nullptr, moved.data());
        for (std::size_t k = 0; k < east.size(); ++k) {
            const bool good = moved[k] != 0 && std::isfinite(east[k]) && std::isfinite(north[k]);
            east[k] = good ? east[k] * toUnit : std::nan("");
            north[k] = good ? north[k] * toUnit : std::nan("");
        }
    }
};

const char* unitName(double metres) {
    return metres == 1 ? SRS_UL_METER : metres == 0.3048 ? SRS_UL_FOOT : SRS_UL_US_FOOT;
}

bool sameUnit(double a, double b) {
    return std::abs(a - b) < 1e-9;
}

// The part in plan, in the unit that is written. With no system it is a local one, which holds only the unit.
System writtenPlan(const WrittenSystem& written) {
    System system;
    if (written.system.empty()) {
        system.SetLocalCS("Site grid");
        system.SetLinearUnits(unitName(written.unit), written.unit);
        return system;
    }
    system = inPlan(parse(written.system));
    if (system.IsProjected() != 0 && !sameUnit(system.GetLinearUnits(), written.unit)) {
        const std::string name = orEmpty(system.GetName()) + " in " + unitName(written.unit);
        system.SetLinearUnitsAndUpdateParameters(unitName(written.unit), written.unit);
        system.SetProjCS(name.c_str());
    }
    return system;
}

// Whether the system, as it stands, has the units that are written.
bool fitsAsItIs(const WrittenSystem& written) {
    if (written.system.empty()) return false;
    const SystemFacts facts = systemFacts(written.system);
    const double plan = facts.kind == SystemFacts::Kind::geographic ? 0 : facts.unit;
    const double heights = facts.heightUnit > 0 ? facts.heightUnit : plan > 0 ? plan : 1;
    return sameUnit(plan, written.unit) && sameUnit(heights, written.heightUnit);
}

}  // namespace

std::string wktOf(OGRSpatialReferenceH system) {
    return system != nullptr ? exported(*System::FromHandle(system), "FORMAT=WKT2_2019") : "";
}

SystemFacts systemFacts(const std::string& text) {
    const GdalComplaints unheard;
    const System whole = parse(text), plan = inPlan(whole);
    if (plan.IsProjected() == 0 && plan.IsGeographic() == 0 && plan.IsLocal() == 0) {
        throw std::runtime_error("it gives no eastings and northings");
    }
    SystemFacts facts{
        .text = shortestText(whole), .name = orEmpty(whole.GetName()), .datum = orEmpty(plan.GetAttrValue("GEOGCS"))};
    if (plan.IsProjected() != 0) facts.kind = SystemFacts::Kind::projected;
    if (plan.IsGeographic() != 0) facts.kind = SystemFacts::Kind::geographic;
    const char* unit = nullptr;
    facts.unit = plan.IsGeographic() != 0 ? plan.GetAngularUnits(&unit) : plan.GetLinearUnits(&unit);
    facts.unitName = orEmpty(unit);
    if (whole.IsCompound() != 0) {
        facts.heightUnit = whole.GetTargetLinearUnits("VERT_CS");
        facts.heightDatum = orEmpty(whole.GetAttrValue("VERT_DATUM"));
        if (STARTS_WITH_CI(facts.heightDatum.c_str(), "unknown")) facts.heightDatum.clear();
    } else if (whole.GetAxesCount() == 3) {
        facts.heightDatum = "the ellipsoid";
    }
    return facts;
}

SystemFit systemFit(const std::string& text, double east, double north) {
    const GdalComplaints unheard;
    const System plan = inPlan(parse(text));
    System globe;
    globe.CopyGeogCSFrom(&plan);
    globe.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    std::array<double, 3> x{east, east + 1, east}, y{north, north, north + 1};
    Mover(plan, globe).move(x, y);
    if (std::isnan(x[0] + x[1] + x[2])) return {.degreesOutside = 180};

    const double angle = globe.GetAngularUnits(), e2 = globe.GetSquaredEccentricity();
    const double w2 = 1 - e2 * std::pow(std::sin(y[0] * angle), 2), radius = globe.GetSemiMajor() / std::sqrt(w2);
    const auto onGround = [&](int k) {
        return radius * angle * std::hypot((x[k] - x[0]) * std::cos(y[0] * angle), (y[k] - y[0]) * (1 - e2) / w2);
    };
    SystemFit fit{1 / onGround(1), 1 / onGround(2)};
    double west = 0, south = 0, eastmost = 0, northmost = 0;
    if (plan.GetAreaOfUse(&west, &south, &eastmost, &northmost, nullptr) && west > -1000) {
        if (eastmost < west) eastmost += 360;
        const double longitude = x[0] * angle / kRadians + globe.GetPrimeMeridian(), latitude = y[0] * angle / kRadians;
        const double across = std::abs(std::remainder(longitude - (west + eastmost) / 2, 360)) - (eastmost - west) / 2;
        fit.degreesOutside = std::max({0.0, across * std::cos(y[0] * angle), south - latitude, latitude - northmost});
    }
    return fit;
}

bool haveSameDatum(const std::string& a, const std::string& b) {
    const GdalComplaints unheard;
    const System first = inPlan(parse(a)), second = inPlan(parse(b));
    return first.IsSameGeogCS(&second) != 0;
}

// By trying them, since one projection has many spellings. Its versions in feet and in metres round the false origin
// differently, by up to a few tenths of a millimetre.
bool giveSamePlaces(const std::string& a, const std::string& b) {
    const GdalComplaints unheard;
    const System first = inPlan(parse(a)), second = inPlan(parse(b));
    if (first.IsGeographic() != second.IsGeographic() || first.IsSameGeogCS(&second) == 0) return false;
    if (first.IsGeographic() != 0) return true;
    const double east = first.GetNormProjParm(SRS_PP_FALSE_EASTING),
                 north = first.GetNormProjParm(SRS_PP_FALSE_NORTHING);
    const std::array<double, 3> x0{east, east + 1e5, east - 1e5}, y0{north, north + 1e5, north + 1e5};
    std::array<double, 3> x = x0, y = y0;
    moveBetween(a, b, x, y);
    double missed = 0;
    for (std::size_t k = 0; k < x.size(); ++k) missed += std::hypot(x[k] - x0[k], y[k] - y0[k]) / 3;
    return missed < 0.001;
}

void moveBetween(const std::string& from, const std::string& to, std::span<double> east, std::span<double> north) {
    // Finding one takes tens of milliseconds. They are never freed, since PROJ may be gone by the time of exit.
    static auto& kept = *new std::map<std::pair<std::string, std::string>, Mover>;
    const GdalComplaints unheard;
    auto found = kept.find({from, to});
    if (found == kept.end()) {
        if (kept.size() == kMostTransformationsKept) kept.clear();
        found = kept.try_emplace({from, to}, inPlan(parse(from)), inPlan(parse(to))).first;
    }
    found->second.move(east, north);
}

// The band says what unit the heights are in.
GeoTiffSystem geoTiffSystem(const WrittenSystem& written) {
    const GdalComplaints unheard;
    GeoTiffSystem system;
    if (written.unit > 0 && written.unit != 1)
        system.unitOnly = exported(writtenPlan({.unit = written.unit}), "FORMAT=WKT1");
    if (written.system.empty()) {
        system.whole = system.unitOnly;
    } else if (fitsAsItIs(written)) {
        system.whole = exported(parse(written.system), "FORMAT=WKT2_2019");
    } else {
        const System plan = writtenPlan(written);
        system.whole = exported(plan, "FORMAT=WKT1");
        if (system.whole.empty()) system.whole = exported(plan, "FORMAT=WKT2_2019");
    }
    return system;
}

std::string prjSystem(const WrittenSystem& written) {
    const GdalComplaints unheard;
    const auto inEsriForm = [](const System& system) {
        const std::string text = exported(system, "FORMAT=WKT1_ESRI");
        return text.empty() ? exported(system, "FORMAT=WKT2_2019") : text;
    };
    if (fitsAsItIs(written)) return inEsriForm(parse(written.system));
    const System plan = writtenPlan(written);
    if (written.heightUnit == (written.unit > 0 ? written.unit : 1)) return inEsriForm(plan);
    System heights, both;
    heights.SetVertCS("Site heights", "Unknown");
    heights.SetLinearUnits(unitName(written.heightUnit), written.heightUnit);
    if (plan.IsLocal() != 0) {  // GDAL reads such a pair, but will not make one
        return "COMPD_CS[\"Site grid\"," + exported(plan, "FORMAT=WKT1") + "," + exported(heights, "FORMAT=WKT1") + "]";
    }
    both.SetCompoundCS(plan.GetName(), &plan, &heights);
    return inEsriForm(both);
}

}  // namespace berm
