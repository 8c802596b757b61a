#include "app/operator/excavator/bucket_path.hpp"

#include <algorithm>

#include "app/operator/excavator/haulage.hpp"
#include "app/training/in_plan.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/world/prop_shape.hpp"

namespace berm {
namespace {

constexpr double kClearance = 0.3;                        // m
constexpr double kGain = 3;                               // 1/s
constexpr double kConeHeight = 0.95, kStakeHeight = 1.4;  // with a margin, m
constexpr double kCabRadius = 1.5;                        // from its driver's eye, m
constexpr double kTucked = 0.42;                          // of the arm's reach
constexpr int kMostArcs = 14;

// Of the things that stand on the ground.
double topOfThings(const World& world, const Vec2& from, const Vec2& to, double radius) {
    double top = -kInfinity;
    const auto consider = [&](const Vec3& place, double size, double height) {
        const double share = glm::dot(Vec2(place) - from, to - from) / std::max(glm::dot(to - from, to - from), 1e-9);
        if (glm::distance(Vec2(place), glm::mix(from, to, std::clamp(share, 0.0, 1.0))) < radius + size)
            top = std::max(top, place.z + height);
    };
    const Readings& now = world.readings();
    for (const StandingReading& cone : now.worksite.cones) consider(cone.pose.position, 0.2, kConeHeight);
    for (const StandingReading& stake : now.worksite.stakes) consider(stake.pose.position, 0.1, kStakeHeight);
    for (std::size_t k = 0; k < now.props.size(); ++k) {
        const PropShape& prop = *world.model().props[k].shape;
        const Vec3& centre = now.props[k].pose.position;
        const bool lying = centre.z < world.groundHeight(Vec2(centre)) + prop.solid->reach;  // and not in the bucket
        const bool slung = std::any_of(now.slings.begin(), now.slings.end(), [&](const SlingReading& sling) {
            return sling.hooked && sling.load.kind == Thing::Kind::prop && sling.load.number == static_cast<int>(k);
        });
        if (now.props[k].cover < 0 && lying && !slung) {
            const Vec3 up = glm::conjugate(now.props[k].pose.rotation) * Vec3(0, 0, 1);
            consider(centre, prop.solid->reach, glm::dot(farthestPoint(*prop.solid, up), up));
        }
    }
    return top;
}

// Under a bucket that moves along this bearing between two reaches.
double heightAlong(const World& world, const Arm& arm, double bearing, double near, double far) {
    const Vec2 out = facing(bearing), side = 0.45 * arm.tipRadius() * Vec2(-out.y, out.x);
    const Vec2 from = arm.axis() + (near - arm.tipRadius()) * out,
               to = arm.axis() + (far + 0.7 * arm.tipRadius()) * out;
    double top = topOfThings(world, from, to, 0.6 * arm.tipRadius());
    for (int k = 0; k <= 8; ++k) {
        const Vec2 point = glm::mix(from, to, k / 8.0);
        top = std::max(
            {top, heightToClear(world, point), world.groundHeight(point + side), world.groundHeight(point - side)});
    }
    return top;
}

bool passesOver(const Arm& arm, double turn, const Vec3& place, double radius) {
    const Vec2 to = Vec2(place) - arm.axis();
    const double distance = glm::length(to);
    if (distance - radius > std::max(arm.wrist().x + arm.tipRadius(), 0.85 * arm.longestReach())) return false;
    const double round =
        std::remainder(std::copysign(1.0, turn) * (bearingOf(to) - arm.bearing()) - kPi, 2 * kPi) + kPi;
    return round < std::abs(turn);
}

bool forbidden(const World& world, const Arm& arm, double turn) {
    const Model& model = world.model();
    for (std::size_t k = 0; k < model.machines.size(); ++k) {
        const MachineReading& other = world.readings().machines[k];
        const MachineModel& kind = *model.machines[k].model;
        if (Vec2(other.position) != arm.axis() &&
            passesOver(arm, turn, other.parts[kind.cabPart].toParent(kind.eye), kCabRadius))
            return true;
    }
    const std::vector<PersonReading>& people = world.readings().worksite.people;
    return std::any_of(people.begin(), people.end(), [&](const PersonReading& person) {
        return person.present && person.speed == 0 && passesOver(arm, turn, person.position, Person::kRadius);
    });
}

struct Passage {
    Vec2 wrist{0};     // high enough for all of the way
    double swing = 0;  // as far as the bucket is clear to at its present height, rad
    bool open = true;  // it may go in or out
};

Passage passageTo(const World& world, const Arm& arm, const BucketGoal& goal, double turn) {
    const double reach = arm.wrist().x, near = std::min(reach, goal.wrist.x), far = std::max(reach, goal.wrist.x);
    const int arcs = std::clamp(static_cast<int>(std::abs(turn) * reach / (0.4 * arm.tipRadius())), 1, kMostArcs);
    const bool turning = std::abs(arm.possibleRake(goal.rake) - arm.rake()) > radians(25);
    const double hanging = turning ? arm.tipRadius() : arm.wrist().y - arm.lowest();
    Passage passage{goal.wrist, turn};
    for (int k = arcs; k >= 0; --k) {
        const double top = heightAlong(world, arm, arm.bearing() + turn * k / arcs, near, far);
        passage.wrist.y = std::max(passage.wrist.y, top + kClearance + hanging);
        if (top < arm.lowest() - kClearance / 4) continue;
        passage.swing = turn * std::max(k - 1, 0) / arcs;
        passage.open = k > 0;
    }
    return passage;
}

}  // namespace

double heightNear(const World& world, const Vec2& point, double radius) {
    double top = std::max(topOfThings(world, point, point, radius), heightToClear(world, point));
    for (int k = 0; k < 8; ++k) top = std::max(top, heightToClear(world, point + radius * facing(k * kPi / 4)));
    return top;
}

double wayRound(const World& world, const Arm& arm, double bearing) {
    const double turn = std::remainder(bearing - arm.bearing(), 2 * kPi), other = turn - std::copysign(2 * kPi, turn);
    return forbidden(world, arm, turn) && !forbidden(world, arm, other) ? other : turn;
}

bool moveBucket(const World& world, Arm& arm, const BucketGoal& goal) {
    const double turn = wayRound(world, arm, goal.bearing), reach = arm.wrist().x;
    const bool linedUp = std::abs(turn) < radians(2.5) && std::abs(arm.swingRate()) < 0.2;
    const bool above = linedUp && std::abs(arm.inReach(goal.wrist).x - reach) < 0.35 * arm.tipRadius();
    Passage passage = above ? Passage{goal.wrist, turn} : passageTo(world, arm, goal, turn);

    // What is too high to pass over at that reach is passed inside of.
    if (!linedUp && arm.inReach(passage.wrist).y < passage.wrist.y - kClearance) {
        const Vec2 tucked(kTucked * arm.longestReach(), goal.wrist.y);
        passage = passageTo(world, arm, {tucked, goal.rake}, turn);
        passage.open = true;
    }
    const Vec2 way = arm.inReach(passage.wrist) - arm.wrist();
    const Vec2 velocity = glm::clamp(kGain * way, -goal.speed, goal.speed);

    // Close in, the boom comes to its stop, and the bucket can rise only by going out.
    const bool cramped = way.y > 0.1 && arm.boomAtTop();
    arm.moveWrist({cramped        ? goal.speed / 2
                   : passage.open ? velocity.x
                                  : 0,
                   velocity.y},
                  std::clamp(kGain * (goal.rake - arm.rake()), -1.2, 1.2));
    arm.swingBy(linedUp ? turn : passage.swing);
    return above && std::abs(turn) < radians(1) && glm::length(way) < 0.3;
}

}  // namespace berm
