#include "physics/machine/tyres.hpp"

#include <algorithm>
#include <cmath>

#include "physics/machine/traction.hpp"
#include "physics/machine/tyre_envelope.hpp"

namespace berm {
namespace {

constexpr double kMostGrip = 0.8;       // of lugs on firm earth, and of rubber on rock
constexpr double kCarcassShear = 0.01;  // what the tyre's own give adds to the soil's K, m
constexpr double kHardRolling = 0.02;   // resistance over load, on hard ground
constexpr double kSoftRolling = 0.6;    // and what each metre of the ground's give adds to it
constexpr double kBottoming = 0.6;      // of the sidewall's height: at this deflection the tyre is twice as stiff
constexpr double kLeastLength = 0.1;    // of the flat, m
constexpr double kTreadLean = 0.85, kWallLean = 0.45;  // sines: the tread bears up to the one, the wall from the other
constexpr int kWallPoints = 4;
constexpr int kKeysPerTyre = kTreadRows + kContactRows * (kWallPoints + 1);

class TyreOnGround {
public:
    TyreOnGround(const MachineView& machine, const Tyre& tyre, const Ground& ground, BodySolver& solver)
        : machine_(machine), tyre_(tyre), ground_(ground), solver_(solver), wheel_(machine.id(tyre.wheel)) {
        const Pose frame = machine.frame(tyre.wheel);
        centre_ = frame.position;
        axle_ = frame.rotation * Vec3(0, 1, 0);
    }

    void addTread(std::uint64_t key, Tread& tread, std::vector<Stand>& stands) {
        if (std::abs(axle_.z) > kTreadLean) return;
        const Envelope envelope = envelop(tyre_, centre_, axle_, ground_);
        const Vec3& normal = envelope.ground.normal;
        if (envelope.depth <= 0 || std::abs(glm::dot(normal, axle_)) > 0.99) return;

        // A rigid punch on an elastic half-space has a stiffness of about E sqrt(A) (Boussinesq 1885).
        const double reach = envelope.ground.modulus * std::sqrt(flatLength(envelope.depth) * tyre_.width);
        const double soil = reach > 0 ? 1 / reach : 0, soft = 1 / tyreStiffness(tyre_);
        const double squash = envelope.depth * soft / (soft + soil) / (kBottoming * (tyre_.radius - tyre_.rimRadius));
        const double compliance = soil + soft / (1 + square(square(std::min(squash, 1.5))));
        const double depth =
            std::min(envelope.depth, compliance * machine_.model.mass() * kGravity + tyre_.radius / 10);

        const Vec3 ahead = glm::normalize(glm::cross(axle_, normal)), down = glm::cross(axle_, ahead);
        const Vec3 point = centre_ + envelope.offset * axle_ + (tyre_.radius - depth) * down;
        Row bearing = rowAt(point, normal);
        bearing.key = key;
        bearing.kind = Row::Kind::contact;
        bearing.violation = -depth;
        bearing.compliance = compliance;
        bearing.lower = 0;
        const int support = solver_.add(bearing);

        // The belt does not stretch, so the tyre rolls on its whole radius however flat it is.
        const double length = flatLength(depth), load = depth / compliance;
        const Shear shear{
            .along = rowAt(point + depth * down, ahead),
            .across = rowAt(point, glm::cross(normal, ahead)),
            .grip =
                std::min(envelope.ground.friction + envelope.ground.cohesion * length * tyre_.width / load, kMostGrip),
            .leastLoad = load,
            .length = length,
            .modulus = shearModulus(envelope.ground) + kCarcassShear,
            .treadSpeed = tyre_.radius * rowSpeed(rowAboutHinge(machine_.hinge(tyre_.wheel), bodies()), bodies())};
        addShear(shear, support, bodies(), tread, solver_);
        addDrag(rowAbout(wheel_, kNoBody, axle_), support, (kHardRolling + kSoftRolling * load * soil) * tyre_.radius,
                0, solver_);
        addDrag(rowAt(centre_, ahead), support, ground_.rollingResistance(key), 1, solver_);
        const Footprint print = printOf(key, point - envelope.offset * axle_, normal, shear);
        stands.push_back({print, support, solver_.rowCount()});
    }

    // A tyre that leans far over bears on its lower wall.
    void addWall(std::uint64_t key) {
        if (std::abs(axle_.z) < kWallLean) return;
        const Vec3 normal = ground_.at(Vec2(centre_)).normal;
        const double lean = glm::dot(normal, axle_);
        if (std::abs(lean) < kWallLean) return;
        const Vec3 side = std::abs(lean) < 0.99 ? glm::normalize(glm::cross(axle_, normal)) : squareTo(axle_);
        const Vec3 wall = centre_ - std::copysign(tyre_.width / 2, lean) * axle_, down = glm::cross(axle_, side);
        const Foot foot{wheel_, square(tyre_.width), machine_.model.mass() * kGravity};
        const double shoulder = tyre_.radius - tyre_.width / 4;
        for (const Vec3& out : {down, side, -side, -down}) {
            addGroundContact(foot, touchGround(ground_, wall + shoulder * out), bodies(), key, solver_);
            key += kContactRows;
        }
    }

    void keepWithinRim(std::uint64_t key) {
        const Vec2 extent = ground_.extent();
        Vec3 point = centre_;
        for (int axis = 0; axis < 2; ++axis) {
            const double reach = tyre_.radius * std::sqrt(std::max(0.0, 1 - square(axle_[axis]))) +
                                 tyre_.width / 2 * std::abs(axle_[axis]);
            point[axis] += 2 * centre_[axis] < extent[axis] ? -reach : reach;
        }
        addRimContact(machine_.id(machine_.model.bodies[tyre_.wheel].parent), point, extent, bodies(), key, solver_);
    }

private:
    std::span<const Body> bodies() const { return machine_.bodies; }
    Row rowAt(const Vec3& point, const Vec3& way) const { return rowAlong(bodies(), wheel_, kNoBody, point, way); }

    // The chord of the tyre at that depth, less the fifth by which a real tread lifts clear at its ends.
    double flatLength(double depth) const {
        const double sag = std::min(depth, tyre_.radius);
        return std::max(kLeastLength, 0.8 * 2 * std::sqrt(sag * (2 * tyre_.radius - sag)));
    }

    // Against a steep face it presses nothing in.
    Footprint printOf(std::uint64_t key, const Vec3& point, const Vec3& normal, const Shear& shear) const {
        Footprint print{.centre = Vec2(point), .halfSize = Vec2(shear.length, tyre_.width) / 2.0};
        if (normal.z < 0.6) return print;
        print.along = glm::normalize(Vec2(shear.along.linearA));
        const Vec3 slip = rowSpeed(shear.along, bodies()) * shear.along.linearA +
                          rowSpeed(shear.across, bodies()) * shear.across.linearA;
        print.sole = {.key = key,
                      .centre = point,
                      .gradient = gradientOf(normal),
                      .along = print.along,
                      .halfSize = print.halfSize,
                      .endRadius = tyre_.radius,
                      .height = tyre_.radius,
                      .velocity = Vec2(bodies()[wheel_].velocityAt(centre_)),
                      .slip = Vec2(slip),
                      .kind = Sole::Kind::tyre};
        return print;
    }

    const MachineView& machine_;
    const Tyre& tyre_;
    const Ground& ground_;
    BodySolver& solver_;
    BodyId wheel_;
    Vec3 centre_{0}, axle_{0};
};

}  // namespace

// Rhyne (2005), Development of a vertical stiffness relationship for belted radial tires, in SI units.
double tyreStiffness(const Tyre& tyre) {
    return 2.74 * tyre.inflation * std::sqrt(tyre.width * 2 * tyre.radius) + 33.8e3;
}

void addTyreRows(const MachineView& machine, const Ground& ground, std::span<Tread> treads, BodySolver& solver,
                 std::vector<Stand>& stands) {
    int number = 0;
    for (const Tyre& tyre : machine.model.tyres) {
        const std::uint64_t key = machine.key(MachineView::Rows::tyres, kKeysPerTyre * number);
        TyreOnGround onGround(machine, tyre, ground, solver);
        onGround.addTread(key, treads[number++], stands);
        onGround.keepWithinRim(key + kTreadRows);
        onGround.addWall(key + kTreadRows + kContactRows);
    }
}

}  // namespace berm
