#include "app/scenario/worksite_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "app/scenario/terrain_reader.hpp"
#include "app/site/esri_grid.hpp"
#include "physics/worksite/check_points.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostPeople = 64, kMostStanding = 1000, kMostMarks = 200, kMostServices = 64, kMostLines = 32;
constexpr std::size_t kMostPoints = 200, kMostDefects = 512, kLongestLabel = 40;
constexpr Range kCoordinates{-kFarthestCoordinate, kFarthestCoordinate, "m"};
constexpr Range kTimes{0, kLongestDuration, "s"};
constexpr double kBeyond = 100;     // how far past the terrain a route, a service or a line may run, m
constexpr double kShortest = 0.01;  // piece of a line, m

constexpr std::array<std::string_view, 8> kColourNames{"white", "pink",   "red",   "yellow",
                                                       "blue",  "orange", "green", "purple"};
constexpr std::array<Vec3, 8> kColours{{{0.95, 0.95, 0.93},
                                        {1, 0.3, 0.62},
                                        {0.9, 0.1, 0.08},
                                        {1, 0.85, 0.05},
                                        {0.08, 0.4, 0.95},
                                        {1, 0.45, 0.04},
                                        {0.1, 0.7, 0.25},
                                        {0.58, 0.25, 0.8}}};

Vec2 checked(const Vec2& given, const JsonValue& value, const Model& model, double beyond) {
    const Vec2 at = given - Vec2(model.origin);
    if (glm::distance(at, glm::clamp(at, Vec2(0), model.site->extent())) > beyond + 1e-6) {
        value.mustBe((beyond > 0 ? fmt::format("within {} m of", beyond) : "on") + " the terrain, which covers " +
                     describeBounds(model));
    }
    return at;
}

Vec2 readPlace(const JsonValue& value, const Model& model, double beyond = 0) {
    return checked(value.vec2(kCoordinates), value, model, beyond);
}

Person readPerson(const JsonValue& entry, const Model& model) {
    entry.allowKeys({"route", "speed", "start", "pause", "repeats"});
    Person person{.speed = entry.numberOr("speed", {0.1, 5, "m/s"}, Person().speed),
                  .start = entry.numberOr("start", kTimes, 0),
                  .pause = entry.numberOr("pause", kTimes, 0),
                  .repeats = entry.booleanOr("repeats", false)};
    for (const JsonValue& point : entry["route"].items(1, kMostPoints))
        person.route.push_back(readPlace(point, model, kBeyond));
    return person;
}

Stake readStake(const JsonValue& entry, const Model& model) {
    entry.allowKeys({"at", "label"});
    Stake stake{readPlace(entry["at"], model), entry.textOr("label", "")};
    const auto beginsLetter = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };  // in UTF-8
    const auto letters = static_cast<std::size_t>(std::count_if(stake.label.begin(), stake.label.end(), beginsLetter));
    if (letters > kLongestLabel) entry["label"].mustBe(fmt::format("at most {} characters", kLongestLabel));
    return stake;
}

Vec3 readColour(const JsonValue& value) {
    return value.isText() ? kColours[value.choice({kColourNames.begin(), kColourNames.end()})] : value.vec3({0, 1, ""});
}

PaintMark readPaint(const JsonValue& entry, const Model& model) {
    entry.allowKeys({"line", "colour", "dashed"});
    const auto colour = entry.find("colour");
    PaintMark mark{.colour = colour ? readColour(*colour) : kColours.front(),
                   .dashed = entry.booleanOr("dashed", false)};
    for (const JsonValue& point : entry["line"].items(2, kMostPoints)) mark.line.push_back(readPlace(point, model));
    return mark;
}

Service readService(const JsonValue& entry, const Model& model) {
    entry.allowKeys({"kind", "path", "diameter", "marked"});
    Service service{
        .kind = static_cast<Service::Kind>(entry["kind"].choice({Service::kNames.begin(), Service::kNames.end()})),
        .diameter = entry.numberOr("diameter", {0.01, 3, "m"}, Service().diameter),
        .marked = entry.booleanOr("marked", true)};
    for (const JsonValue& point : entry["path"].items(2, kMostPoints)) {
        const Vec3 given = point.vec3(kCoordinates);
        if (given.z < 0 || given.z > 30) point.mustBe("[x, y, depth], with the depth from 0 to 30 m below the ground");
        const Vec2 at = checked(Vec2(given), point, model, kBeyond);
        const Vec3 axis(at, startingHeight(*model.site, at) - given.z);
        if (!service.path.empty() && glm::distance(axis, service.path.back()) < kShortest)
            point.mustBe(fmt::format("at least {} m from the point before it", kShortest));
        service.path.push_back(axis);
    }
    return service;
}

OverheadLine readLine(const JsonValue& entry, const Model& model) {
    entry.allowKeys({"from", "to", "height", "sag", "kilovolts"});
    const double height = entry.numberOr("height", {2, 60, "m"}, 8);
    const auto top = [&](const JsonValue& value) {
        const Vec2 at = readPlace(value, model, kBeyond);
        return Vec3(at, startingHeight(*model.site, at) + height);
    };
    const OverheadLine line{.from = top(entry["from"]),
                            .to = top(entry["to"]),
                            .sag = entry.numberOr("sag", {0, height - 1, "m"}, OverheadLine().sag),
                            .kilovolts = entry.numberOr("kilovolts", {0.1, 1200, "kV"}, OverheadLine().kilovolts)};
    if (glm::distance(Vec2(line.from), Vec2(line.to)) < 1) entry["to"].mustBe("at least 1 m from \"from\"");
    return line;
}

Defect readDefect(const JsonValue& entry, const Model& model) {
    entry.allowKeys({"machine", "at"});
    if (model.machines.empty()) entry.fail("needs a machine to be on, and the scenario has none");
    const auto machine =
        static_cast<std::size_t>(entry.integerOr("machine", 0, static_cast<int>(model.machines.size()) - 1, 0));
    const std::vector<CheckPoint> points = checkPoints(*model.machines[machine].model);
    std::vector<std::string_view> keys;
    keys.reserve(points.size());
    for (const CheckPoint& point : points) keys.emplace_back(point.key);
    const Defect defect{machine, static_cast<int>(entry["at"].choice(keys))};
    for (const Defect& other : model.worksite.defects) {
        if (other.machine == machine && other.station == defect.station)
            entry["at"].mustBe("a check point that has no defect yet");
    }
    return defect;
}

}  // namespace

void readWorksite(const JsonValue& worksite, Model& model) {
    worksite.allowKeys({"people", "stakes", "cones", "paint", "services", "lines", "defects"});
    const auto readAll = [&](std::string_view key, std::size_t most, auto& list, const auto& read) {
        for (const JsonValue& entry : worksite.itemsOrNone(key, most)) list.push_back(read(entry, model));
    };
    Worksite& site = model.worksite;
    readAll("people", kMostPeople, site.people, readPerson);
    readAll("stakes", kMostStanding, site.stakes, readStake);
    for (const JsonValue& cone : worksite.itemsOrNone("cones", kMostStanding))
        site.cones.push_back(readPlace(cone, model));
    readAll("paint", kMostMarks, site.paint, readPaint);
    readAll("services", kMostServices, site.services, readService);
    readAll("lines", kMostLines, site.lines, readLine);
    readAll("defects", kMostDefects, site.defects, readDefect);
}

}  // namespace berm
