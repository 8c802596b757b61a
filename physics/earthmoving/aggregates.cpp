#include "physics/earthmoving/aggregates.hpp"

#include <algorithm>
#include <cmath>

#include "physics/multibody/joints.hpp"

namespace berm {
namespace {

constexpr double kLeastMass = 0.01;          // of an aggregate, kg
constexpr double kShearingSpeed = 1e-5;      // m/s
constexpr double kFillEasing = kStep / 0.2;  // a bucket's fill follows its soil with a time constant of 0.2 s

// Soil runs into a gap that opens at one of the wedge's contacts, so none stays wider than this, m.
constexpr double kWidestGap = 0.001;

// An aggregate has no shape to tip over onto, so a spin that nothing holds would only build up. Soil shears instead.
constexpr double kSpinKept = 0.7;

// Gives an aggregate's body the mass, place and inertia of its soil. It keeps its own momentum from step to step, and
// gains that of the soil that joins it: the particles' mean velocity would pass their lag to the tool as force.
bool embody(const Aggregate& aggregate, const Vec3& edge, double grain, Body& body) {
    const Moments& soil = aggregate.soil;
    if (soil.mass < kLeastMass) {
        body = {};
        return false;
    }
    const double joining = std::max(aggregate.joiningMass, soil.mass);
    body.velocity = body.velocity * (1 - aggregate.joiningMass / joining) + aggregate.joiningMomentum / joining;
    body.pose = {edge + soil.centre()};
    body.mass = soil.mass;
    body.inertia = soil.inertia(square(grain));
    return true;
}

// The right triangle with the same centre and deviation, which takes no notice of a few particles that have rolled on.
Spread spreadOf(const Moments& soil, const Vec2& direction) {
    if (soil.mass <= 0) return {};
    const Vec3 ahead(direction, 0);
    const double centre = glm::dot(soil.first, ahead) / soil.mass;
    const double variance = glm::dot(ahead, soil.second * ahead) / soil.mass - square(centre);
    const double third = std::sqrt(2 * std::max(variance, 0.0));
    return {centre - third, centre + 2 * third};
}

// The side view of a zone's two sliding surfaces: how far each reaches from the edge, as (ahead, up).
struct Surfaces {
    Vec2 plate, plane;
};

Surfaces surfacesOf(const Tool& tool) {
    const ActiveZone& zone = tool.zone;
    const Moments& wedge = tool.wedge.soil;
    const double area = wedge.mass / (zone.section.loose.density * 2 * tool.stance.halfWidth);
    const double onPlate = std::clamp(1.2 * std::sqrt(2 * area), 0.05, std::max(tool.geometry->chordLength(), 0.05));

    const double onPlane = std::max({zone.wedges.longest(), zone.spread.toe * std::cos(zone.wedges.angle), 0.05});
    return {onPlate * Vec2(-std::cos(zone.push.rake), std::sin(zone.push.rake)),
            onPlane * Vec2(1, std::tan(zone.wedges.angle))};
}

// The share of the failure plane's area that bears on its left corners.
double leftShare(const ActiveZone& zone) {
    double all = 0, left = 0;
    for (int strip = 0; strip < zone.section.strips; ++strip) {
        all += zone.wedges.length[strip];
        left += zone.wedges.length[strip] * (strip + 0.5) / zone.section.strips;
    }
    return all > 0 ? left / all : 0.5;
}

// Four contacts on the tool and four on the failure plane (Servin, Berglund and Nystedt 2021, equations 37 and 38).
// Theirs are viscous, and creep under a steady load. These are springs, as stiff as the soil.
void addWedgeRows(Tool& tool, std::span<const Body> bodies, BodySolver& solver) {
    const ToolStance& stance = tool.stance;
    const ActiveZone& zone = tool.zone;
    const Surfaces surfaces = surfacesOf(tool);
    const Vec3 edge = glm::normalize(Vec3(stance.across, stance.tilt));
    const double width = 2 * stance.halfWidth;
    const double left = leftShare(zone);
    // As a bucket fills, the wedge slides less on steel and more on the load.
    const ToolShape& shape = tool.geometry->shape();
    const double adhesion =
        glm::mix(shape.adhesion, std::max(tool.sticking, shape.adhesion), shape.sides ? tool.fill : 0);
    for (int corner = 0; corner < 8; ++corner) {
        const bool onTool = corner < 4, onLeft = corner % 2 == 1, atEdge = corner % 4 < 2;
        const Vec2 reach = onTool ? surfaces.plate : surfaces.plane;
        const Vec2 at = atEdge ? Vec2(0) : reach;
        const Vec3 upSurface(reach.x * stance.ahead, reach.y);

        // The force is that on the aggregate at the failure plane, and on the tool at the plate.
        SoilContact& contact = tool.wedgeContacts.emplace_back();
        contact.number = corner;
        contact.a = onTool ? tool.body : tool.wedge.body;
        contact.b = onTool ? tool.wedge.body : kNoBody;
        contact.point = stance.toWorld(at.x, onLeft ? stance.halfWidth : -stance.halfWidth, at.y);
        contact.normal = glm::normalize(glm::cross(upSurface, edge));
        contact.tangent = glm::cross(edge, contact.normal);
        contact.gap = zone.gaps[corner];
        contact.crossCompliance = zone.crossCompliances[corner];
        contact.stiffness = zone.wedges.modulus * width / 4;
        contact.friction = onTool ? std::tan(zone.push.friction) : zone.wedges.friction;
        contact.cohesion =
            onTool ? adhesion * width * glm::length(reach) / 4 : zone.wedges.cohesion * (onLeft ? left : 1 - left) / 2;
        addSoilContact(contact, tool.number, bodies, solver);
    }
}

// A pile that reaches past the failure plane is not lifted with the wedge. The ground bears it, and rubs on it.
void addPileRows(Tool& tool, std::span<const Body> bodies, BodySolver& solver) {
    constexpr double kSunk = 1;  // m: deep enough that the spring stays at its limit, however fast the wedge rises
    const Section& section = tool.zone.section;
    const PileAhead pile = pileAhead(section, tool.zone.wedges, tool.zone.push);
    const double weight = std::min(pile.borne, tool.wedge.soil.mass * section.gravity);
    if (weight < kLeastMass * section.gravity) return;
    const double ground = std::max(section.at(section.strips / 2, 0).surface, 0.0);
    const double speed = glm::length(Vec2(bodies[tool.wedge.body].velocity));
    tool.pileContact = {.number = kPileContact,
                        .a = tool.wedge.body,
                        .point = tool.stance.toWorld(pile.centre, 0, ground),
                        .tangent = Vec3(tool.stance.ahead, 0),
                        .gap = -kSunk,
                        .stiffness = 2 * weight / kSunk,
                        .limit = weight,
                        .friction = pile.friction,
                        .crossCompliance = speed / std::max(pile.friction * weight, 1.0)};
    addSoilContact(*tool.pileContact, tool.number, bodies, solver);
}

// A load moves with its tool. The particles decide when it slides or pours out.
void addCarriedRows(const Tool& tool, std::span<const Body> bodies, BodySolver& solver) {
    addWeld(tool.body, tool.carried.body, bodies, rowKey(RowOwner::tool, tool.number, 3 * kLoadContact), solver);
}

// Soil that nothing holds back, such as a wedge on a plane steeper than its friction, runs off as particles and new
// soil takes its place. So the aggregate never goes much faster than the tool can drive it.
void limitRunaway(const Tool& tool, const Body& toolBody, Body& wedge) {
    const double opening = std::max(std::sin(tool.zone.push.rake + tool.zone.wedges.angle), 0.25);
    const double fastest = glm::length(toolBody.velocityAt(tool.stance.pose.position)) / opening + 0.5;
    const double speed = glm::length(wedge.velocity);
    if (speed > fastest) wedge.velocity *= fastest / speed;
    wedge.spin *= kSpinKept;
}

}  // namespace

void gatherSoil(std::span<Tool> tools, std::span<const ToolSight> sights, LooseSoil& loose,
                std::vector<SoilTotals>& totals) {
    totals.assign(tools.size(), {});

    // Returns the soil's new tag.
    const auto gather = [&](const Vec3& position, const Vec3& velocity, double radius, Mass mass, std::uint32_t kind,
                            std::uint32_t before) {
        const Claim claim = nearestClaim(sights, position, velocity, radius);
        if (claim.tag == 0) return claim.tag;
        const int k = Tag::tool(claim.tag);
        Aggregate& aggregate = (claim.tag & Tag::kInWedge) != 0 ? tools[k].wedge : tools[k].carried;
        sights[k].add(claim, before, position, velocity, mass, kind, aggregate, totals[k]);
        return claim.tag;
    };

    Particles& particles = loose.particles;
    for (std::size_t k = 0; k < particles.size(); ++k) {
        particles.tag[k] = gather(particles.position(k), particles.velocity(k), particles.radius[k], particles.mass[k],
                                  particles.kind[k], particles.tag[k]);
    }
    for (Parcel& parcel : loose.parcels) {
        parcel.tag = gather(parcel.position, velocityOfParcel(sights, parcel.position, parcel.tag),
                            loose.sizes.leastRadius(), parcel.mass, parcel.kind, parcel.tag);
    }
    for (Tool& tool : tools) finishGathering(tool, totals[tool.number]);
}

void finishGathering(Tool& tool, const SoilTotals& totals) {
    tool.zone.looseMass = totals.inWedge;
    tool.zone.spread = spreadOf(tool.wedge.soil, tool.stance.ahead);
    tool.enclosed = totals.enclosed;
    tool.load = totals.load;
    tool.sticking = totals.load > 0 ? totals.sticking / totals.load : 0;
    const double full = tool.geometry->capacity();
    tool.fill += kFillEasing * ((full > 0 ? std::min(tool.enclosed / full, 1.0) : 0.0) - tool.fill);
}

void addAggregateRows(Tool& tool, double particleDiameter, std::span<Body> bodies, BodySolver& solver) {
    const Vec3 edge = tool.stance.pose.position;
    tool.wedgeContacts.clear();
    tool.pileContact.reset();
    if (embody(tool.wedge, edge, particleDiameter, bodies[tool.wedge.body])) {
        limitRunaway(tool, bodies[tool.body], bodies[tool.wedge.body]);
        addWedgeRows(tool, bodies, solver);
        addPileRows(tool, bodies, solver);
    }
    if (embody(tool.carried, edge, particleDiameter, bodies[tool.carried.body])) addCarriedRows(tool, bodies, solver);
}

void finishAggregates(Tool& tool, std::span<const Body> bodies, const BodySolver& solver) {
    ActiveZone& zone = tool.zone;
    if (tool.wedgeContacts.empty()) {
        // A wedge too slight for a body has no strength to speak of.
        zone.shearing = zone.active;
        zone.withdrawing = false;
        zone.gaps = zone.crossCompliances = {};
        return;
    }
    zone.shearing = true;
    double pullingOut = 0;  // N, beyond half of what friction on the tool could hold
    for (const SoilContact& contact : tool.wedgeContacts) {
        const double opening = rowSpeed(solver.row(contact.row), bodies);
        zone.gaps[contact.number] = std::min(contact.gap + kStep * opening, kWidestGap);
        const double slip = std::abs(rowSpeed(solver.row(contact.row + 1), bodies));
        const double grip = contact.friction * solver.force(contact.row) + contact.cohesion;
        zone.crossCompliances[contact.number] = slip / std::max(grip, 1.0);
        // The springs give a little before anything slides, so it is the slip on the failure plane that tells.
        if (contact.b == kNoBody && slip < kShearingSpeed) zone.shearing = false;
        // The tangent runs up the plate, and the force is the soil's on the tool.
        if (contact.a == tool.body) pullingOut -= solver.force(contact.row + 1) + grip / 2;
    }
    // A pile that settles back on a tool that has stopped pulls a little too.
    zone.withdrawing = !zone.shearing && pullingOut > 1 + 0.02 * tool.wedge.soil.mass * zone.section.gravity;
}

}  // namespace berm
