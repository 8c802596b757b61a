// The rows of each kind of thing and step.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/editor/fields.hpp"
#include "app/editor/stock.hpp"
#include "app/files/data_folder.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/worksite/check_points.hpp"

namespace berm {
namespace {

std::string pointJson(const Vec2& point) {
    return fmt::format("[{:.1f}, {:.1f}]", point.x, point.y);
}

}  // namespace

void Fields::thing(const std::string& thing, std::size_t& point) {
    const std::string list = listOfThing(thing);
    if (list == "/machines") {
        machine(thing);
    } else if (list == "/design" || list == "/terrain/shapes") {
        earthwork(thing);
    } else if (list == "/props") {
        prop(thing);
    } else if (list == kStepList) {
        step(thing);
    } else {
        fixture(thing);
    }
    place(thing, point);
}

void Fields::place(const std::string& thing, std::size_t& point) {
    const std::vector<std::string> points = pointsOf(file_, thing);
    if (points.empty()) return;
    ui_.label("Place");
    point = std::min(point, points.size());
    std::vector<std::string> names{"all"};
    for (std::size_t k = 0; points.size() > 1 && k < points.size(); ++k)
        names.push_back(points[k].substr(thing.size() + 1));
    if (points.size() > 1) ui_.choice("Move", point, names);

    const Model& model = *file_.scenario().model;
    const std::string& lead = points[point > 0 ? point - 1 : 0];
    const Vec2 before = file_.point(lead), low(model.origin), high = low + model.site->extent();
    Vec2 after = before;
    const bool east = ui_.slider("East", after.x, low.x, high.x, 0.25, fmt::format("{:.2f} m", after.x));
    const bool north = ui_.slider("North", after.y, low.y, high.y, 0.25, fmt::format("{:.2f} m", after.y));
    for (const std::string& one : points) {
        if ((east || north) && (point == 0 || one == lead)) file_.setPoint(one, file_.point(one) + after - before);
    }

    for (const auto& [key, least] :
         {std::pair("/outline", 3U), {"/area", 3U}, {"/route", 1U}, {"/path", 2U}, {"/line", 2U}, {"/via", 1U}}) {
        const std::size_t count = file_.count(thing + key);
        if (count == 0) continue;
        const std::string last = fmt::format("{}{}/{}", thing, key, count - 1);
        if (ui_.button(fmt::format("Add a point to the {}", key + 1))) {
            const Vec2 at = file_.point(last), inward = (low + high) / 2.0 - at;
            file_.setPoint(file_.insert(thing + key, count, file_.json(last)),
                           at + Vec2(std::copysign(2, inward.x), 0));
        }
        if (count > least && ui_.button("Remove its last point")) file_.erase(last);
    }
}

void Fields::machine(const std::string& thing) {
    static const std::vector<std::string> kModels = shippedNames("assets/machines");
    choice("Model", thing + "/model", kModels, "");
    number("Heading", thing + "/heading_deg", {-180, 180, 5, "deg"}, 0);
    present("Starts cold", thing + "/start", "\"cold\"");
    const Vec2 at = file_.point(thing + "/at");
    present("Hauls by itself", thing + "/job",
            fmt::format(R"({{"from": {}, "to": {}}})", pointJson(at), pointJson(at + Vec2(0, 5))));
}

void Fields::earthwork(const std::string& thing) {
    const Model& model = *file_.scenario().model;
    const std::vector<std::string> points = pointsOf(file_, thing);
    const Vec2 first = points.empty() ? Vec2(0) : file_.point(points.front()) - Vec2(model.origin);
    const bool surveyed = file_.has("/terrain/file");
    const double ground = std::round(startingHeight(*model.site, surveyed ? first : Vec2(0)) + model.origin.z);
    const Span levels{ground - 6, ground + 6, 0.05, "m"};
    const bool design = thing.starts_with("/design");
    if (design) text("Name", thing + "/name", 40);
    if (file_.has(thing + "/file")) {
        ui_.label(ui_.atlas().legible(std::filesystem::path(file_.text(thing + "/file")).filename().string()));
        number("Raised by", thing + "/offset", {-2, 2, 0.05, "m"}, 0);
        flag("Grade the steep faces", thing + "/grade_sides");
        std::string corners;
        const std::size_t shape = std::stoul(thing.substr(thing.rfind('/') + 1));
        if (shape >= model.worksite.design.size()) return;
        for (const Vec2& corner : model.worksite.design[shape].outline) {
            const Vec2 at = corner + Vec2(model.origin);
            corners += fmt::format("{}[{}, {}]", corners.empty() ? "" : ", ", at.x, at.y);
        }
        present("Only inside an outline", thing + "/outline", "[" + corners + "]");
        return;
    }
    number("Level", thing + "/level", levels, 0);
    if (file_.has(thing + "/width")) {
        if (present("With a fall", thing + "/level_to", file_.json(thing + "/level")))
            number("Level at \"to\"", thing + "/level_to", levels, 0);
        number("Width", thing + "/width", {0.4, 12, 0.1, "m"}, 0);
    }
    if (file_.has(thing + "/outline") && present("With a fall", thing + "/gradient", "[0, 0]")) {
        number("Rise eastward", thing + "/gradient/0", {-0.3, 0.3, 0.005}, 0);
        number("Rise northward", thing + "/gradient/1", {-0.3, 0.3, 0.005}, 0);
    }
    if (file_.has(thing + "/radius")) number("Top's radius", thing + "/radius", {0.1, 12, 0.1, "m"}, 0);
    number("Sides", thing + "/side_deg", {5, 90, 1, "deg"}, 90);
    if (design) flag("Grade the sides", thing + "/grade_sides");
}

void Fields::prop(const std::string& thing) {
    if (file_.number(thing + "/rock") > 0) number("Size", thing + "/rock", {0.2, 3, 0.1, "m"}, 0);
    if (file_.has(thing + "/barrier")) number("Length", thing + "/barrier", {1, 8, 0.5, "m"}, 0);
    if (file_.has(thing + "/pipe")) {
        number("Length", thing + "/pipe/length", {0.5, 8, 0.1, "m"}, 0);
        number("Diameter", thing + "/pipe/diameter", {0.2, 2, 0.05, "m"}, 0);
    }
    number("Heading", thing + "/heading_deg", {-180, 180, 5, "deg"}, 0);
    if (present("Buried", thing + "/depth", "0.8")) number("Depth", thing + "/depth", {0, 4, 0.1, "m"}, 0);
}

void Fields::fixture(const std::string& thing) {
    const std::string list = listOfThing(thing).substr(std::string_view("/worksite/").size());
    if (list == "stakes") text("Label", thing + "/label", 24);
    if (list == "services") {
        choice("Kind", thing + "/kind", {Service::kNames.begin(), Service::kNames.end()}, "water");
        double depth = file_.number(thing + "/path/0/2");
        if (ui_.slider("Depth", depth, 0.2, 4, 0.05, fmt::format("{:.2f} m", depth))) {
            for (const std::string& point : pointsOf(file_, thing)) file_.setNumber(point + "/2", depth);
        }
        number("Diameter", thing + "/diameter", {0.05, 1.5, 0.05, "m"}, Service().diameter);
        flag("Marked", thing + "/marked", true);
    } else if (list == "lines") {
        number("Height", thing + "/height", {4, 20, 0.25, "m"}, 8);
        number("Voltage", thing + "/kilovolts", {5, 400, 5, "kV"}, OverheadLine().kilovolts);
    } else if (list == "people") {
        number("Sets off after", thing + "/start", {0, 600, 5, "s"}, 0);
        number("Speed", thing + "/speed", {0.3, 3, 0.1, "m/s"}, Person().speed);
        number("Pauses for", thing + "/pause", {0, 60, 1, "s"}, 0);
        flag("Goes round again", thing + "/repeats");
    } else if (list == "paint") {
        choice("Colour", thing + "/colour", {"white", "pink", "red", "yellow", "blue", "orange", "green", "purple"},
               "white");
        flag("Dashed", thing + "/dashed");
    } else if (const MachineModel* model = list == "defects" ? machineAt(thing + "/machine") : nullptr) {
        std::vector<std::string> keys;
        for (const CheckPoint& point : checkPoints(*model)) keys.push_back(point.key);
        choice("Where", thing + "/at", keys, "");
    }
}

void Fields::step(const std::string& thing) {
    text("Prompt", thing + "/prompt", 200);
    goal(thing, file_.text(thing + "/do"));
    if (!present("With a hazard", thing + "/hazards", R"([{"kind": "person"}])") ||
        file_.count(thing + "/hazards") == 0)
        return;
    choice("Hazard", thing + "/hazards/0/kind", {Hazard::kNames.begin(), Hazard::kNames.end()}, "");
    const MachineModel* trainee = machineAt("/exercise/machine");
    if (trainee != nullptr && file_.text(thing + "/hazards/0/kind") == "hose")
        choice("Of the lever", thing + "/hazards/0/lever", trainee->levers, trainee->levers.front());
    number("After", thing + "/hazards_after", {0, 300, 5, "s"}, 0);
}

void Fields::goal(const std::string& thing, const std::string& kind) {
    const Model& model = *file_.scenario().model;
    const std::string middle = pointJson(Vec2(model.origin) + model.site->extent() / 2.0);
    if (const MachineModel* trainee = kind == "lever" ? machineAt("/exercise/machine") : nullptr) {
        choice("Lever", thing + "/lever", trainee->levers, "");
        bool back = file_.number(thing + "/way", 1) < 0;
        if (ui_.toggle("Its minus way", back)) file_.setNumber(thing + "/way", back ? -1 : 1);
    }
    if (kind == "grade") {
        std::vector<std::string> names(file_.count("/design"));
        for (std::size_t k = 0; k < names.size(); ++k) names[k] = file_.text(fmt::format("/design/{}/name", k));
        if (!names.empty()) choice("Shape", thing + "/shape", names, names.front());
        number("Within", thing + "/within", {0.025, 0.3, 0.025, "m"}, 0.1);
        present("A place for spoil", thing + "/to", middle);
        present("A source of fill", thing + "/from", middle);
    }
    if (kind == "grade" || kind == "rip") number("Share of it", thing + "/share", {0.3, 1, 0.05}, 0.9);
    if (kind == "rip") number("Depth", thing + "/depth", {0.05, 0.6, 0.05, "m"}, 0);
    if (kind == "drive" || kind == "move_soil")
        number("Within", thing + "/within", {0.5, 10, 0.25, "m"}, kind == "drive" ? 1 : 3);
    if (kind == "place" || kind == "set_down")
        number("Within", thing + "/within", {0.1, 2, 0.05, "m"}, kind == "place" ? 0.3 : 0.5);
    if (kind == "place" || kind == "hook") number("Height", thing + "/height", {-2, 6, 0.1, "m"}, 0);
    if (kind == "hook" || kind == "set_down") among("Load", thing + "/prop", "/props");
    if (kind == "fill" || kind == "load_truck")
        number("Mass", thing + "/mass", {100, kind == "fill" ? 6000.0 : 26'000.0, 100, "kg"}, 0);
    if (kind == "move_soil") number("Volume", thing + "/volume", {0.5, 60, 0.5, "m3"}, 0);
    if (kind == "wait" || kind == "lever" || kind == "place") number("For", thing + "/seconds", {0.5, 60, 0.5, "s"}, 1);
    if (kind == "wait") flag("After the horn", thing + "/horn");
    if (kind == "drive") {
        flag("Stop there", thing + "/stop");
        flag("In reverse", thing + "/reverse");
        present("By a set way", thing + "/via", "[" + middle + "]");
    }
    if ((kind == "drive" || kind == "set_down") && present("At a heading", thing + "/heading_deg", "0"))
        number("Heading", thing + "/heading_deg", {-180, 180, 5, "deg"}, 0);
}

}  // namespace berm
