#include "physics/worksite/people.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

constexpr double kMargin = 0.4;       // that a person's middle keeps from a machine's fence, m
constexpr double kLookAhead = 4;      // from a fence, within which they begin to go round it, m
constexpr double kWaitingRoom = 1.5;  // from the fence of a moving machine that is in their way, m
constexpr double kLongestWalk = 45;   // of a visitor, after which they give up, s

Vec2 unit(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

// Machines with no room between them, such as an excavator and its truck, are gone round as one.
Fence clusterOf(const Plant& machine, std::span<const Plant> machines, const Vec2& from, const Vec2& to) {
    Fence fence = machine.fence();
    for (const Plant& other : machines) {
        if (&other == &machine || !other.fence().blocks(from, fence.wayRound(from, to, kMargin), kMargin)) continue;
        Fence both = fence;
        both.add(other.fence());
        if (both.outside(from) >= kMargin && both.outside(to) >= kMargin) fence = both;
    }
    return fence;
}

// One step toward `goal`. Returns whether they are there, or as near as a standing machine lets them come.
bool walk(PersonReading& person, Vec2 goal, double speed, std::span<const Plant> machines, const Ground& ground) {
    const Vec2 from(person.position);
    const Plant* inTheWay = nullptr;
    double nearest = kLookAhead;
    for (const Plant& machine : machines) {
        const double apart = machine.fence().outside(from);
        if (apart >= nearest || !machine.fence().blocks(from, goal, kMargin)) continue;
        inTheWay = &machine;
        nearest = apart;
    }
    Vec2 aim = goal;
    if (inTheWay != nullptr && nearest < kMargin) {
        aim = inTheWay->fence().pushOut(from, kMargin + 0.1);  // it has come over them
    } else if (inTheWay != nullptr && inTheWay->still()) {
        goal = inTheWay->fence().pushOut(goal, kMargin + 0.05);
        aim = clusterOf(*inTheWay, machines, from, goal).wayRound(from, goal, kMargin);
    } else if (inTheWay != nullptr && nearest < kWaitingRoom) {
        aim = from;
    }

    PersonReading next = person;
    stride(next, aim, speed, ground);
    const bool stopped = std::any_of(machines.begin(), machines.end(), [&](const Plant& machine) {
        const double room = machine.distance(next.position, Person::kHeight);
        return room < Person::kRadius && room < machine.distance(person.position, Person::kHeight);
    });
    if (stopped) next = person;
    if (stopped) stride(next, from, 0, ground);
    person = next;
    return glm::distance(Vec2(person.position), goal) < 1e-6;
}

// They keep an eye on the nearest machine.
void stand(PersonReading& person, std::span<const Plant> machines, const Ground& ground) {
    const Vec2 at(person.position);
    stride(person, at, 0, ground);
    const auto nearest = std::min_element(machines.begin(), machines.end(), [&](const Plant& a, const Plant& b) {
        return glm::distance(a.position(), at) < glm::distance(b.position(), at);
    });
    if (nearest != machines.end()) face(person, nearest->position());
}

// Inside the tail swing, by the cab if there is room; and otherwise beside the tool, or beside the cab.
Vec2 placeOfDanger(const Plant& machine) {
    constexpr double kNear = kMargin + 0.1;
    const MachineModel& model = machine.model();
    if (model.swingBody >= 0) {
        const Vec2 axis(machine.reading().parts[model.swingBody].position);
        for (int turn = 90; turn <= 270; turn += 10) {
            const Vec2 place = machine.fence().exit(axis, unit(machine.facing() + radians(turn)), kNear);
            if (glm::distance(place, axis) < machine.bulk().tailRadius() - 0.15) return place;
        }
    }
    const std::vector<Pose>& parts = machine.reading().parts;
    const Vec3 beside = model.tools.empty() ? parts[model.cabPart].toParent(model.eye)
                                            : (parts[model.tools.front().body] * model.tools.front().frame).position;
    return machine.fence().exit(Vec2(beside), unit(machine.facing() + kPi / 2), kNear);
}

// In the operator's view, on the side of the door, and on the site if that can be.
Vec2 placeToComeFrom(const Plant& machine, std::span<const Plant> machines, const Ground& ground) {
    const auto placeAt = [&](double turn) {
        return machine.position() + (machine.reach() + Visit::kBerth) * unit(machine.facing() + radians(turn));
    };
    for (const double turn : {35.0, 50.0, 20.0, 70.0, 90.0, -35.0, -60.0, 120.0, -90.0}) {
        const Vec2 place = placeAt(turn);
        const auto covers = [&](const Plant& other) { return other.fence().outside(place) < kWaitingRoom; };
        if (place == glm::clamp(place, Vec2(0), ground.extent()) &&
            std::none_of(machines.begin(), machines.end(), covers))
            return place;
    }
    return placeAt(35);
}

}  // namespace

PersonReading Rounds::begin(const Person& who, const Ground& ground) {
    const Vec2 &at = who.route.front(), along = who.route[who.route.size() > 1 ? 1 : 0] - at;
    return {.position = {at, ground.at(at).height}, .heading = std::atan2(along.y, along.x)};
}

void Rounds::step(const Person& who, std::span<const Plant> machines, const Ground& ground, PersonReading& person) {
    if (wait > kStep / 2 || next >= who.route.size()) {
        wait = std::max(wait - kStep, 0.0);
        stand(person, machines, ground);
    } else if (walk(person, who.route[next], who.speed, machines, ground)) {
        wait = who.pause;
        if (++next == who.route.size() && who.repeats) next = 0;
    }
}

Visit::Visit(std::size_t machine, std::span<const Plant> machines, const Ground& ground, PersonReading& person)
    : machine_(machine),
      home_(placeToComeFrom(machines[machine], machines, ground)),
      goal_(placeOfDanger(machines[machine])) {
    person = Rounds::begin({.route = {home_, goal_}}, ground);
}

void Visit::step(std::span<const Plant> machines, const Ground& ground, PersonReading& person) {
    if (!person.present) return;
    time_ += kStep;
    const Plant& machine = machines[machine_];
    const auto begin = [&](Stage stage) {
        stage_ = stage;
        time_ = 0;
    };
    if (stage_ == Stage::coming) {
        // They do not chase a tail that is swinging, but do follow a machine that drives off.
        if (machine.still() || machine.fence().outside(goal_) > kWaitingRoom) goal_ = placeOfDanger(machine);
        if (walk(person, goal_, kSpeed, machines, ground) || time_ > kLongestWalk) begin(Stage::lingering);
    } else if (stage_ == Stage::lingering) {
        stand(person, machines, ground);
        if (time_ > kLinger) begin(Stage::leaving);
    } else if (walk(person, home_, Person().speed, machines, ground) || time_ > kLongestWalk) {
        person.present = false;
        person.speed = 0;
    }
}

void Visit::hash(Hasher& hasher) const {
    hasher.add(machine_);
    hasher.add(std::array{home_.x, home_.y, goal_.x, goal_.y, time_});
    hasher.add(stage_);
}

}  // namespace berm
