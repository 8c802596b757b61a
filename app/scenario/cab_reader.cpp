#include "app/scenario/cab_reader.hpp"

#include <algorithm>

#include "app/files/data_folder.hpp"
#include "app/scenario/machine_parts.hpp"
#include "physics/machine/cab_model.hpp"

namespace berm {
namespace {

constexpr Range kNearby{-10, 10, "m"};
constexpr double kNearest = 0.25;  // to the eye, of a mirror or the monitor, m

// The limits leave room for the seat and the controls, and keep the pillars in order.
CabShell readShell(const JsonValue& value, double floor) {
    value.allowKeys({"front", "pillar", "back", "width", "front_width", "roof", "knee", "rake", "waist", "door_sill",
                     "dash", "skirt", "peak", "right_door", "colour", "roof_colour"});
    CabShell shell;
    shell.front = value.numberOr("front", {0.6, 3, "m"}, shell.front);
    shell.back = value.numberOr("back", {-3, -0.5, "m"}, shell.back);
    shell.pillar = value.numberOr("pillar", {shell.back + 0.1, 0.2, "m"}, shell.pillar);
    shell.width = value.numberOr("width", {0.8, 4, "m"}, shell.width);
    shell.frontWidth = value.numberOr("front_width", {0.6, shell.width, "m"}, shell.width);
    shell.roof = value.numberOr("roof", {0.3, 2, "m"}, shell.roof);
    shell.rake = value.numberOr("rake", {0, shell.front - 0.3, "m"}, shell.rake);
    const auto height = [&](std::string_view key, double usual) {
        return value.numberOr(key, {floor, -0.2, "m"}, std::max(usual, floor));
    };
    shell.knee = height("knee", shell.knee);
    shell.waist = height("waist", shell.waist);
    shell.doorSill = height("door_sill", floor + 0.2);
    shell.dash = height("dash", floor + 0.08);
    shell.skirt = value.numberOr("skirt", {0.01, 2, "m"}, shell.skirt);
    shell.peak = value.numberOr("peak", {0, 1, "m"}, shell.peak);
    shell.rightDoor = value.booleanOr("right_door", false);
    if (const auto colour = value.find("colour")) shell.colour = colour->vec3({0, 1});
    if (const auto colour = value.find("roof_colour")) shell.roofColour = colour->vec3({0, 1});
    return shell;
}

Vec3 readPlaceAhead(const JsonValue& value) {
    const Vec3 place = value.vec3(kNearby);
    if (place.x < kNearest) value.mustBe("at least 0.25 m ahead of the eye");
    return place;
}

CabMirror readMirror(const JsonValue& value) {
    value.allowKeys({"at", "from", "size", "out_deg", "down_deg", "curvature"});
    CabMirror mirror{.at = readPlaceAhead(value["at"]), .from = value["from"].vec3(kNearby)};
    if (const auto size = value.find("size")) mirror.size = size->vec2({0.05, 0.6, "m"});
    mirror.curvature = value.numberOr("curvature", {0, 5, "1/m"}, mirror.curvature);
    const double out = radians(value.numberOr("out_deg", {-45, 45, "degrees"}, 9)) * (mirror.at.y < 0 ? -1 : 1);
    const double down = radians(value.numberOr("down_deg", {-45, 45, "degrees"}, 13));
    mirror.looks = {-std::cos(out) * std::cos(down), std::sin(out) * std::cos(down), -std::sin(down)};
    return mirror;
}

RearCamera readRearCamera(const JsonValue& value, const MachineModel& machine) {
    value.allowKeys({"body", "at", "down_deg", "width"});
    RearCamera camera{{machine.cabPart, value["at"].vec3(kPartPlace)}};
    if (const auto body = value.find("body")) camera.mount.body = namedBody(machine, *body);
    camera.pitch = -radians(value.numberOr("down_deg", {0, 80, "degrees"}, -degrees(camera.pitch)));
    camera.width = value.numberOr("width", {0.1, 20, "m"}, camera.width);
    return camera;
}

JsonValue openCabFile(const JsonValue& name) {
    if (name.text().ends_with(".json")) return JsonValue::read(name.existingFile());
    const std::vector<std::string> names = shippedNames("assets/cabs");
    return JsonValue::read(dataFolder() / "assets/cabs" / (names[name.choice({names.begin(), names.end()})] + ".json"));
}

}  // namespace

std::shared_ptr<const CabModel> readCab(const JsonValue& value, const MachineModel& machine) {
    if (!value.isText() && !value.isObject())
        value.mustBe("an object, the name of a cab, or a file that ends in .json");
    const JsonValue top = value.isText() ? openCabFile(value) : value;
    if (value.isText() || top.find("format")) requireFormat(top, 1);
    top.allowKeys(
        {"format", "floor", "shell", "gaze_down_deg", "gaze_left_deg", "monitor", "mirrors", "rear_camera", "tank_l"});
    CabModel cab;
    cab.floor = top.numberOr("floor", {-2, -0.9, "m"}, cab.floor);
    if (const auto shell = top.find("shell")) cab.shell = readShell(*shell, cab.floor);
    cab.gaze = -radians(top.numberOr("gaze_down_deg", {-10, 45, "degrees"}, -degrees(cab.gaze)));
    cab.gazeLeft = radians(top.numberOr("gaze_left_deg", {-45, 45, "degrees"}, 0));
    if (const auto monitor = top.find("monitor")) cab.monitor = readPlaceAhead(*monitor);
    for (const JsonValue& mirror : top.itemsOrNone("mirrors", 4)) cab.mirrors.push_back(readMirror(mirror));
    if (const auto camera = top.find("rear_camera")) cab.rearCamera = readRearCamera(*camera, machine);
    if (const auto tank = top.find("tank_l")) cab.tank = tank->number({1, 1e5, "L"});
    return std::make_shared<const CabModel>(cab);
}

}  // namespace berm
