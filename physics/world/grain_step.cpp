#include "physics/world/grain_step.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "physics/sph/solver.hpp"
#include "physics/world/grain_plan.hpp"
#include "physics/world/prop_shape.hpp"

namespace berm {
namespace {

constexpr double kRockFriction = 0.8, kRockModulus = 1e9;  // Pa
constexpr double kLeastTreadSpeed = 0.05;                  // below which slip is not reported in full, m/s

// The grains are all the soil, so this is all that the bodies' own rows meet.
class Rock final : public Ground {
public:
    explicit Rock(const Site& site) : site_(site) {}

    GroundSample at(const Vec2& /*point*/) const override {
        return {.height = site_.rock, .friction = kRockFriction, .modulus = kRockModulus};
    }
    Vec2 extent() const override { return site_.extent(); }

private:
    const Site& site_;
};

// Keeps a block or a prop above the rock and within the rim.
void keepOnSite(const Hull& hull, const Rock& rock, std::span<const Body> bodies, BodySolver& solver) {
    const Body& body = bodies[hull.body];
    const Foot foot{hull.body, square(hull.solid->reach) / 4, body.mass * kGravity};
    std::uint64_t key = rowKey(RowOwner::body, hull.body, 0);
    for (const Convex& piece : hull.solid->pieces) {
        for (const Vec3& vertex : piece.vertices) {
            const Vec3 centre = body.pose.toParent(vertex);
            const Vec3 toRim(glm::sign(Vec2(centre) - rock.extent() / 2.0), 0);
            addGroundContact(foot, touchGround(rock, centre - Vec3(0, 0, piece.radius)), bodies, key, solver);
            addRimContact(hull.body, centre + piece.radius * toRim, rock.extent(), bodies, key + kContactRows, solver);
            key += std::uint64_t{2} * kContactRows;
        }
    }
}

void holdLooseThings(const Model& model, const Controls& controls, const Rock& rock, State& state) {
    for (int k = 0; k < state.collider.hullCount(); ++k) {
        const Hull& hull = state.collider.hull(k);
        const Thing& thing = state.things[hull.body];
        if (thing.kind == Thing::Kind::prop) state.props.wake(thing.number, state.bodies);
        if (thing.kind == Thing::Kind::prop || thing.kind == Thing::Kind::block)
            keepOnSite(hull, rock, state.bodies, state.solver);
    }
    for (std::size_t k = 0; k < state.slings.size(); ++k) {
        state.slings[k].setHook(switchesOf(model, controls, k).hook, state.collider, state.things,
                                state.grains->surface(), state.bodies);
        state.slings[k].addRow(state.bodies, state.solver);
    }
    state.collider.addRows(state.bodies, state.solver);
}

// The most among the tracks and tyres: 0 rolling, 1 spinning on the spot.
double slipOf(const MachineView& machine) {
    double most = 0;
    const auto meet = [&](int wheel, double radius) {
        const Body& body = machine.bodies[machine.id(wheel)];
        const Pose frame = machine.frame(machine.model.bodies[wheel].parent);
        const double tread = radius * rowSpeed(rowAboutHinge(machine.hinge(wheel), machine.bodies), machine.bodies);
        const double travel = glm::dot(body.velocity, frame.rotation * Vec3(1, 0, 0));
        most = std::max(most, (tread - travel) * tread / square(std::max(std::abs(tread), kLeastTreadSpeed)));
    };
    for (const Track& track : machine.model.tracks) meet(track.sprocket, track.radius);
    for (const Tyre& tyre : machine.model.tyres) meet(tyre.wheel, tyre.radius);
    return std::min(most, 1.0);
}

void moveGrains(const Model& model, State& state, Workers& workers) {
    try {
        state.grains->step(state.bodies, state.solver, workers);
    } catch (const sph::Unstable& fault) {
        const Vec3 place = model.origin + fault.place;
        std::array<char, 160> where{};
        std::snprintf(where.data(), where.size(), "the continuum became unstable at %.2f s, near (%.2f, %.2f, %.2f): ",
                      static_cast<double>(state.steps) * kStep, place.x, place.y, place.z);
        throw std::runtime_error(where.data() + std::string(fault.what()) +
                                 ". Soil may be trapped between solids; try a slower tool, or a finer terrain.grain");
    }
}

void moveBodies(const Model& model, State& state) {
    state.collider.readStrikes(state.solver);
    for (Sling& sling : state.slings) sling.readForce(state.solver);
    advance(state.bodies);
    for (MachineState& machine : state.machines) {
        const MachineModel& built = *model.machines[machine.number].model;
        finishMachineStep(built, state.bodies, state.solver, machine);
        machine.gear.slip = slipOf({built, machine, state.bodies});
    }
}

}  // namespace

void stepOnGrains(const Model& model, const Controls& controls, State& state, Workers& workers, Profile& profile) {
    const Rock rock(*model.site);
    profile.time(Stage::machines, [&] { state.worksite.step(model, controls, state); });
    profile.time(Stage::machines, [&] { driveCarriages(model, state); });
    profile.time(Stage::machines, [&] { driveMachines(model, controls, state.grains->surface(), rock, state); });
    profile.time(Stage::bodies, [&] { holdLooseThings(model, controls, rock, state); });
    profile.time(Stage::particles, [&] { moveGrains(model, state, workers); });
    profile.time(Stage::bodies, [&] { moveBodies(model, state); });
    ++state.steps;
}

void readGrains(const Model& model, const State& state, Readings& readings) {
    const GrainReport& report = state.grains->report();
    readings.particles = report.count;
    readings.particleDiameter = model.grains->diameter;
    readings.moved = report.moved;
    std::size_t carrier = 0;
    const auto read = [&](auto& reading) {
        reading.force = report.forces.at(carrier);
        reading.load = report.loads.at(carrier++);
    };
    std::for_each(readings.tools.begin(), readings.tools.end(), read);
    std::for_each(readings.beds.begin(), readings.beds.end(), read);
    for (std::size_t k = 0; k < readings.props.size(); ++k) {
        const Vec3 top = model.props[k].shape->farthest(readings.props[k].pose, {0, 0, 1});
        readings.props[k].cover = state.grains->surface().height(Vec2(top)) - top.z;
        readings.props[k].asleep = false;
    }
}

}  // namespace berm
