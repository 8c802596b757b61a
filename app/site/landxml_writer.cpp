#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/output_file.hpp"
#include "app/site/survey_text.hpp"
#include "app/site/writers.hpp"

namespace berm {
namespace {

// The schema wants a date and a time. Fixed ones let the same surface always give the same bytes.
constexpr std::string_view kOpening =
    R"(<?xml version="1.0" encoding="UTF-8"?>
<LandXML xmlns="http://www.landxml.org/schema/LandXML-1.2" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" )"
    R"(xsi:schemaLocation="http://www.landxml.org/schema/LandXML-1.2 )"
    R"(http://www.landxml.org/schema/LandXML-1.2/LandXML-1.2.xsd" )"
    R"(version="1.2" date="1970-01-01" time="00:00:00" language="English" readOnly="false">
)";

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        switch (c) {
            case '&':
                safe += "&amp;";
                break;
            case '<':
                safe += "&lt;";
                break;
            case '>':
                safe += "&gt;";
                break;
            case '"':
                safe += "&quot;";
                break;
            default:
                safe += isBlank(c) ? ' ' : c;
        }
    }
    return safe;
}

std::string unitsElement(LengthUnit unit) {
    if (unit == LengthUnit::metre) {
        return R"(<Metric areaUnit="squareMeter" linearUnit="meter" volumeUnit="cubicMeter" )"
               R"(temperatureUnit="celsius" pressureUnit="milliBars"/>)";
    }
    return fmt::format(R"(<Imperial areaUnit="squareFoot" linearUnit="{}" volumeUnit="cubicYard" )"
                       R"(temperatureUnit="fahrenheit" pressureUnit="inchHG"/>)",
                       unit == LengthUnit::usFoot ? "USSurveyFoot" : "foot");
}

// Of the system in plan. That of a projected system's WKT is the last thing in it, one bracket deep.
std::string_view epsgCodeOf(std::string_view system) {
    const auto digitsFrom = [&](std::size_t at) {
        return system.substr(at, system.find_first_not_of("0123456789", at) - at);
    };
    if (system.starts_with("EPSG:") || system.starts_with("epsg:")) return digitsFrom(5);
    const std::size_t last = system.rfind("\"EPSG\",");
    if (!system.starts_with("PROJ") || last == std::string_view::npos) return {};
    if (std::count(system.begin() + static_cast<std::ptrdiff_t>(last), system.end(), ']') != 2) return {};
    return digitsFrom(std::min(system.find_first_of("0123456789", last), system.size()));
}

std::string systemElement(const Georeference& to) {
    std::string attributes;
    if (!to.systemName.empty()) attributes += fmt::format(R"( name="{}")", escaped(to.systemName));
    if (const std::string_view code = epsgCodeOf(to.system); !code.empty()) {
        attributes += fmt::format(R"( epsgCode="{}")", code);
    }
    if (!to.system.empty() && to.system.find_first_of("[=") != std::string::npos) {
        attributes += fmt::format(R"( ogcWktCode="{}")", escaped(to.system));
    }
    return attributes.empty() ? "" : fmt::format("  <CoordinateSystem{}/>\n", attributes);
}

// LandXML has no degrees, so such a site goes into its UTM zone.
void writeInUtm(Tin tin, Georeference from, const std::string& name, const std::filesystem::path& file) {
    if (from.system.empty()) from.system = "EPSG:4326";
    const Vec3 place = from.toOwn(tin.points[tin.points.size() / 2]);
    const int zone = static_cast<int>(std::floor((place.x + 540) / 6)) % 60 + 1;
    const Georeference utm = describeSystem(fmt::format("EPSG:{}", (place.y < 0 ? 32700 : 32600) + zone));
    reproject(tin.points, from, utm);
    if (std::any_of(tin.points.begin(), tin.points.end(), [](const Vec3& point) { return std::isnan(point.x); })) {
        refuseLine(file, 0,
                   "LandXML has no degrees, and this site cannot be moved into UTM; write a .tif or .asc file");
    }
    writeLandXml(tin, utm, name, file);
}

}  // namespace

void writeLandXml(const Tin& tin, const Georeference& to, const std::string& name, const std::filesystem::path& file) {
    if (tin.faces.empty()) refuseLine(file, 0, "cannot be written: the surface has no faces");
    if (to.unit == LengthUnit::degree) return writeInUtm(tin, to, name, file);

    OutputFile output(file);
    output.write(kOpening);
    output.write(
        fmt::format("  <Units>\n    {}\n  </Units>\n{}  <Application name=\"Berm\"/>\n  <Surfaces>\n"
                    "    <Surface name=\"{}\">\n      <Definition surfType=\"TIN\">\n        <Pnts>\n",
                    unitsElement(to.unit), systemElement(to), escaped(name.empty() ? "Surface" : name)));

    fmt::memory_buffer text;
    const auto flushPast = [&](std::size_t size) {
        if (text.size() < size) return;
        output.write({text.data(), text.size()});
        text.clear();
    };
    constexpr std::size_t kPiece = 1U << 16U;
    for (std::size_t k = 0; k < tin.points.size(); ++k) {
        // Heights are in the unit of the plan, since few tools heed elevationUnit.
        const Vec3 own = to.toOwn(tin.points[k]);
        fmt::format_to(fmt::appender(text), FMT_COMPILE("<P id=\"{}\">{:.5f} {:.5f} {:.5f}</P>\n"), k + 1, own.y, own.x,
                       tin.points[k].z / metresIn(to.unit));
        flushPast(kPiece);
    }
    flushPast(0);
    output.write("        </Pnts>\n        <Faces>\n");
    for (const auto& [a, b, c] : tin.faces) {
        fmt::format_to(fmt::appender(text), FMT_COMPILE("<F>{} {} {}</F>\n"), a + 1, b + 1, c + 1);
        flushPast(kPiece);
    }
    flushPast(0);
    output.write("        </Faces>\n      </Definition>\n    </Surface>\n  </Surfaces>\n</LandXML>\n");
    output.close();
    output.publish();
}

}  // namespace berm
