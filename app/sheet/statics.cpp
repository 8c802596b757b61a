#include "app/sheet/statics.hpp"

#include <algorithm>
#include <cmath>

#include "app/sheet/posing.hpp"

namespace berm {
namespace {

using Figures = std::vector<Figure>;

// Makers measure an arm that swings, a bucket on lift arms and a blade each in their own way.
enum class Trade { none, excavator, loader, dozer };

std::vector<int> armOf(const MachineModel& model) {
    return model.tools.empty() ? std::vector<int>() : cylindersThatTurn(model, model.tools[0].body);
}

Trade tradeOf(const MachineModel& model) {
    const std::size_t cylinders = armOf(model).size();
    if (cylinders == 0) return Trade::none;
    if (!model.tools[0].shape.sides || cylinders == 1) return Trade::dozer;
    return cylinders == 2 ? Trade::loader : Trade::excavator;
}

Figure metres(const char* key, double value, const char* label) {
    return {key, value, label, "m", 2};
}

Figure angle(const char* key, double value, const char* label) {
    return {key, degrees(value), label, "°", 0};
}

// The most that `measure` differs from 0 over a cylinder's stroke.
template <class Measure>
double mostEitherWay(const MachineModel& model, int cylinder, const Measure& measure) {
    Posing posing(model);
    return posing.strokeToMost(cylinder, [&] { return std::abs(measure(posing.linkage)); });
}

void addEnvelope(const MachineModel& model, Figures& figures) {
    const std::vector<Vec2> outline = workingRange(model);
    if (outline.empty()) return;
    double reach = -kInfinity, lowest = kInfinity, highest = -kInfinity;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const Vec2 &a = outline[k], &b = outline[(k + 1) % outline.size()];
        lowest = std::min(lowest, a.y);
        highest = std::max(highest, a.y);
        if ((a.y > 0) != (b.y > 0)) reach = std::max(reach, glm::mix(a.x, b.x, a.y / (a.y - b.y)));
    }
    if (reach > -kInfinity) figures.push_back(metres("reach", reach, "Reach at ground level"));
    figures.push_back(metres("depth", -lowest, "Depth"));
    figures.push_back(metres("edge_height", highest, "Height of the edge"));
}

double pinHeight(const MachineModel& model, const Posing& posing) {
    return posing.linkage.frame(model.tools[0].body).position.z;
}

void addExcavatorRange(const MachineModel& model, Figures& figures) {
    const std::vector<int> arm = armOf(model);
    Posing posing(model);
    for (int round = 0; round < 2; ++round) {
        for (const int cylinder : arm) posing.strokeToMost(cylinder, [&] { return pinHeight(model, posing); });
    }
    const double hanging = -posing.strokeToMost(arm.back(), [&] { return -posing.edge().z; });
    figures.push_back(metres("dump_height", hanging, "Dump height"));
}

// With its bottom plate level, and its edge on the ground.
Posing groundedBucket(const MachineModel& model) {
    const std::vector<int> arm = armOf(model);
    Posing posing(model);
    const auto level = [&] { posing.strokeToMost(arm[1], [&] { return -std::abs(posing.rake()); }); };
    for (int round = 0; round < 6; ++round) {
        level();
        const double pin = pinHeight(model, posing) - posing.edge().z;
        posing.strokeToMost(arm[0], [&] { return -std::abs(pinHeight(model, posing) - pin); });
    }
    level();
    return posing;
}

void addLoaderRange(const MachineModel& model, Figures& figures) {
    const std::vector<int> arm = armOf(model);
    Posing posing = groundedBucket(model);
    const auto rackBack = [&] { return posing.strokeToMost(arm[1], [&] { return -posing.rake(); }); };
    figures.push_back(angle("rack_back_ground_deg", rackBack(), "Rack-back on the ground"));
    const double top = posing.strokeToMost(arm[0], [&] { return pinHeight(model, posing); });
    figures.push_back(angle("rack_back_top_deg", rackBack(), "Rack-back at the top"));
    const double dump = posing.strokeToMost(arm[1], [&] { return posing.rake(); });
    figures.push_back(angle("dump_deg", dump, "Dump angle at the top"));
    figures.push_back(metres("pin_height", top, "Hinge pin at the top"));
    posing.strokeToMost(arm[1], [&] { return -std::abs(posing.rake() - radians(45)); });
    figures.push_back(metres("dump_height", posing.edge().z, "Dump height, at 45°"));
}

void addBladeRange(const MachineModel& model, Figures& figures) {
    const MountedTool& blade = model.tools[0];
    const auto across = [](const Linkage& linkage) { return linkage.tool().rotation * Vec3(0, 1, 0); };
    for (const int cylinder : cylindersThatTurn(model, blade.body, {1, 0, 0})) {
        const double tilt = mostEitherWay(model, cylinder, [&](const Linkage& now) { return across(now).z; });
        figures.push_back(metres("blade_tilt", tilt * blade.shape.width, "Blade's tilt, end over end"));
    }
    for (const int cylinder : cylindersThatTurn(model, blade.body, {0, 0, 1})) {
        const double sine = mostEitherWay(model, cylinder, [&](const Linkage& now) { return across(now).x; });
        figures.push_back(angle("blade_angle_deg", std::asin(sine), "Blade's angle, each way"));
    }
}

// The depth of the deepest of the other tools.
void addOtherTools(const MachineModel& model, Figures& figures) {
    double depth = -kInfinity;
    for (int tool = 1; tool < std::ssize(model.tools); ++tool) {
        Posing posing(model);
        for (const int cylinder : cylindersThatTurn(model, model.tools[tool].body)) {
            depth = std::max(depth, posing.strokeToMost(cylinder, [&] { return -posing.edge(tool).z; }));
        }
    }
    if (depth == -kInfinity) return;
    figures.push_back(model.tools[1].shape.shanks > 0 ? metres("ripper_depth", depth, "Ripper's depth")
                                                      : metres("second_tool_depth", depth, "Second tool's depth"));
}

// The cylinder that turns some wheels about the upright.
std::optional<int> steeringOf(const MachineModel& model) {
    for (const Tyre& tyre : model.tyres) {
        const std::vector<int> cylinders = cylindersThatTurn(model, tyre.wheel, {0, 0, 1});
        if (!cylinders.empty()) return cylinders[0];
    }
    return std::nullopt;
}

double hingeTravel(const MachineModel& model, int cylinder) {
    return mostEitherWay(model, cylinder,
                         [&](const Linkage& now) { return now.angles[model.actuators[cylinder].joint]; });
}

// By virtual work: the moment about its hinge that a cylinder gives at relief while it turns the hinge this way.
double momentOf(const Actuator& cylinder, Linkage& linkage, double way) {
    const double leverage = linkage.leverage(cylinder);
    return std::abs(leverage) * (leverage * way > 0 ? cylinder.force.forward : cylinder.force.back);
}

// ISO 6015: the force at the edge, square to the line from the hinge, where that is greatest.
void addDiggingForces(const MachineModel& model, Figures& figures) {
    const std::vector<int> arm = armOf(model);
    Posing posing(model);
    const auto most = [&](int index) {
        const Actuator& cylinder = model.actuators[index];
        return posing.strokeToMost(index, [&] {
            return momentOf(cylinder, posing.linkage, model.bodies[cylinder.joint].axis.y) /
                   glm::distance(posing.edge(), posing.linkage.frame(cylinder.joint).position);
        });
    };
    figures.push_back({"bucket_force_kn", most(arm.back()) / 1000, "Bucket force", "kN", 0});
    figures.push_back({"stick_force_kn", most(arm[arm.size() - 2]) / 1000, "Stick force", "kN", 0});
}

// ISO 14397-2: upward, 0.1 m behind the edge of a level bucket on the ground.
double breakout(const MachineModel& model) {
    Posing posing = groundedBucket(model);
    const Actuator& tilt = model.actuators[armOf(model)[1]];
    const double arm = posing.edge().x - 0.1 - posing.linkage.frame(tilt.joint).position.x;
    return momentOf(tilt, posing.linkage, -model.bodies[tilt.joint].axis.y) / arm;
}

// The mass in the middle of the bucket that balances the machine on the supports that lie farthest that way, kg.
double tippingLoad(const MachineModel& model, const Linkage& linkage) {
    const MountedTool& tool = model.tools[0];
    const Vec3 way =
        linkage.frame(model.bodies[model.actuators[armOf(model)[0]].joint].parent).rotation * Vec3(1, 0, 0);
    double line = -kInfinity;
    for (const Tyre& tyre : model.tyres) line = std::max(line, glm::dot(linkage.frame(tyre.wheel).position, way));
    for (const Track& track : model.tracks) {
        const BodyModel& sprocket = model.bodies[track.sprocket];
        const Vec3 corner(track.length, std::copysign(track.width / 2, sprocket.pivot.y), 0);
        line = std::max(line, glm::dot(linkage.point({sprocket.parent, sprocket.pivot + corner}), way));
    }
    double holding = 0;
    for (int k = 0; k < std::ssize(model.bodies); ++k) {
        holding += model.bodies[k].mass * (line - glm::dot(linkage.point({k, model.bodies[k].centre}), way));
    }
    Vec2 middle(0);
    for (const Vec2& corner : tool.shape.profile) middle += corner / static_cast<double>(tool.shape.profile.size());
    const double arm = glm::dot(linkage.tool().toParent({-middle.x, 0, middle.y}), way) - line;
    return arm > 0 ? std::max(holding / arm, 0.0) : kInfinity;
}

void addTipping(const char* key, double load, const char* label, Figures& figures) {
    if (std::isfinite(load)) figures.push_back({key, load / 1000, label, "t", 2});
}

void addExcavatorTipping(const MachineModel& model, Figures& figures) {
    Posing posing(model);
    for (int round = 0; round < 4; ++round) {
        for (const int cylinder : armOf(model)) posing.strokeToMost(cylinder, [&] { return posing.edge().x; });
    }
    addTipping("tipping_t", tippingLoad(model, posing.linkage), "Tipping load at full reach, ahead", figures);
    if (model.swingBody < 0) return;
    posing.linkage.angles[model.swingBody] = kPi / 2;
    posing.linkage.assemble();
    addTipping("tipping_side_t", tippingLoad(model, posing.linkage), "Tipping load at full reach, aside", figures);
}

// ISO 14397-1: with the bucket racked back, at its farthest reach.
void addLoaderTipping(const MachineModel& model, Figures& figures) {
    const std::vector<int> arm = armOf(model);
    Posing posing(model);
    posing.strokeToMost(arm[0], [&] { return posing.linkage.frame(model.tools[0].body).position.x; });
    posing.strokeToMost(arm[1], [&] { return -posing.rake(); });
    addTipping("tipping_t", tippingLoad(model, posing.linkage), "Tipping load, straight", figures);
    if (const std::optional<int> steering = steeringOf(model)) {
        posing.stroke(*steering, 1);
        addTipping("tipping_turned_t", tippingLoad(model, posing.linkage), "Tipping load, fully turned", figures);
    }
}

}  // namespace

double sideArea(const ToolShape& tool) {
    double twice = 0;
    for (std::size_t k = 1; k < tool.profile.size(); ++k) {
        twice += tool.profile[k - 1].x * tool.profile[k].y - tool.profile[k - 1].y * tool.profile[k].x;
    }
    return std::abs(twice) / 2;
}

std::vector<Figure> rangeFigures(const MachineModel& model) {
    Figures figures;
    const Trade trade = tradeOf(model);
    if (trade == Trade::loader) {
        addLoaderRange(model, figures);
    } else {
        addEnvelope(model, figures);
    }
    if (trade == Trade::excavator) addExcavatorRange(model, figures);
    if (trade == Trade::dozer) addBladeRange(model, figures);
    addOtherTools(model, figures);
    if (const std::optional<int> steering = steeringOf(model)) {
        figures.push_back(angle("steering_deg", hingeTravel(model, *steering), "Steering, each way"));
    }
    if (model.bed) {
        const std::vector<int> hoist = cylindersThatTurn(model, model.bed->body);
        if (!hoist.empty()) figures.push_back(angle("tip_deg", hingeTravel(model, hoist.back()), "Body tips to"));
    }
    return figures;
}

std::vector<Figure> forceFigures(const MachineModel& model) {
    Figures figures;
    if (tradeOf(model) == Trade::excavator) {
        addDiggingForces(model, figures);
        addExcavatorTipping(model, figures);
    } else if (tradeOf(model) == Trade::loader) {
        figures.push_back({"breakout_kn", breakout(model) / 1000, "Breakout", "kN", 0});
        addLoaderTipping(model, figures);
    }
    return figures;
}

}  // namespace berm
