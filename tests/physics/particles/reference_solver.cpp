#include "tests/physics/particles/reference_solver.hpp"

#include <algorithm>
#include <set>

#include "physics/particles/clods.hpp"
#include "physics/particles/guard.hpp"

namespace berm {
namespace {

using namespace meso;
using namespace meso::scalar;
using Point = Triple<float>;

struct Ball {
    std::size_t index;  // in Particles
    std::int64_t id;
    Point centre, ahead;
    float radius;
    Body<float> body;
    Grain<float> grain;
    ParticleMaterial material;
    Move<float> move;
    std::set<int> colours;
};

struct ContactLaw {
    float friction, rollingResistance;
};

struct Constraint {
    Ball* a;
    Ball* b;  // null for a surface
    ReferenceSolver::Key key;
    Nearness<float> nearness;
    ContactLaw law;
    Float3 spin;  // of the surface
    int colour;
    Contact<float> contact;
    Bond<float> bond;
    Body<float> surface;

    Body<float>& other() { return b != nullptr ? b->body : surface; }
};

Ball ballOf(const Particles& p, std::uint32_t id, const Vec3& gravity, const ParticleSettings& settings) {
    const std::size_t i = std::find(p.id.begin(), p.id.end(), id) - p.id.begin();
    const Point centre{p.x[i], p.y[i], p.z[i]};
    const Point velocity = Point{p.vx[i], p.vy[i], p.vz[i]} + spread<float>(toFloats(gravity * kStep));
    const Body<float> body{velocity, 1e9F / static_cast<float>(p.mass[i]),
                           Point{p.wx[i], p.wy[i], p.wz[i]} * p.radius[i], 1 / p.radius[i]};
    const ParticleMaterial& m =
        p.kind[i] < settings.materials.size() ? settings.materials[p.kind[i]] : settings.materials.back();
    const std::uint32_t clod = p.age[i] == 0 && m.cohesion > 0 ? clodAt(p.position(i), settings.clodSize) : p.clod[i];
    const Grain<float> grain{float(m.friction), float(m.rollingResistance),
                             float(m.cohesion), float(m.looseCohesion),
                             float(clod),       p.age[i] < settings.bondingSteps ? 1.0F : 0.0F};
    return {i, id, centre, centre + velocity * kH, p.radius[i], body, grain, m};
}

std::vector<Constraint> pairsOf(std::vector<Ball>& balls) {
    std::vector<Constraint> pairs;
    for (auto a = balls.begin(); a != balls.end(); ++a) {
        for (auto b = a + 1; b != balls.end(); ++b) {
            const float radii = a->radius + b->radius;
            if (!mayMeet(a->centre - b->centre, a->ahead - b->ahead, radii)) continue;
            int colour = 0;
            while (a->colours.contains(colour) || b->colours.contains(colour)) ++colour;
            a->colours.insert(colour);
            b->colours.insert(colour);
            const ContactLaw law{0, std::min(a->grain.rollingResistance, b->grain.rollingResistance)};
            pairs.push_back({&*a, &*b, {a->id, b->id}, nearParticle(a->centre - b->centre, radii), law, {}, colour});
        }
    }
    std::stable_sort(pairs.begin(), pairs.end(), [](const auto& a, const auto& b) { return a.colour < b.colour; });
    return pairs;
}

void addTouches(std::vector<Constraint>& constraints, Ball& ball, const Particles& particles,
                const Surroundings& surroundings) {
    std::int64_t surface = 0;
    const auto consider = [&](const Nearness<float>& nearness, const ContactLaw& own, const Float3& spin) {
        --surface;
        if (!mayTouch(nearness, ball.ahead - ball.centre, ball.radius)) return;
        constraints.push_back({&ball, nullptr, {ball.id, surface}, nearness, own, spin});
        constraints.back().surface.velocity = nearness.velocity;
    };
    const auto lawWith = [&](float friction) { return ContactLaw{friction, ball.grain.rollingResistance}; };
    const ContactLaw floorLaw{float(ball.material.floorFriction), float(ball.material.floorRollingResistance)};
    if (surroundings.floor != nullptr) {
        FloorContact floor;
        surroundings.floor->touch(particles, ball.index, {&floor, 1});
        consider({{floor.nx, floor.ny, floor.nz}, floor.gap, {}}, floorLaw, {});
    }
    for (const Wall& given : surroundings.walls) {
        const WallSurface wall = surfaceOf(given, particles.origin);
        consider(nearSurface(wall, ball.centre, ball.radius), lawWith(wall.friction), {});
    }
    for (const Plate& given : surroundings.plates) {
        const PlateSurface plate = surfaceOf(given, particles.origin);
        consider(nearSurface(plate, ball.centre, ball.radius), lawWith(plate.friction), plate.spin);
    }
}

void warmStart(Constraint& c, const ReferenceSolver::Contacts& last, const std::vector<PlateSurface>& plates,
               float maxSeparation) {
    if (const auto same = last.find(c.key); same != last.end()) {
        std::tie(c.contact, c.bond) = same->second;
    } else if (const auto turned = last.find({c.key.second, c.key.first}); turned != last.end()) {
        std::tie(c.contact, c.bond) = turned->second;
        c.contact.friction = c.contact.friction * -1.0F;
        c.contact.rolling = c.contact.rolling * -1.0F;
    }
    const float radius = c.b != nullptr ? std::min(c.a->radius, c.b->radius) : c.a->radius;
    prepare(c.contact, c.nearness, radius, c.a->body, c.other(), c.law.rollingResistance, maxSeparation);
    if (c.b != nullptr) {
        Grain<float> a = c.a->grain, b = c.b->grain;
        for (const PlateSurface& plate : plates) keepApart(plate, c.a->centre, c.b->centre, radius, a, b);
        c.bond = bondOf(a, b, c.nearness.gap, radius, c.bond.life);
    }
    applyImpulse(c.a->body, c.other(), c.contact.normal, c.contact.push, c.contact.friction);
    applyTorque(c.a->body, c.other(), c.contact.rolling);
}

void solve(Constraint& c) {
    if (c.b != nullptr) return solveBonded(c.contact, c.bond, c.a->body, c.b->body);
    solveSliding(c.contact, c.a->body, c.surface, c.law.friction, 1);
    solveRolling(c.contact, c.a->body, c.surface, spread<float>(c.spin), c.contact.rollingArm * c.contact.push);
}

void separateOnce(Constraint& c) {
    if (c.b != nullptr) return separateBonded(c.contact, c.bond, c.a->move, c.b->move);
    Move<float> surface{c.nearness.velocity * kH, 0};
    separate(c.contact, c.a->move, surface);
}

float limitOf(const std::vector<Ball>& balls, const std::vector<PlateSurface>& plates) {
    float speed = kLeastSpeedLimit;
    for (const PlateSurface& plate : plates) speed = std::max(speed, kPlateSpeedGain * plate.topSpeed);
    float limit = speed * speed;
    for (const Ball& ball : balls) limit = std::max(limit, liveliness(ball.body));
    return limit;
}

void store(const Ball& ball, const std::vector<PlateSurface>& plates, float maxSeparation, Particles& p) {
    const auto floats = [](const Point& point) { return Float3{point.x, point.y, point.z}; };
    Float3 end = floats(ball.centre + finalMove(ball.body, ball.move, maxSeparation));
    Float3 velocity = floats(ball.body.velocity);
    keepFromCrossing(plates, floats(ball.centre), ball.radius, end, velocity);
    const std::size_t i = ball.index;
    std::tie(p.x[i], p.y[i], p.z[i]) = std::tuple_cat(end);
    std::tie(p.vx[i], p.vy[i], p.vz[i]) = std::tuple_cat(velocity);
    ++p.age[i];
    p.clod[i] = static_cast<std::uint32_t>(ball.grain.clod);
    p.wx[i] = ball.body.rim.x / ball.radius;
    p.wy[i] = ball.body.rim.y / ball.radius;
    p.wz[i] = ball.body.rim.z / ball.radius;
}

}  // namespace

void ReferenceSolver::step(Particles& particles, std::span<const std::uint32_t> order, const Surroundings& surroundings,
                           const ParticleSettings& settings) {
    const auto maxSeparation = float(settings.maxSeparationSpeed * kStep);
    std::vector<PlateSurface> plates;
    for (const Plate& plate : surroundings.plates) plates.push_back(surfaceOf(plate, particles.origin));
    std::vector<Ball> balls;
    for (const std::uint32_t id : order) balls.push_back(ballOf(particles, id, surroundings.gravity, settings));
    const float limit = limitOf(balls, plates);

    std::vector<Constraint> constraints = pairsOf(balls);
    const std::size_t pairs = constraints.size();
    for (Ball& ball : balls) addTouches(constraints, ball, particles, surroundings);

    for (Constraint& c : constraints) warmStart(c, last_, plates, maxSeparation);
    for (int sweep = 0; sweep < settings.sweeps; ++sweep) std::for_each(constraints.begin(), constraints.end(), solve);
    for (Constraint& c : std::span(constraints).first(pairs))
        c.bond.life = lifeLeft(c.contact, c.bond, c.a->body, c.b->body);
    for (std::size_t k = pairs; k < constraints.size(); ++k) solve(constraints[k]);
    for (Ball& ball : balls) {
        limitLiveliness(ball.body, limit);
        ball.move = {ball.body.velocity * kH, ball.body.inverseMass};
    }
    for (int k = 0; k < kSeparationSweeps; ++k) std::for_each(constraints.begin(), constraints.end(), separateOnce);
    for (const Ball& ball : balls) store(ball, plates, maxSeparation, particles);

    last_.clear();
    for (const Constraint& c : constraints) last_[c.key] = {c.contact, c.bond};
}

}  // namespace berm
