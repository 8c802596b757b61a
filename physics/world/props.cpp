#include "physics/world/props.hpp"

#include <algorithm>
#include <cmath>

#include "physics/world/load_grip.hpp"
#include "physics/world/sinking.hpp"

namespace berm {
namespace {

constexpr double kStill = 0.002;  // a prop sleeps once no point of it has moved this far for kStepsToSleep, m
constexpr int kStepsToSleep = 30;
constexpr int kWatchPeriod = 8;              // a sleeping prop looks at its ground once in this many steps
constexpr double kGroundChange = 0.002;      // m
constexpr double kWakingGap = 0.03;          // m
constexpr double kHardPress = 3 * kGravity;  // N for each kg of a prop: more than it would give by lying on another
constexpr double kTravel = 0.25;             // the most that anything closes on a prop by in a step, m
constexpr double kFastestEasing = 0.25;      // out of the rim or the rock, m/s

double restingHeight(const PropShape& shape, const Pose& pose, const Terrain& terrain) {
    double height = -kInfinity;
    for (const PropShape::Tip& tip : shape.tips) {
        const Vec3 arm = pose.rotation * tip.centre;
        const Surface ground = terrain.surface(Vec2(pose.position + arm));
        height = std::max(height, ground.height - arm.z + tip.radius / ground.normal().z);
    }
    return height;
}

// The rim, and the rock under the soil.
void addLimits(const Gripped& prop, const Site& site, std::span<const Body> bodies, BodySolver& solver) {
    const Body& body = bodies[prop.body];
    const Vec3 low(0, 0, site.rock), high(site.extent(), kInfinity);
    const double reach = prop.shape.solid->reach + kWakingGap + 2 * kStep * glm::length(body.velocity);
    const Vec3 lean = body.pose.rotation * Vec3(0.02, 0, 0);  // to find both ends of a long one that lies along a wall
    for (int k = 0; k < 5; ++k) {
        const int axis = k % 3;
        const Vec3 inward = Mat3(k < 3 ? 1 : -1)[axis], &wall = k < 3 ? low : high;
        if ((body.pose.position[axis] - wall[axis]) * inward[axis] > reach) continue;
        for (const int end : {0, 1}) {
            const Vec3 point = prop.shape.farthest(body.pose, glm::normalize((end - 0.5) * lean - inward));
            const double gap = (point[axis] - wall[axis]) * inward[axis];
            Row row = rowAlong(bodies, prop.body, kNoBody, point, inward);
            row.key = prop.key(Gripped::Rows::limits, 2 * k + end);
            row.kind = Row::Kind::velocity;
            row.speed = gap > 0 ? -gap / kStep : std::min(-0.3 * gap / kStep, kFastestEasing);
            row.lower = 0;
            solver.add(row);
        }
    }
}

}  // namespace

void Props::place(std::span<const Prop> props, const Terrain& terrain, std::vector<Body>& bodies, Collider& collider) {
    firstBody_ = static_cast<BodyId>(bodies.size());
    firstHull_ = collider.hullCount();
    for (const Prop& prop : props) {
        const PropShape& shape = *prop.shape;
        Pose pose{Vec3(prop.at, 0), prop.turn};
        pose.position.z = prop.depth ? terrain.surface(prop.at).height - *prop.depth
                                     : restingHeight(shape, pose, terrain) + prop.drop;
        const int number = count();
        items_.push_back({&shape, shape.solid->reach, {pose}});
        bodies.push_back({.pose = pose, .mass = shape.mass, .inertia = shape.inertia});
        collider.add({shape.solid, bodyOf(number), shape.friction});
        watchGround(number, terrain, bodies);
        if (items_.back().rest.cover > 0) bodies.back().mass = 0;
    }
}

void Props::wake(int prop, std::span<Body> bodies) {
    bodies[bodyOf(prop)].mass = items_[prop].shape->mass;
    items_[prop].rest.stillSteps = 0;
}

// Looks under its centre and under the corners of its box.
void Props::watchGround(int prop, const Terrain& terrain, std::span<Body> bodies) {
    Item& item = items_[prop];
    const Solid& solid = *item.shape->solid;
    const Body& body = bodies[bodyOf(prop)];
    double sum = terrain.surface(Vec2(body.pose.position)).height, lowest = sum;
    for (int k = 0; k < 8; ++k) {
        const Vec3 corner = glm::mix(solid.low, solid.high, Vec3(glm::ivec3(k, k / 2, k / 4) % 2));
        const double height = terrain.surface(Vec2(body.pose.toParent(corner))).height;
        sum += height;
        lowest = std::min(lowest, height);
    }
    if (body.mass == 0 && std::abs(sum - item.rest.ground) < kGroundChange) return;
    item.rest.ground = sum;
    item.rest.cover = lowest - item.shape->farthest(body.pose, {0, 0, 1}).z;
    if (body.mass == 0 && item.rest.cover < 0) wake(prop, bodies);
}

void Props::wakeNear(const Hull& hull, std::span<Body> bodies) {
    const Body& mover = bodies[hull.body];
    const double travel = 2 * kStep * (glm::length(mover.velocity) + glm::length(mover.spin) * hull.solid->reach);
    for (int k = 0; k < count(); ++k) {
        const Body& body = bodies[bodyOf(k)];
        const Vec3 apart = body.pose.position - mover.pose.position;
        const double near = items_[k].reach + kWakingGap + travel;
        if (glm::dot(apart, apart) > square(near + hull.solid->reach) || bodyOf(k) == hull.body) continue;
        if (body.mass > 0 && items_[k].rest.stillSteps < kStepsToSleep / 2) continue;
        const Vec3 local = mover.pose.toLocal(body.pose.position);
        if (glm::distance(local, glm::clamp(local, hull.solid->low, hull.solid->high)) < near) wake(k, bodies);
    }
}

void Props::wakeDisturbed(const Terrain& terrain, const Collider& collider, std::int64_t step, std::span<Body> bodies) {
    if (items_.empty()) return;
    for (int k = 0; k < collider.hullCount(); ++k) {
        const Hull& hull = collider.hull(k);
        if (hull.body == kNoBody) continue;
        const Body& body = bodies[hull.body];
        const int prop = propOf(hull.body);
        const bool moving = glm::length(body.velocity) + glm::length(body.spin) > kStill;
        if (prop < 0 ? moving : items_[prop].rest.moved != 0) wakeNear(hull, bodies);
    }
    for (const Strike& strike : collider.strikes()) {
        for (const auto& [one, other] : {std::pair(strike.a, strike.b), std::pair(strike.b, strike.a)}) {
            if (propOf(one) < 0) continue;
            const int presser = propOf(other);
            if (presser >= 0) {
                // Only a prop that moves, or that is itself pushed, passes the push on.
                const Item& by = items_[presser];
                const bool hard = by.rest.stillSteps <= 1 && glm::length(strike.force) > kHardPress * by.shape->mass;
                if (!hard || bodies[one].mass > 0) continue;
            }
            wake(propOf(one), bodies);
        }
    }
    for (int k = 0; k < count(); ++k) {
        if (bodies[bodyOf(k)].mass > 0 || (k + step) % kWatchPeriod == 0) watchGround(k, terrain, bodies);
    }
}

void Props::enableHulls(std::span<const Body> bodies, Collider& collider) {
    awake_.clear();
    for (int k = 0; k < count(); ++k) {
        if (bodies[bodyOf(k)].mass > 0) awake_.push_back(k);
    }
    for (int k = 0; k < count(); ++k) {
        const Vec3& centre = bodies[bodyOf(k)].pose.position;
        const auto near = [&](int other) {
            const Vec3 apart = bodies[bodyOf(other)].pose.position - centre;
            return glm::dot(apart, apart) < square(items_[k].reach + items_[other].reach + kTravel);
        };
        collider.enable(firstHull_ + k, std::any_of(awake_.begin(), awake_.end(), near));
    }
}

void Props::addRows(const Model& model, const Earthworks& soil, std::span<const Body> bodies, BodySolver& solver) {
    for (int k = 0; k < count(); ++k) {
        if (bodies[bodyOf(k)].mass == 0) continue;
        Item& item = items_[k];
        const Gripped prop{*item.shape, k, bodyOf(k), item.rest.pull, item.rest.cover > 0};
        item.seat.rate = sinkingRate(item.seat.rate, -bodies[prop.body].velocity.z);
        const SoilGrip::Result resting = grip_.addRows(prop, item.seat, model, soil, bodies, solver);
        const bool inLoad = !prop.covered && addLoadGrip(prop, soil, glm::length(model.gravity), bodies, solver);
        addLimits(prop, soil.terrain().site(), bodies, solver);
        item.sideRow = resting.sideRow;
        // It must go on weighing on what carries it.
        if (resting.inBed || inLoad) item.rest.stillSteps = 0;
        // The soil's gain from a blow may have stopped it only for now.
        if (resting.sinking && rateGain(item.seat.rate) > 1 + kStuck)
            item.rest.stillSteps = std::min(item.rest.stillSteps, kStepsToSleep / 2);
    }
}

void Props::appendPlates(const LooseSoil& loose, std::span<const Body> bodies, std::vector<Plate>& plates) const {
    if (loose.particles.size() == 0) return;
    for (int k = 0; k < count(); ++k) {
        const Item& item = items_[k];
        const Body& body = bodies[bodyOf(k)];
        const double reach = item.reach + loose.sizes.diameter() + kTravel;
        if (item.rest.cover < 0 && anyParticleNear(loose.particles, body.pose.position, reach))
            item.shape->lumps.appendPlates(body, item.shape->friction, plates);
    }
}

void Props::finishStep(const BodySolver& solver, std::span<Body> bodies) {
    for (int k = 0; k < count(); ++k) {
        Body& body = bodies[bodyOf(k)];
        if (body.mass == 0) continue;
        Item& item = items_[k];
        Rest& rest = item.rest;
        if (item.sideRow >= 0) {
            // The hold's two level rows have separate bounds, so the first is turned to where the load comes from.
            Vec2 pull(body.velocity);
            if (glm::length(pull) < kStill) {
                pull = -solver.force(item.sideRow) * rest.pull -
                       solver.force(item.sideRow + 1) * Vec2(-rest.pull.y, rest.pull.x);
            }
            if (glm::length(pull) >= kStill) rest.pull = glm::normalize(pull);
        }

        rest.moved = farthestMove(rest.pose, body.pose, item.reach) > kStill ? 1 : 0;
        if (rest.moved != 0) rest.pose = body.pose;
        rest.stillSteps = rest.moved != 0 ? 0 : rest.stillSteps + 1;
        if (rest.stillSteps < kStepsToSleep) continue;
        body = {.pose = body.pose, .inertia = body.inertia};
        item.seat.rate = 0;
    }
}

PropReading Props::read(int prop, std::span<const Body> bodies) const {
    const Body& body = bodies[bodyOf(prop)];
    return {body.pose, items_[prop].rest.cover, body.mass == 0};
}

void Props::hash(Hasher& hasher) const {
    for (const Item& item : items_) {
        hasher.add(item.rest);
        hasher.add(item.seat);
    }
}

}  // namespace berm
