#include "app/scenario/design_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "app/scenario/design_surface.hpp"
#include "app/scenario/survey_options.hpp"
#include "app/scenario/survey_reader.hpp"
#include "app/scenario/terrain_reader.hpp"
#include "app/site/esri_grid.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostShapes = 64, kMostPoints = 200;
constexpr Range kCoordinates{-kFarthestCoordinate, kFarthestCoordinate, "m"};
constexpr double kHighest = 200;  // from the starting ground, m

double readLevel(const JsonValue& value, const Vec2& at, const Model& model) {
    const double ground = startingHeight(*model.site, at) + model.origin.z;
    return value.number({ground - kHighest, ground + kHighest, "m"}) - model.origin.z;
}

void readStrip(const JsonValue& entry, const Model& model, Earthwork& work) {
    entry.allowKeys({"name", "from", "to", "width", "level", "level_to", "side_deg", "grade_sides"});
    const Vec2 from = readSpot(entry["from"], model), to = readSpot(entry["to"], model);
    const double length = glm::distance(from, to);
    if (length < 0.1) entry["to"].mustBe("at least 0.1 m from \"from\"");
    const Vec2 along = (to - from) / length;
    const Vec2 right = Vec2(along.y, -along.x) * entry["width"].number({0.1, 1000, "m"}) / 2.0;
    work.outline = {from + right, to + right, to - right, from - right};
    work.level = readLevel(entry["level"], from, model);
    if (const auto end = entry.find("level_to"))
        work.gradient = along * (readLevel(*end, to, model) - work.level) / length;
}

void readPad(const JsonValue& entry, const Model& model, Earthwork& work) {
    entry.allowKeys({"name", "outline", "level", "gradient", "side_deg", "grade_sides"});
    work.outline = readPolygon(entry["outline"], model);
    work.level = readLevel(entry["level"], work.outline.front(), model);
    if (const auto gradient = entry.find("gradient")) work.gradient = gradient->vec2({-2, 2, "m/m"});
}

void readRound(const JsonValue& entry, const Model& model, Earthwork& work) {
    constexpr int kCorners = 24;
    entry.allowKeys({"name", "at", "radius", "level", "side_deg", "grade_sides"});
    const Vec2 at = readSpot(entry["at"], model);
    const double radius = entry["radius"].number({0.01, 1000, "m"});
    for (int k = 0; k < kCorners; ++k)
        work.outline.push_back(at + radius * Vec2(std::cos(2 * kPi * k / kCorners), std::sin(2 * kPi * k / kCorners)));
    work.level = readLevel(entry["level"], at, model);
}

Landform openDesign(const JsonValue& entry, const Landform* ground, std::vector<std::string>& notes) {
    const SurveyOptions options = entry.isText() ? SurveyOptions() : readSurveyOptions(entry);
    SurveyFile survey = openSurvey(entry).survey;
    Landform design = ground != nullptr ? Landform(std::move(survey), *ground, options) : Landform(std::move(survey));
    noteSurvey(design.survey(), notes);
    return design;
}

// At a few thousand places.
double lowestOf(const Earthwork& work) {
    constexpr int kAcross = 50;
    SiteBox box;
    for (const Vec2& corner : work.outline) box.add(corner);
    double lowest = kInfinity;
    for (int k = 0; k < kAcross * kAcross; ++k) {
        const Vec2 share = (Vec2(glm::ivec2(k % kAcross, k / kAcross)) + 0.5) / (1.0 * kAcross);
        lowest = std::min(lowest, work.heightAt(box.low + share * box.size(), 0).value_or(kInfinity));
    }
    return lowest;
}

// An object with a "file", or only the file's name.
Earthwork readSurface(const JsonValue& entry, const Model& model, const Landform* ground,
                      std::vector<std::string>& notes) {
    const bool keyed = !entry.isText();
    if (keyed) entry.allowKeys({"name", "file", "read", "outline", "offset", "grade_sides"});
    const double offset = keyed ? entry.numberOr("offset", {-12'000, 12'000, "m"}, 0) : 0;
    const std::optional<JsonValue> given = keyed ? entry.find("outline") : std::nullopt;
    const Landform design = openDesign(entry, ground, notes);

    const Vec2 origin(model.origin);
    std::vector<Vec2> outline =
        given ? readPolygon(*given, model) : outlineOf(design, {origin, origin + model.site->extent()});
    for (std::size_t k = 0; !given && k < outline.size(); ++k) outline[k] -= origin;
    Earthwork work = earthworkOf(design, std::move(outline), model.origin, offset);
    if (!work.surface) {
        const SiteBox box = design.box();
        const std::string where = fmt::format("lies within x {:.1f} to {:.1f} and y {:.1f} to {:.1f}", box.low.x,
                                              box.high.x, box.low.y, box.high.y);
        if (given) given->fail("holds none of the design, which " + where);
        entry.fail(fmt::format("{}, and has no part on the terrain, which covers {}", where, describeBounds(model)));
    }
    if (const double lowest = lowestOf(work); lowest < model.site->rock) {
        notes.push_back(entry.describe(fmt::format(
            "goes {:.2f} m into the rock, which cannot be dug; set a larger terrain.depth, or an \"offset\"",
            model.site->rock - lowest)));
    }
    if (keyed) work.name = entry.textOr("name", "");
    work.gradeSides = keyed && entry.booleanOr("grade_sides", false);
    return work;
}

}  // namespace

Earthwork readEarthwork(const JsonValue& entry, const Model& model) {
    entry.allowKeys({"name", "from", "to", "width", "outline", "at", "radius", "level", "level_to", "gradient",
                     "side_deg", "grade_sides"});
    Earthwork work{.name = entry.textOr("name", ""),
                   .side = radians(entry.numberOr("side_deg", {5, 90, "degrees"}, 90)),
                   .gradeSides = entry.booleanOr("grade_sides", false)};
    if (entry.find("from")) {
        readStrip(entry, model, work);
    } else if (entry.find("outline")) {
        readPad(entry, model, work);
    } else if (entry.find("at")) {
        readRound(entry, model, work);
    } else {
        entry.fail(R"(needs "from", "to" and "width", or an "outline", or "at" and "radius")");
    }
    return work;
}

Vec2 readSpot(const JsonValue& value, const Model& model) {
    const Vec2 at = value.vec2(kCoordinates) - Vec2(model.origin);
    if (glm::distance(at, glm::clamp(at, Vec2(0), model.site->extent())) > 1e-6)
        value.mustBe("on the terrain, which covers " + describeBounds(model));
    return at;
}

std::vector<Vec2> readSpots(const JsonValue& list, std::size_t least, const Model& model) {
    std::vector<Vec2> spots;
    for (const JsonValue& spot : list.items(least, kMostPoints)) spots.push_back(readSpot(spot, model));
    return spots;
}

std::vector<Vec2> readPolygon(const JsonValue& list, const Model& model) {
    std::vector<Vec2> corners = readSpots(list, 3, model);
    double twice = 0;  // its area
    for (std::size_t k = 1; k + 1 < corners.size(); ++k) {
        const Vec2 a = corners[k] - corners[0], b = corners[k + 1] - corners[0];
        twice += a.x * b.y - a.y * b.x;
    }
    if (std::abs(twice) < 0.02) list.fail("encloses no ground; give its corners in order round it");
    if (twice < 0) std::reverse(corners.begin() + 1, corners.end());
    return corners;
}

Design readDesign(const JsonValue& value, const Model& model, const Landform* ground, std::vector<std::string>& notes) {
    const auto isFile = [](const JsonValue& entry) {
        return entry.isText() || (entry.isObject() && entry.find("file"));
    };
    Design design;
    for (const JsonValue& entry : isFile(value) ? std::vector{value} : value.items(0, kMostShapes)) {
        Earthwork work = isFile(entry) ? readSurface(entry, model, ground, notes) : readEarthwork(entry, model);
        const auto same = [&](const Earthwork& other) { return other.name == work.name; };
        if (!work.name.empty() && std::any_of(design.begin(), design.end(), same))
            entry["name"].mustBe("a name that no other shape has");
        if (!work.surface && work.level < model.site->rock)
            entry["level"].mustBe(fmt::format("above the rock, which is at {:g} m", model.site->rock + model.origin.z));
        design.push_back(std::move(work));
    }
    return design;
}

}  // namespace berm
