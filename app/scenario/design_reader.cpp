#include "app/scenario/design_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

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

Design readDesign(const JsonValue& list, const Model& model) {
    Design design;
    for (const JsonValue& entry : list.items(0, kMostShapes)) {
        Earthwork work = readEarthwork(entry, model);
        const auto same = [&](const Earthwork& other) { return other.name == work.name; };
        if (!work.name.empty() && std::any_of(design.begin(), design.end(), same))
            entry["name"].mustBe("a name that no other shape has");
        if (work.level < model.site->rock)
            entry["level"].mustBe(fmt::format("above the rock, which is at {:g} m", model.site->rock + model.origin.z));
        design.push_back(std::move(work));
    }
    return design;
}

}  // namespace berm
