#include "app/scenario/machine_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/scenario/shape_reader.hpp"
#include "app/scenario/tool_reader.hpp"
#include "physics/machine/linkage.hpp"
#include "physics/machine/running_gear.hpp"

namespace berm {
namespace {

constexpr Range kPlace{-100, 100, "m"};
constexpr Range kLength{0.01, 100, "m"};
constexpr Range kAngle{-360, 360, "degrees"};
constexpr std::size_t kMostBodies = 32;

class MachineReader {
public:
    explicit MachineReader(const JsonValue& top) : top_(top), paints_(top["paints"]) {}

    MachineModel read() {
        model_.name = top_["name"].text();
        model_.power = 1000 * top_["power_kw"].number({0.1, 1e4, "kW"});
        readLevers();
        for (const JsonValue& body : top_["bodies"].members()) readBody(body);
        if (model_.bodies.empty()) top_["bodies"].fail("must have at least one body");
        for (const JsonValue& loop : top_.itemsOrNone("loops", 8)) readLoop(loop);
        for (const JsonValue& cylinder : membersOrNone("cylinders")) readCylinder(cylinder);
        for (const JsonValue& motor : membersOrNone("motors")) readMotor(motor);
        for (const JsonValue& track : top_.itemsOrNone("tracks", 4)) readTrack(track);
        readToolMount(top_["tool"]);
        const Mount eye = readMount(top_["eye"]);
        model_.cabPart = eye.body;
        model_.eye = eye.point;
        if (const auto swing = top_.find("swing")) model_.swingBody = hingedBody(*swing);
        addRunningGear(model_);
        return model_;
    }

private:
    std::vector<JsonValue> membersOrNone(std::string_view key) const {
        const auto object = top_.find(key);
        if (!object) return {};
        if (object->members().size() > kMostBodies)
            object->fail(fmt::format("may have at most {} entries", kMostBodies));
        return object->members();
    }

    int body(const JsonValue& name) const {
        std::vector<std::string_view> names;
        names.reserve(model_.bodies.size());
        for (const BodyModel& known : model_.bodies) names.emplace_back(known.name);
        return static_cast<int>(name.choice(names));
    }

    int hingedBody(const JsonValue& name) const {
        if (body(name) == 0) name.mustBe("a body with a hinge");
        return body(name);
    }

    bool followsLoop(int index) const {
        return std::any_of(model_.loops.begin(), model_.loops.end(), [&](const Loop& loop) {
            return index == loop.link.body || index == model_.bodies[loop.link.body].parent;
        });
    }

    Mount readMount(const JsonValue& mount) const {
        mount.allowKeys({"body", "at"});
        return {body(mount["body"]), mount["at"].vec3(kPlace)};
    }

    void readLevers() {
        for (const JsonValue& lever : top_["levers"].items(0, Levers{}.size())) {
            if (lever.text() == "t" || std::count(model_.levers.begin(), model_.levers.end(), lever.text()) > 0) {
                lever.mustBe("a name that no other lever has, and not \"t\"");
            }
            model_.levers.push_back(lever.text());
        }
    }

    void readHinge(const JsonValue& hinge, BodyModel& child) const {
        hinge.allowKeys({"body", "at", "axis", "start_deg"});
        child.parent = body(hinge["body"]);
        child.pivot = hinge["at"].vec3(kPlace);
        const std::size_t axis = hinge["axis"].choice({"x", "y", "z", "-x", "-y", "-z"});
        child.axis = Vec3(0);
        child.axis[static_cast<int>(axis % 3)] = axis < 3 ? 1 : -1;
        child.startAngle = radians(hinge.numberOr("start_deg", kAngle, 0));
    }

    void readBody(const JsonValue& value) {
        value.allowKeys({"mass", "centre", "size", "hinge", "guards", "shapes"});
        if (model_.bodies.size() == kMostBodies)
            value.fail(fmt::format("is one more than the {} bodies allowed", kMostBodies));
        BodyModel next{value.key(), value["mass"].number({0.1, 1e7, "kg"}), value["centre"].vec3(kPlace),
                       value["size"].vec3(kLength)};
        if (!model_.bodies.empty()) {
            readHinge(value["hinge"], next);
        } else if (value.find("hinge")) {
            value["hinge"].fail("is not for the first body, which stands on the ground");
        }
        for (const JsonValue& item : value.itemsOrNone("guards", 32)) next.guards.push_back(item.vec3(kPlace));
        Part part{value.key()};
        for (const JsonValue& shape : value.itemsOrNone("shapes", 500)) readShape(shape, paints_, part.shapes);
        model_.bodies.push_back(next);
        model_.parts.push_back(part);
    }

    void readLoop(const JsonValue& value) {
        value.allowKeys({"link", "to"});
        const Loop loop{readMount(value["link"]), readMount(value["to"])};
        const BodyModel& link = model_.bodies[loop.link.body];
        if (link.parent < 1 || model_.bodies[link.parent].axis != link.axis || followsLoop(loop.link.body) ||
            followsLoop(link.parent)) {
            value["link"]["body"].mustBe("a body hinged to a rocker with the same axis, neither being in another loop");
        }
        for (int k = loop.to.body; k > 0; k = model_.bodies[k].parent) {
            if (k == link.parent) value["to"]["body"].mustBe("a body that the link's rocker does not carry");
        }
        model_.loops.push_back(loop);
        if (Linkage(model_).assemble() >= 0) {
            value.fail(fmt::format(R"(cannot close: "{}" and "{}" cannot reach the pin on "{}" at the start angles)",
                                   link.name, model_.bodies[link.parent].name, model_.bodies[loop.to.body].name));
        }
    }

    Actuator readValve(const JsonValue& value, Actuator::Kind kind) const {
        Actuator actuator{value.key(), kind};
        actuator.lever = static_cast<int>(value["lever"].choice({model_.levers.begin(), model_.levers.end()}));
        actuator.sense = value.booleanOr("reversed", false) ? -1 : 1;
        actuator.joint = hingedBody(value["turns"]);
        if (followsLoop(actuator.joint)) value["turns"].mustBe("a body that is not a loop's link or rocker");
        actuator.ramp = value.numberOr("ramp", {0.02, 10, "s"}, actuator.ramp);
        return actuator;
    }

    void readCylinder(const JsonValue& value) {
        value.allowKeys({"lever", "reversed", "turns", "ramp", "base", "rod_end", "bore", "rod", "closed", "stroke",
                         "count", "spacing", "relief", "extend_l_min", "retract_l_min", "paint"});
        Actuator actuator = readValve(value, Actuator::Kind::cylinder);
        Cylinder& c = actuator.cylinder;
        c.base = readMount(value["base"]);
        c.rodEnd = readMount(value["rod_end"]);
        c.bore = value["bore"].number({0.01, 1, "m"});
        c.rod = value["rod"].number({0.005, 0.95 * c.bore, "m"});
        c.closed = value["closed"].number(kLength);
        c.stroke = value["stroke"].number({0.005, c.closed, "m"});
        c.count = value.integerOr("count", 1, 4, 1);
        c.spacing = value.numberOr("spacing", {0, 10, "m"}, 0);
        c.colour = paints_.painted(value["paint"]).colour;

        const double piston = c.count * kPi / 4 * square(c.bore), ring = piston - c.count * kPi / 4 * square(c.rod);
        const double relief = value["relief"].number({1e5, 1e8, "Pa"});
        const auto flow = [&](std::string_view key) { return value[key].number({0.1, 1e4, "L/min"}) / 60000; };
        actuator.force = {relief * piston, relief * ring};
        actuator.speed = {flow("extend_l_min") / piston, flow("retract_l_min") / ring};
        if (!findTravel(model_, actuator)) {
            Linkage linkage(model_);
            linkage.assemble();
            value.fail(fmt::format(R"(cannot reach: turning "{}" must take its pins from {:.3f} to {:.3f} m apart, )"
                                   "with the start between; they start {:.3f} m apart",
                                   model_.bodies[actuator.joint].name, c.closed, c.closed + c.stroke,
                                   linkage.length(c)));
        }
        model_.actuators.push_back(actuator);
    }

    void readMotor(const JsonValue& value) {
        value.allowKeys({"lever", "reversed", "turns", "ramp", "torque", "speed_rpm"});
        Actuator actuator = readValve(value, Actuator::Kind::motor);
        const double torque = value["torque"].number({1, 1e8, "N m"});
        const double speed = value["speed_rpm"].number({0.01, 300, "rpm"}) * kPi / 30;
        actuator.force = {torque, torque};
        actuator.speed = {speed, speed};
        model_.actuators.push_back(actuator);
    }

    void readTrack(const JsonValue& value) {
        value.allowKeys({"sprocket", "length", "radius", "width", "shoes", "paint"});
        const int sprocket = hingedBody(value["sprocket"]);
        if (model_.bodies[sprocket].axis != Vec3(0, 1, 0))
            value["sprocket"].mustBe("a body whose hinge has the axis \"y\"");
        model_.tracks.push_back({sprocket, value["length"].number(kLength), value["radius"].number(kLength),
                                 value["width"].number(kLength), value["shoes"].integer(8, 100),
                                 paints_.painted(value["paint"]).colour});
    }

    void readToolMount(const JsonValue& value) {
        value.allowKeys({"body", "at", "heading_deg", "rake_deg", "lifted_by", "shape"});
        model_.toolBody = body(value["body"]);
        model_.toolFrame = toolPose(value["at"].vec3(kPlace), radians(value.numberOr("heading_deg", kAngle, 0)),
                                    radians(value.numberOr("rake_deg", kAngle, 0)));
        model_.tool = readTool(value["shape"]);
        if (const auto lift = value.find("lifted_by")) {
            model_.liftJoint = body(*lift);
            const auto lifts = [&](const Actuator& a) {
                return a.joint == model_.liftJoint && a.kind == Actuator::Kind::cylinder;
            };
            if (std::none_of(model_.actuators.begin(), model_.actuators.end(), lifts))
                lift->mustBe("a body that a cylinder turns");
        }
    }

    JsonValue top_;
    Paints paints_;
    MachineModel model_;
};

}  // namespace

std::shared_ptr<const MachineModel> readMachineFile(const std::filesystem::path& file) {
    const JsonValue top = JsonValue::read(file);
    requireFormat(top, 1);
    top.allowKeys({"format", "name", "power_kw", "levers", "paints", "bodies", "loops", "cylinders", "motors", "tracks",
                   "tool", "eye", "swing"});
    return std::make_shared<const MachineModel>(MachineReader(top).read());
}

}  // namespace berm
