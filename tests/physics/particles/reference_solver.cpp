#include "tests/physics/particles/reference_solver.hpp"

#include <algorithm>
#include <set>

#include "physics/particles/guard.hpp"

namespace berm {
namespace {

using namespace meso;
using namespace meso::scalar;
using Point = Triple<float>;

struct Grain {
    std::size_t index;  // in Particles
    std::int64_t id;
    Point centre, ahead;
    float radius;
    Body<float> body;
    Move<float> move;
    std::set<int> colours;
};

struct Constraint {
    Grain* a;
    Grain* b;  // null for a surface
    ReferenceSolver::Key key;
    Nearness<float> nearness;
    ContactLaw law;
    Float3 spin;  // of the surface
    int colour;
    Contact<float> contact;
    Body<float> surface;

    Body<float>& other() { return b != nullptr ? b->body : surface; }
};

Grain grainOf(const Particles& p, std::uint32_t id, const Vec3& gravity) {
    const std::size_t i = std::find(p.id.begin(), p.id.end(), id) - p.id.begin();
    const Point centre{p.x[i], p.y[i], p.z[i]};
    const Point velocity = Point{p.vx[i], p.vy[i], p.vz[i]} + spread<float>(toFloats(gravity * kStep));
    const Body<float> body{velocity, 1e9F / static_cast<float>(p.mass[i]),
                           Point{p.wx[i], p.wy[i], p.wz[i]} * p.radius[i], 1 / p.radius[i]};
    return {i, id, centre, centre + velocity * kH, p.radius[i], body};
}

std::vector<Constraint> pairsOf(std::vector<Grain>& grains, const ContactLaw& law) {
    std::vector<Constraint> pairs;
    for (auto a = grains.begin(); a != grains.end(); ++a) {
        for (auto b = a + 1; b != grains.end(); ++b) {
            const float radii = a->radius + b->radius;
            if (!mayMeet(a->centre - b->centre, a->ahead - b->ahead, radii)) continue;
            int colour = 0;
            while (a->colours.contains(colour) || b->colours.contains(colour)) ++colour;
            a->colours.insert(colour);
            b->colours.insert(colour);
            pairs.push_back({&*a, &*b, {a->id, b->id}, nearParticle(a->centre - b->centre, radii), law, {}, colour});
        }
    }
    std::stable_sort(pairs.begin(), pairs.end(), [](const auto& a, const auto& b) { return a.colour < b.colour; });
    return pairs;
}

void addTouches(std::vector<Constraint>& constraints, Grain& grain, const Particles& particles,
                const Surroundings& surroundings, const ContactLaw& law, const ContactLaw& floorLaw) {
    std::int64_t surface = 0;
    const auto consider = [&](const Nearness<float>& nearness, const ContactLaw& own, const Float3& spin) {
        --surface;
        if (!mayTouch(nearness, grain.ahead - grain.centre, grain.radius)) return;
        constraints.push_back({&grain, nullptr, {grain.id, surface}, nearness, own, spin});
        constraints.back().surface.velocity = nearness.velocity;
    };
    const auto lawWith = [&](float friction) { return ContactLaw{friction, law.rollingResistance, law.maxSeparation}; };
    if (surroundings.floor != nullptr) {
        FloorContact floor;
        surroundings.floor->touch(particles, grain.index, {&floor, 1});
        consider({{floor.nx, floor.ny, floor.nz}, floor.gap, {}}, floorLaw, {});
    }
    for (const Wall& given : surroundings.walls) {
        const WallSurface wall = surfaceOf(given, particles.origin);
        consider(nearSurface(wall, grain.centre, grain.radius), lawWith(wall.friction), {});
    }
    for (const Plate& given : surroundings.plates) {
        const PlateSurface plate = surfaceOf(given, particles.origin);
        consider(nearSurface(plate, grain.centre, grain.radius), lawWith(plate.friction), plate.spin);
    }
}

void warmStart(Constraint& c, const ReferenceSolver::Contacts& last) {
    if (const auto same = last.find(c.key); same != last.end()) {
        c.contact = same->second;
    } else if (const auto turned = last.find({c.key.second, c.key.first}); turned != last.end()) {
        c.contact = turned->second;
        c.contact.friction = c.contact.friction * -1.0F;
        c.contact.rolling = c.contact.rolling * -1.0F;
    }
    const float radius = c.b != nullptr ? std::min(c.a->radius, c.b->radius) : c.a->radius;
    prepare(c.contact, c.nearness, radius, c.a->body, c.other(), c.law);
    applyImpulse(c.a->body, c.other(), c.contact.normal, c.contact.push, c.contact.friction);
    applyTorque(c.a->body, c.other(), c.contact.rolling);
}

void solve(Constraint& c) {
    solveSliding(c.contact, c.a->body, c.other(), c.law.friction, c.b != nullptr ? kOverRelaxation : 1);
    const Point spin = c.b != nullptr ? c.b->body.rim * c.b->body.inverseRadius : spread<float>(c.spin);
    solveRolling(c.contact, c.a->body, c.other(), spin);
}

void separateOnce(Constraint& c) {
    Move<float> surface{c.nearness.velocity * kH, 0};
    separate(c.contact, c.a->move, c.b != nullptr ? c.b->move : surface);
}

float limitOf(const std::vector<Grain>& grains, const std::vector<PlateSurface>& plates) {
    float speed = kLeastSpeedLimit;
    for (const PlateSurface& plate : plates) speed = std::max(speed, kPlateSpeedGain * plate.topSpeed);
    float limit = speed * speed;
    for (const Grain& grain : grains) limit = std::max(limit, liveliness(grain.body));
    return limit;
}

void store(const Grain& grain, const std::vector<PlateSurface>& plates, const ContactLaw& law, Particles& p) {
    const auto floats = [](const Point& point) { return Float3{point.x, point.y, point.z}; };
    Float3 end = floats(grain.centre + finalMove(grain.body, grain.move, law));
    Float3 velocity = floats(grain.body.velocity);
    keepFromCrossing(plates, floats(grain.centre), grain.radius, end, velocity);
    const std::size_t i = grain.index;
    std::tie(p.x[i], p.y[i], p.z[i]) = std::tuple_cat(end);
    std::tie(p.vx[i], p.vy[i], p.vz[i]) = std::tuple_cat(velocity);
    p.wx[i] = grain.body.rim.x / grain.radius;
    p.wy[i] = grain.body.rim.y / grain.radius;
    p.wz[i] = grain.body.rim.z / grain.radius;
}

}  // namespace

void ReferenceSolver::step(Particles& particles, std::span<const std::uint32_t> order, const Surroundings& surroundings,
                           const ParticleSettings& settings) {
    const auto lawOf = [&](double friction, double rolling) {
        return ContactLaw{float(friction), float(rolling), float(settings.maxSeparationSpeed * kStep)};
    };
    const ContactLaw law = lawOf(settings.friction, settings.rollingResistance);
    const ContactLaw floorLaw = lawOf(settings.floorFriction, settings.floorRollingResistance);
    std::vector<PlateSurface> plates;
    for (const Plate& plate : surroundings.plates) plates.push_back(surfaceOf(plate, particles.origin));
    std::vector<Grain> grains;
    for (const std::uint32_t id : order) grains.push_back(grainOf(particles, id, surroundings.gravity));
    const float limit = limitOf(grains, plates);

    std::vector<Constraint> constraints = pairsOf(grains, law);
    const std::size_t pairs = constraints.size();
    for (Grain& grain : grains) addTouches(constraints, grain, particles, surroundings, law, floorLaw);

    for (Constraint& c : constraints) warmStart(c, last_);
    for (int sweep = 0; sweep < settings.sweeps; ++sweep) std::for_each(constraints.begin(), constraints.end(), solve);
    for (std::size_t k = pairs; k < constraints.size(); ++k) solve(constraints[k]);
    for (Grain& grain : grains) {
        limitLiveliness(grain.body, limit);
        grain.move = {grain.body.velocity * kH, grain.body.inverseMass};
    }
    for (int k = 0; k < kSeparationSweeps; ++k) std::for_each(constraints.begin(), constraints.end(), separateOnce);
    for (const Grain& grain : grains) store(grain, plates, law, particles);

    last_.clear();
    for (const Constraint& c : constraints) last_[c.key] = c.contact;
}

}  // namespace berm
