#include "app/editor/stock.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>

#include "physics/machine/machine_model.hpp"
#include "physics/worksite/check_points.hpp"

namespace berm {
namespace {

constexpr auto kStock = std::to_array<StockItem>({
    {"Machine", "/machines", R"({"model": "truck", "at": [0, 0], "heading_deg": 0})"},
    {"Design: trench", "/design",
     R"({"name": "trench", "from": [2.5, 0], "to": [-2.5, 0], "width": 1.2, "level": -1})"},
    {"Design: pad", "/design",
     R"({"name": "pad", "outline": [[-4, -3], [4, -3], [4, 3], [-4, 3]], "level": -0.2, "side_deg": 30})"},
    {"Buried service", "/worksite/services",
     R"({"kind": "gas", "path": [[0, -4, 0.9], [0, 4, 0.9]], "diameter": 0.2})"},
    {"Overhead line", "/worksite/lines", R"({"from": [0, -10], "to": [0, 10], "height": 9})"},
    {"Person", "/worksite/people", R"({"route": [[0, 0]]})"},
    {"Cone", "/worksite/cones", "[0, 0]"},
    {"Stake", "/worksite/stakes", R"({"at": [0, 0], "label": ""})"},
    {"Paint line", "/worksite/paint", R"({"line": [[-2, 0], [2, 0]], "colour": "white"})"},
    {"Pipe", "/props", R"({"pipe": {"length": 2.4, "diameter": 0.8}, "at": [0, 0]})"},
    {"Rock", "/props", R"({"rock": 0.8, "at": [0, 0]})"},
    {"Barrier", "/props", R"({"barrier": 3, "at": [0, 0]})"},
    {"Ground: heap", "/terrain/shapes", R"({"at": [0, 0], "radius": 0.5, "level": 2, "side_deg": 33})"},
    {"Ground: open trench", "/terrain/shapes",
     R"({"from": [-3, 0], "to": [3, 0], "width": 1.4, "level": -1, "side_deg": 70})"},
    {"Ground: ramp", "/terrain/shapes",
     R"({"from": [-5, 0], "to": [5, 0], "width": 6, "level": 0, "level_to": 1.5, "side_deg": 25})"},
    {"Planted defect", "/worksite/defects", R"({"machine": 0, "at": ""})"},

    {"Walk round", kStepList, R"({"do": "walk_round", "prompt": "Walk round the machine, and report any defect."})"},
    {"Start up", kStepList, R"({"do": "start_up", "prompt": "Start the machine."})"},
    {"Try a lever", kStepList, R"({"do": "lever", "prompt": "Try the lever.", "lever": "", "way": 1})"},
    {"Drive", kStepList,
     R"({"do": "drive", "prompt": "Drive to the mark.", "at": [0, 0], "within": 1.5, "stop": true})"},
    {"Place the edge", kStepList,
     R"({"do": "place", "prompt": "Hold the edge over the mark.", "at": [0, 0], "height": 0.5})"},
    {"Grade", kStepList, R"({"do": "grade", "prompt": "Work the ground to the design.", "share": 0.85, "to": [0, 4]})"},
    {"Fill the bucket", kStepList, R"({"do": "fill", "prompt": "Fill the bucket.", "mass": 1000, "from": [0, 0]})"},
    {"Move soil", kStepList,
     R"({"do": "move_soil", "prompt": "Move the soil.", "from": [-3, 0], "to": [3, 0], "volume": 3})"},
    {"Load a truck", kStepList, R"({"do": "load_truck", "prompt": "Load the truck.", "mass": 10000, "from": [0, 0]})"},
    {"Rip", kStepList,
     R"({"do": "rip", "prompt": "Rip the area.", "area": [[-5, -2], [5, -2], [5, 2], [-5, 2]], "depth": 0.2, "share": 0.6})"},
    {"Hook a load", kStepList, R"({"do": "hook", "prompt": "Hook on, and lift the load clear.", "height": 0.2})"},
    {"Set it down", kStepList, R"({"do": "set_down", "prompt": "Set the load down, and unhook.", "at": [0, 0]})"},
    {"Wait", kStepList, R"({"do": "wait", "prompt": "Wait.", "seconds": 10})"},
    {"Shut down", kStepList, R"({"do": "shut_down", "prompt": "Park the machine, and shut it down."})"},
});

struct Shelf {
    const char* list;
    const char* name;
    const char* detail;  // the key whose text tells one from another
};

constexpr auto kShelves = std::to_array<Shelf>({
    {"/terrain/shapes", "Ground", "name"},
    {"/design", "Design", "name"},
    {"/worksite/paint", "Paint", "colour"},
    {"/worksite/services", "Service", "kind"},
    {"/props", "Prop", ""},
    {"/machines", "Machine", "model"},
    {"/worksite/cones", "Cone", ""},
    {"/worksite/stakes", "Stake", "label"},
    {"/worksite/people", "Person", ""},
    {"/worksite/lines", "Overhead line", ""},
    {"/worksite/defects", "Defect", "at"},
});

// Gives it what it must have to be valid here.
void fitIn(Manuscript& file, const std::string& thing) {
    const std::size_t seat = static_cast<std::size_t>(file.number("/exercise/machine"));
    const std::vector<PlacedMachine>& machines = file.scenario().model->machines;
    const std::string kind = file.text(thing + "/do");
    if (seat < machines.size() && kind == "lever") file.setText(thing + "/lever", machines[seat].model->levers.front());
    if (seat < machines.size() && thing.starts_with("/worksite/defects")) {
        file.setNumber(thing + "/machine", static_cast<double>(seat));
        file.setText(thing + "/at", checkPoints(*machines[seat].model).front().key);
    }
    const std::size_t shapes = file.count("/design");
    if (kind == "grade" && shapes > 0)
        file.setText(thing + "/shape", file.text(fmt::format("/design/{}/name", shapes - 1)));
    if (!thing.starts_with("/design") || shapes == 1) return;

    // Steps that went without a shape's name now need it.
    file.setJson(thing + "/name", fmt::format("\"{} {}\"", file.text(thing + "/name"), shapes));
    for (std::size_t k = 0; k < file.count(kStepList); ++k) {
        const std::string step = fmt::format("{}/{}", kStepList, k);
        if (file.text(step + "/do") == "grade" && !file.has(step + "/shape"))
            file.setText(step + "/shape", file.text("/design/0/name"));
    }
}

}  // namespace

std::span<const StockItem> stock() {
    return kStock;
}

std::string addFromStock(Manuscript& file, const StockItem& item, const Vec2& place) {
    std::size_t before = file.count(item.list);
    if (before > 0 && file.text(fmt::format("{}/{}/do", item.list, before - 1)) == "shut_down") --before;
    std::string thing = file.insert(item.list, before, item.json);

    const Model& model = *file.scenario().model;
    const Vec2 low(model.origin), high = low + model.site->extent();
    for (const std::string& point : pointsOf(file, thing))
        file.setPoint(point, glm::clamp(place + file.point(point), low, high));
    const double ground = std::round(10 * (startingHeight(*model.site, place - low) + model.origin.z)) / 10;
    for (const char* key : {"/level", "/level_to"}) {
        if (file.has(thing + key)) file.setNumber(thing + key, ground + file.number(thing + key));
    }
    fitIn(file, thing);
    return thing;
}

std::string blankExercise(const std::string& machine) {
    return R"({"format": 1, "name": "New exercise", "terrain": {"size": [50, 36], "cell": 0.1, "depth": 6, "soil": "dirt-1"},
        "machines": [{"model": ")" +
           machine + R"(", "at": [18, 18], "heading_deg": 0, "start": "cold"}],
        "exercise": {"summary": "", "briefing": [], "steps": [{"do": "start_up", "prompt": "Start the machine."},
                     {"do": "shut_down", "prompt": "Park the machine, and shut it down."}]}})";
}

std::vector<std::string> thingsOf(const Manuscript& file) {
    std::vector<std::string> things;
    for (const Shelf& shelf : kShelves) {
        for (std::size_t k = 0, count = file.count(shelf.list); k < count; ++k)
            things.push_back(fmt::format("{}/{}", shelf.list, k));
    }
    return things;
}

std::string nameOfThing(const Manuscript& file, const std::string& thing) {
    const int number = std::stoi(thing.substr(thing.rfind('/') + 1)) + 1;
    const auto* shelf = std::find_if(kShelves.begin(), kShelves.end(),
                                     [&](const Shelf& one) { return one.list == listOfThing(thing); });
    if (shelf == kShelves.end()) {
        std::string kind = file.text(thing + "/do");
        std::replace(kind.begin(), kind.end(), '_', ' ');
        return fmt::format("Step {}: {}", number, kind);
    }
    std::string detail = *shelf->detail != 0 ? file.text(thing + "/" + shelf->detail) : "";
    for (const char* prop : {"pipe", "rock", "barrier"}) {
        if (shelf->list == std::string("/props") && file.has(thing + "/" + prop)) detail = prop;
    }
    return fmt::format("{} {}{}{}", shelf->name, number, detail.empty() ? "" : ": ", detail);
}

std::vector<std::string> pointsOf(const Manuscript& file, const std::string& thing) {
    if (file.count(thing) == 2) return {thing};
    std::vector<std::string> points;
    for (const char* key : {"/at", "/from", "/to", "/job/from", "/job/to"}) {
        if (file.count(thing + key) >= 2) points.push_back(thing + key);
    }
    for (const char* key : {"/outline", "/route", "/path", "/line", "/via", "/area"}) {
        for (std::size_t k = 0, count = file.count(thing + key); k < count; ++k)
            points.push_back(fmt::format("{}{}/{}", thing, key, k));
    }
    return points;
}

}  // namespace berm
