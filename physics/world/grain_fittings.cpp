#include "physics/world/grain_fittings.hpp"

#include <algorithm>
#include <cmath>

#include "physics/machine/hulls.hpp"
#include "physics/world/grain_plan.hpp"
#include "physics/world/state.hpp"
#include "physics/world/tool_sheets.hpp"

namespace berm {
namespace {

constexpr double kCovered = 0.7;         // about the share of a wall that the grains on it hide
constexpr double kLeastFriction = 0.05;  // of a tool with adhesion
constexpr double kPileStride = 1.5;      // a pile ends at a strip this many diameters long with none of its grains

// A grain that rolled along a surface would spare it its friction, so it resists rolling as much as sliding.
dem::Barrier surfaceWith(double friction) {
    return {.friction = friction, .rollingResistance = friction};
}

dem::Barrier surfaceOf(const ToolShape& tool, double diameter) {
    const double friction = std::tan(tool.frictionAngle);
    if (tool.adhesion == 0) return surfaceWith(friction);
    // A contact's strength in tension adds to the force that its friction acts on, so it needs some friction.
    dem::Barrier surface = surfaceWith(std::max(friction, kLeastFriction));
    surface.adhesion = tool.adhesion / (kCovered * surface.friction);
    // JKR's pull-off force from a wall, 3 pi gamma r, is then the same adhesion * pi r^2.
    surface.surfaceEnergy = surface.adhesion * diameter / 6;
    return surface;
}

Fitting fittingOf(const Solid& solid, BodyId body, const Pose& inBody, const dem::Barrier& surface, bool driven) {
    return {{std::make_shared<const Solid>(moved(solid, inBody)), body}, surface, driven};
}

void addCarrier(const Solid& solid, BodyId body, Carrier carrier, const dem::Barrier& surface, bool driven,
                Fittings& fittings) {
    carrier.first = fittings.all.size();
    fittings.all.push_back(fittingOf(solid, body, carrier.inBody, surface, driven));
    fittings.carriers.push_back(std::move(carrier));
}

void addTools(const Model& model, const State& state, Fittings& fittings) {
    const double diameter = model.grains->diameter;
    for (const Tool& tool : state.soil.tools()) {
        const ToolShape& shape = tool.geometry->shape();
        const bool driven = tool.number < std::ssize(model.rigs) && std::isinf(model.rigs[tool.number].forceLimit);
        if (model.grains->continuum) {
            addCarrier(shape.shanks > 0 ? toolSolid(shape) : sheetsForContinuum(shape, diameter), tool.body,
                       {tool.inBody, tool.geometry},
                       {.friction = std::tan(shape.frictionAngle), .adhesion = shape.adhesion}, driven, fittings);
            continue;
        }
        const ToolSheets sheets = (model.grains->shape() ? sheetsForShapes : sheetsForSpheres)(shape, diameter);
        addCarrier(shape.shanks > 0 ? toolSolid(shape) : sheets.faces, tool.body, {tool.inBody, tool.geometry},
                   surfaceOf(shape, diameter), driven, fittings);
        if (shape.shanks > 0) continue;
        dem::Barrier edges = surfaceWith(sheets.edgeFriction);
        edges.inset = sheets.inset;
        fittings.all.push_back(fittingOf(sheets.edges, tool.body, tool.inBody, edges, driven));
        ++fittings.carriers.back().count;
    }
}

void addBeds(const Model& model, const State& state, Fittings& fittings) {
    const auto add = [&](const BedShape& bed, BodyId body, const Pose& inBody, bool driven) {
        addCarrier(bedSolid(bed), body, {.inBody = inBody, .bedSize = bed.size},
                   surfaceWith(std::tan(bed.frictionAngle)), driven, fittings);
    };
    auto carriage = static_cast<BodyId>(model.rigs.size());
    for (const BedRig& bed : model.beds) add(bed.shape, carriage++, {}, true);
    for (const MachineState& machine : state.machines) {
        const MachineView view{*model.machines[machine.number].model, machine, {}};
        if (const auto& bed = view.model.bed)
            add(bed->shape, view.id(bed->body), view.inBody(bed->body, bed->frame), false);
    }
}

// A machine's last hulls are its bed's and its tools'.
bool isCarrier(const Model& model, const State& state, int number) {
    const Hull& hull = state.collider.hull(number);
    const Thing& thing = state.things[hull.body];
    if (thing.kind != Thing::Kind::machine) return thing.kind == Thing::Kind::rig || thing.kind == Thing::Kind::bed;
    const MachineModel& machine = *model.machines[thing.number].model;
    const int beyond = number + static_cast<int>(machine.tools.size()) + (machine.bed ? 1 : 0);
    return beyond >= state.collider.hullCount() || state.collider.hull(beyond).family != hull.family;
}

// The places of the loosened grains that lie ahead of a blade, from its edge up, as far as the first gap.
std::vector<std::size_t> pileAhead(const ToolStance& stance, const dem::Grains& grains,
                                   std::span<const std::uint8_t> loose, double diameter) {
    std::vector<std::pair<double, std::size_t>> ahead;
    for (std::size_t k = 0; k < grains.size(); ++k) {
        if (loose[grains[k].id] == 0) continue;
        const Vec2 plan = stance.plan(Vec2(grains[k].position));
        const double up = grains[k].position.z - stance.edgeHeight(plan.y);
        if (std::abs(plan.y) > stance.halfWidth || up < 0) continue;
        const ToolStance::Place place = stance.placeOf({plan.x, up});
        if (place.overTool || (plan.x > 0 && !place.onBack)) ahead.emplace_back(plan.x, k);
    }
    std::sort(ahead.begin(), ahead.end());
    std::vector<std::size_t> pile;
    double toe = stance.front;
    for (const auto& [distance, place] : ahead) {
        if (distance > toe + kPileStride * diameter) break;
        toe = std::max(toe, distance);
        pile.push_back(place);
    }
    return pile;
}

}  // namespace

double Carrier::load(const Pose& body, const GrainBed& bed, std::span<const std::uint8_t> loose, double diameter,
                     std::span<std::uint8_t> carried) const {
    const Pose pose = body * inBody;
    ToolStance stance;
    if (tool) stance.set(*tool, pose);
    double mass = 0;
    const auto weigh = [&](const dem::Grain& grain) { mass += bed.materials[grain.kind].density * grain.volume(); };
    if (tool && !tool->shape().sides) {
        for (const std::size_t k : pileAhead(stance, bed.grains, loose, diameter)) weigh(bed.grains[k]);
        return mass;
    }

    const auto holds = [&](const Vec3& point) {
        if (!tool) {
            const Vec3 local = pose.toLocal(point);
            return local.x > 0 && local.x < bedSize.x && std::abs(local.y) < bedSize.y / 2 && local.z > 0 &&
                   local.z < bedSize.z + bedSize.y / 2;
        }
        const Vec2 plan = stance.plan(Vec2(point));
        if (std::abs(plan.y) > stance.halfWidth) return false;
        const ToolStance::Place place = stance.placeOf({plan.x, point.z - stance.edgeHeight(plan.y)});
        return place.enclosed || place.overTool;
    };
    for (std::size_t k = 0; k < bed.grains.size(); ++k) {
        if (carried[k] != 0 || loose[bed.grains[k].id] == 0 || !holds(bed.grains[k].position)) continue;
        carried[k] = 1;
        weigh(bed.grains[k]);
    }
    return mass;
}

Fittings fitOut(const Model& model, const State& state) {
    Fittings fittings;
    addTools(model, state, fittings);
    addBeds(model, state, fittings);
    for (int k = 0; k < state.collider.hullCount(); ++k) {
        const Hull& hull = state.collider.hull(k);
        if (!isCarrier(model, state, k)) fittings.all.push_back({hull, surfaceWith(hull.friction)});
    }
    return fittings;
}

}  // namespace berm
