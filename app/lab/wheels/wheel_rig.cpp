#include "app/lab/wheels/wheel_rig.hpp"

#include <cmath>

#include "app/lab/grains/apparatus.hpp"
#include "physics/earthmoving/bearing.hpp"
#include "physics/earthmoving/terrain_views.hpp"
#include "physics/machine/gear.hpp"
#include "physics/world/grain_coupling.hpp"

namespace berm::lab {
namespace {

constexpr BodyId kWheel = 1;  // after a hub that never moves, against which the tyre model measures its spin

// Of a rim with a fine tread, which holds the grains that it touches.
constexpr double kRimFriction = 0.8, kRimRollingResistance = 0.3;

class Carriage {
public:
    // `ground` is the point under the wheel's axle.
    Carriage(const WheelRig& rig, const Vec3& ground, double length)
        : rig_(rig), start_(ground + Vec3(0, 0, rig.radius)), length_(length) {
        bodies = {{.pose = {start_}}, {.pose = {start_}, .mass = rig.mass, .inertia = Mat3(rig.inertia())}};
        samples.emplace_back();
    }

    bool goesOn() const {
        const double x = bodies[kWheel].pose.position.x;
        return samples.back().time < rig_.duration - kStep / 2 && x > rig_.radius && x < length_ - rig_.radius;
    }

    void addRows() {
        solver.clear();
        const Vec3 axle = bodies[kWheel].pose.position;
        const auto add = [&](Row row) {
            row.key = rowKey(RowOwner::rig, 0, solver.rowCount());
            row.kind = Row::Kind::velocity;
            return solver.add(row);
        };
        add(rowAlong(bodies, kWheel, kNoBody, axle, {0, 1, 0}));
        add(rowAbout(kWheel, kNoBody, {1, 0, 0}));
        add(rowAbout(kWheel, kNoBody, {0, 0, 1}));
        Row damper = rowAlong(bodies, kWheel, kNoBody, axle, {1, 0, 0});
        damper.compliance = 1 / rig_.drag;
        add(damper);
        Row motor = rowAbout(kWheel, kNoBody, {0, 1, 0});
        motor.speed = rig_.mostSpin;
        motor.lower = 0;
        motor.upper = rig_.torque;
        motor_ = add(motor);
    }

    // After the solve, with the soil's force and torque.
    void move(const Vec3& force, double torque) {
        advance(bodies);
        const Body& wheel = bodies[kWheel];
        const Vec3 moved = wheel.pose.position - start_;
        samples.push_back({static_cast<double>(samples.size()) * kStep, moved.x, -moved.z, wheel.velocity.x,
                           wheel.spin.y, force.x, force.z, -torque, solver.force(motor_)});
    }

    std::vector<Body> bodies;
    BodySolver solver;
    std::vector<WheelSample> samples;

private:
    const WheelRig& rig_;
    Vec3 start_;
    double length_;
    int motor_ = 0;
};

// There is room for it to roll back a little.
Vec3 startIn(const WheelRig& rig, const Vec3& bin, double height) {
    return {1.3 * rig.radius, bin.y / 2, height};
}

}  // namespace

Vec3 WheelRig::gravity() const {
    return -kGravity * Vec3(std::sin(slope), 0, std::cos(slope));
}

GrainDrive driveOnGrains(const WheelRig& rig, const Request& request, const dem::PackOrder& bin, Workers& workers,
                         Progress& progress) {
    Apparatus bed(request, bin, {.gravity = rig.gravity(), .barriers = dem::bin(bin.low, bin.high)},
                  rig.torque / rig.radius / rig.drag / 2, workers);
    bed.runUntilStill(0.2, progress);

    Carriage carriage(rig, startIn(rig, bin.high, lineThrough(bed.tops(bin.high)).mean()), bin.high.x);
    const Convex rim = roundedCylinder(2 * rig.radius, rig.width, rig.width / 20, {}, 64);
    GrainCoupling coupling;
    coupling.attach({std::make_shared<const Solid>(std::vector{rim}), kWheel},
                    {.friction = kRimFriction, .rollingResistance = kRimRollingResistance}, false, carriage.bodies,
                    bed.enclosure);
    while (carriage.goesOn()) {
        carriage.addRows();
        coupling.predict(carriage.bodies, carriage.solver, rig.gravity(), bed.grains, bed.enclosure);
        bed.run(kStep, progress);
        const std::vector<BodyImpulse> impulses = impulsesOn(bed.enclosure);
        coupling.correct(impulses, carriage.bodies, carriage.solver, rig.gravity());
        carriage.move(impulses.front().linear / kStep, impulses.front().angular.y / kStep);
    }
    return {bed.grains.size(), carriage.samples};
}

std::vector<WheelSample> driveOnTyreModel(const WheelRig& rig, const Soil& soil, const Vec3& bin) {
    constexpr double kCell = 0.02, kHard = 1e6;  // m; Pa in the tyre, which is then stiffer than any soil
    const Vec3 size(bin.x, 1, bin.z);
    Terrain terrain(std::make_shared<const Site>(Site{.columns = static_cast<int>(size.x / kCell) + 2,
                                                      .rows = static_cast<int>(size.y / kCell) + 1,
                                                      .cell = kCell,
                                                      .rock = -size.z}),
                    Strata(soil));
    Bearing bearing;
    const MachineModel model{.bodies = {{}, {.mass = rig.mass, .parent = 0, .axis = {0, 1, 0}}},
                             .tyres = {{.wheel = kWheel,
                                        .radius = rig.radius,
                                        .width = rig.width,
                                        .rimRadius = rig.radius / 2,
                                        .inflation = kHard}}};
    MachineState state;
    Carriage carriage(rig, startIn(rig, size, 0), size.x);
    while (carriage.goesOn()) {
        carriage.addRows();
        const int first = carriage.solver.rowCount();
        state.stands.clear();
        addGearRows(model, TerrainGround(terrain, &bearing), carriage.bodies, state, carriage.solver);
        carriage.solver.solve(carriage.bodies, rig.gravity());
        finishGear(carriage.solver, state);

        Vec3 force(0);
        double torque = 0;
        for (int k = first; k < carriage.solver.rowCount(); ++k) {
            const Row& row = carriage.solver.row(k);
            if (row.a != kWheel) continue;
            force += row.linearA * carriage.solver.force(k);
            torque += row.angularA.y * carriage.solver.force(k);
        }
        std::vector<Footprint> prints;
        prints.reserve(state.stands.size());
        for (const Stand& stand : state.stands) prints.push_back(stand.loaded(carriage.solver));
        carriage.move(force, torque);
        bearing.step(terrain, prints, kGravity);
    }
    return carriage.samples;
}

}  // namespace berm::lab
