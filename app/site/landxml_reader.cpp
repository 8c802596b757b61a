#include <fmt/format.h>

#include <algorithm>

#include "app/files/wording.hpp"
#include "app/site/landxml_surface.hpp"
#include "app/site/point_surface.hpp"
#include "app/site/survey_text.hpp"

namespace berm {
namespace {

struct XmlUnit {
    std::string_view names;  // in lower case, each between spaces
    LengthUnit unit;
    double size;  // in that
};
constexpr std::array<XmlUnit, 8> kXmlUnits{{
    {" meter metre meters metres m ", LengthUnit::metre, 1},
    {" millimeter millimetre mm ", LengthUnit::metre, 0.001},
    {" centimeter centimetre cm ", LengthUnit::metre, 0.01},
    {" kilometer kilometre km ", LengthUnit::metre, 1000},
    {" foot feet ft internationalfoot ", LengthUnit::foot, 1},
    {" ussurveyfoot ussurveyfeet usfoot surveyfoot ", LengthUnit::usFoot, 1},
    {" inch inches ", LengthUnit::foot, 1.0 / 12},
    {" mile miles ", LengthUnit::foot, 5280},
}};

// Null if the attribute is not there.
const XmlUnit* findUnit(const XmlFile& xml, pugi::xml_node units, std::string_view attribute,
                        const std::string& option) {
    const std::string_view given = attributeOf(units, lowerCase(attribute));
    std::string name = lowerCase(given);
    std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    if (name.empty()) return nullptr;
    for (const XmlUnit& unit : kXmlUnits) {
        if (unit.names.find(fmt::format(" {} ", name)) != std::string_view::npos) return &unit;
    }
    xml.refuse(units, fmt::format("{} must be meter, millimeter, centimeter, kilometer, foot, USSurveyFoot, inch or "
                                  "mile, got {}; {} gives the unit in its place",
                                  attribute, inQuotes(given), option));
}

// A unit that the user gives stands for the numbers as they are, heights too.
void readUnits(const XmlFile& xml, const SurveyOptions& options, StatedReference& stated, Vec3& unitSize,
               SurveyFile& survey) {
    const pugi::xml_node all = childElement(xml.root(), "units"), imperial = childElement(all, "imperial");
    const pugi::xml_node units = imperial.empty() ? childElement(all, "metric") : imperial;
    if (units.empty() || options.unit) return;
    const XmlUnit* plan = findUnit(xml, units, "linearUnit", options.named("unit"));
    if (plan == nullptr) plan = &kXmlUnits[imperial.empty() ? 0 : 4];
    stated.unit = plan->unit;
    unitSize = {plan->size, plan->size, 1};
    if (plan->size != 1) {
        survey.assumed.push_back(fmt::format(
            "The file's unit, {}, is turned into {}; {} says otherwise.", inQuotes(attributeOf(units, "linearunit")),
            plan->unit == LengthUnit::metre ? "metres" : "feet", options.named("unit")));
    }
    if (options.heightUnit) return;
    const XmlUnit* height = findUnit(xml, units, "elevationUnit", options.named("height_unit"));
    // The schema has only "feet" for heights, whichever foot the file is in.
    if (height == nullptr || (height == &kXmlUnits[4] && plan->unit == LengthUnit::usFoot)) height = plan;
    stated.heightUnit = height->unit;
    unitSize.z = height->size;
    if (height == plan) return;
    survey.assumed.push_back(
        fmt::format("Heights are in {}, as its elevationUnit says, unlike the rest; {} says otherwise.",
                    inQuotes(attributeOf(units, "elevationunit")), options.named("height_unit")));
}

void readSystem(const XmlFile& xml, StatedReference& stated) {
    const pugi::xml_node system = childElement(xml.root(), "coordinatesystem");
    for (const std::string_view attribute : {"horizontalcoordinatesystemname", "desc", "name"}) {
        const std::string_view name = attributeOf(system, attribute);
        if (!name.empty()) stated.systemName = xml.forPeople(name);
    }
    std::string code = lowerCase(attributeOf(system, "epsgcode"));
    if (code.empty() && lowerCase(stated.systemName).starts_with("epsg")) code = lowerCase(stated.systemName);
    if (code.starts_with("urn:")) code.erase(0, code.rfind(':') + 1);
    if (code.starts_with("epsg")) code.erase(0, code.find_first_not_of(": ", 4));
    code = code.substr(0, code.find_first_not_of("0123456789+"));
    stated.system = code.size() >= 4 ? "EPSG:" + code : xml.forPeople(attributeOf(system, "ogcwktcode"));
}

enum class Content { nothing, sourceData, points, faces };

Content contentOf(pugi::xml_node surface) {
    const auto has = [&](std::string_view list, std::string_view element) {
        const auto lists = elementsAt(surface, {"definition", list});
        return std::any_of(lists.begin(), lists.end(), [&](auto node) { return !childElement(node, element).empty(); });
    };
    if (has("faces", "f")) return Content::faces;
    if (has("pnts", "p")) return Content::points;
    const pugi::xml_node source = childElement(surface, "sourcedata");
    const bool listed = !elementsBelow(source, "pntlist3d").empty() || !elementsBelow(source, "contour").empty();
    return listed ? Content::sourceData : Content::nothing;
}

std::string numberedNames(const std::vector<std::string>& names) {
    constexpr std::size_t kMostShown = 20;
    std::string list;
    for (std::size_t k = 0; k < std::min(names.size(), kMostShown); ++k) {
        list += fmt::format("{}{} {}", k == 0 ? "" : ", ", k + 1, inQuotes(names[k]));
    }
    return names.empty() ? "none" : names.size() > kMostShown ? list + ", ..." : list;
}

std::size_t surfaceNamed(const SurveyOptions& options, const SurveyFile& survey) {
    const std::vector<std::string>& names = survey.surfaces;
    auto found = std::find(names.begin(), names.end(), options.surface);
    if (found == names.end()) {
        found = std::find_if(names.begin(), names.end(),
                             [&](const std::string& name) { return lowerCase(name) == lowerCase(options.surface); });
    }
    if (found != names.end()) return found - names.begin();
    const double number = allDigits(options.surface) ? readNumber(options.surface).value_or(0) : 0;
    if (number >= 1 && number <= names.size()) return static_cast<std::size_t>(number) - 1;
    refuseLine(survey.file, 0,
               fmt::format("{} must be the name or number of one of its surfaces, got {}; it has {}",
                           options.named("surface"), inQuotes(options.surface), numberedNames(names)));
}

// The one that the user names, or else the first with faces, or else the first with points. Empty if there is none.
pugi::xml_node chooseSurface(const XmlFile& xml, const SurveyOptions& options, SurveyFile& survey) {
    const std::vector<pugi::xml_node> surfaces = elementsAt(xml.root(), {"surfaces", "surface"});
    std::vector<Content> contents;
    for (const pugi::xml_node surface : surfaces) {
        const std::string name = xml.forPeople(attributeOf(surface, "name"));
        survey.surfaces.push_back(name.empty() ? fmt::format("Surface {}", contents.size() + 1) : name);
        contents.push_back(contentOf(surface));
    }
    if (!options.surface.empty()) {
        survey.surface = surfaceNamed(options, survey);
        if (contents[survey.surface] != Content::nothing) return surfaces[survey.surface];
        xml.refuse(surfaces[survey.surface],
                   fmt::format("surface {} has no points; the file has {}", inQuotes(survey.surfaces[survey.surface]),
                               numberedNames(survey.surfaces)));
    }
    const auto best = std::max_element(contents.begin(), contents.end());
    if (best == contents.end() || *best == Content::nothing) {
        survey.surfaces.clear();
        return {};
    }
    survey.surface = best - contents.begin();
    if (surfaces.size() > 1) {
        survey.assumed.push_back(fmt::format("Of its {} surfaces ({}), {} is read; {} chooses another.",
                                             surfaces.size(), numberedNames(survey.surfaces),
                                             inQuotes(survey.surfaces[survey.surface]), options.named("surface")));
    }
    return surfaces[survey.surface];
}

void readLoosePoints(const XmlFile& xml, pugi::xml_node surface, MeasuredPoints& measured, SurveyFile& survey) {
    if (!measured.points.empty()) {
        survey.assumed.emplace_back("The surface has no faces, so its points are triangulated.");
    } else if (!surface.empty()) {
        readSourceData(xml, surface, measured);
        survey.assumed.emplace_back("The surface has only source data, so the points of that are triangulated.");
        if (elementsAt(surface, {"sourcedata", "breaklines", "breakline"}).empty()) return;
        survey.warnings.emplace_back("Faces may cross its breaklines; export the surface with its faces to keep them.");
    } else {
        readCgPoints(xml, measured);
        if (measured.points.empty()) {
            xml.refuse(xml.root(),
                       "has no surface: it needs a <Surface> with points, or <CgPoints>. Alignments and "
                       "cross-sections are not read; export the surface that is made from them");
        }
        survey.assumed.emplace_back("The file has no surface, so its CgPoints are triangulated.");
    }
}

void keepFaces(const MeasuredPoints& measured, std::vector<TinFace> faces, const SurveyOptions& options,
               SurveyFile& survey) {
    warnOfSpikes(measured, faces, options, survey);
    Tin tin = tinOfMeasured(measured, std::move(faces));
    std::size_t flat = 0;
    for (TinFace& face : tin.faces) {
        const double area = twiceArea(tin.points[face[0]], tin.points[face[1]], tin.points[face[2]]);
        if (area < 0) std::swap(face[1], face[2]);
        if (area == 0) ++flat;
    }
    if (flat == tin.faces.size())
        refuseLine(survey.file, 0, "no face of the surface has both heights and an area in plan");
    if (flat > 0) {
        survey.warnings.push_back(fmt::format("Faces with no area in plan count toward no volume: it has {}.", flat));
    }
    survey.tin = std::make_shared<Tin>(std::move(tin));
}

}  // namespace

SurveyFile readLandXml(const std::filesystem::path& file, const SurveyOptions& options, const OnProgress& progress) {
    static constexpr std::array<XmlFile::Limit, 2> kLimits{
        {{"P", kMostSurveyPoints, "points"}, {"F", kMostSurveyFaces, "faces"}}};
    const XmlFile xml(file, kLimits);
    if (!isElement(xml.root(), "landxml")) {
        xml.refuse(xml.root(), fmt::format("is not LandXML: its first element must be <LandXML>, got {}",
                                           inQuotes(xml.root().name())));
    }
    SurveyFile survey{.file = file, .format = "LandXML", .kind = SurveyFile::Kind::tin};
    StatedReference stated;
    MeasuredPoints measured{.text = xml.text()};
    readUnits(xml, options, stated, measured.unitSize, survey);
    readSystem(xml, stated);
    if (!options.eastingFirst) {
        survey.assumed.push_back(fmt::format(
            "Points have the northing first, as LandXML lays down; {} en says otherwise.", options.named("axes")));
    }

    const pugi::xml_node surface = chooseSurface(xml, options, survey);
    const double readBy = contentOf(surface) == Content::faces ? 0.9 : 0.2;
    std::vector<TinFace> faces = readDefinition(xml, surface, measured, progressBetween(progress, readBy / 3, readBy));
    if (faces.empty()) readLoosePoints(xml, surface, measured, survey);
    if (options.eastingFirst.value_or(false)) {
        for (MeasuredPoint& point : measured.points) std::swap(point.place.x, point.place.y);
    }
    placePoints(measured, !faces.empty(), stated, options, survey);
    if (faces.empty()) {
        survey.kind = SurveyFile::Kind::points;
        triangulate(std::move(measured), options, survey, progressBetween(progress, readBy, 1));
    } else {
        keepFaces(measured, std::move(faces), options, survey);
    }
    if (!options.eastingFirst && looksSwapped(survey)) {
        survey.warnings.push_back(
            fmt::format("The numbers look as if the easting came first. If the site is mirrored, give {} as en.",
                        options.named("axes")));
    }
    if (progress) progress(1);
    return survey;
}

}  // namespace berm
