#include "physics/machine/tracks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "physics/machine/traction.hpp"
#include "physics/multibody/ground_contact.hpp"

namespace berm {
namespace {

constexpr int kPatches = kTreadsPerTrack - 2;
constexpr int kSamplesAlong = 6;                          // in a patch
constexpr std::array<double, 3> kAcross{-0.45, 0, 0.45};  // of the width
constexpr int kSamplesRound = 15;                         // on the lower quarter of each end
constexpr double kBlendDepth = 0.04;                      // m
constexpr double kLeastUpright = 0.5;          // the cosine of the tilt beyond which the bottom run bears nothing
constexpr double kFirm = 50e3, kHard = 150e3;  // cohesion, Pa
constexpr double kLeastShare = 0.25;           // of its even share of the weight, that a patch is expected to bear
constexpr double kTurning = 0.01;              // m/s
constexpr double kRunningResistance = 0.05;    // of the weight: an estimate for rollers, pins and the sprocket's teeth
constexpr double kSteelGrip = 0.45;
constexpr double kBareGrip = 0.66, kGripPerGrouser = 4.5;  // the most that firm earth gives; 1/m

// One contact for several, weighted to the deepest, so that it moves smoothly as a track rolls over a ridge.
Touch blend(std::span<const Touch> touches) {
    double least = kInfinity;
    for (const Touch& touch : touches) least = std::min(least, touch.gap);
    Touch sum{.gap = 0, .ground = {.normal = Vec3(0)}};
    double total = 0;
    for (const Touch& touch : touches) total += square(std::max(0.0, least + kBlendDepth - touch.gap));
    for (const Touch& touch : touches) {
        const double weight = square(std::max(0.0, least + kBlendDepth - touch.gap)) / total;
        sum.point += weight * touch.point;
        sum.gap += weight * touch.gap;
        sum.ground.normal += weight * touch.ground.normal;
        sum.ground.friction += weight * touch.ground.friction;
        sum.ground.cohesion += weight * touch.ground.cohesion;
        sum.ground.modulus += weight * touch.ground.modulus;
    }
    sum.ground.normal = glm::normalize(sum.ground.normal);
    return sum;
}

// Thrust over load: Micklethwaite's (1944) c A + W tan phi with Bekker's (1956) terms for the soil that shears at the
// grousers' ends, and the area taken in proportion to the load. Grousers are too short to use all of a firm soil's
// strength, and on a hard one they stand on their tips and slide as steel.
double gripOn(const Track& track, const GroundSample& soil, double pressure) {
    const double depth = track.grouser / track.width;
    const double strength =
        soil.friction * (1 + 0.64 * depth * std::atan2(1, depth)) + soil.cohesion / pressure * (1 + 2 * depth);
    const double hardness = std::clamp((soil.cohesion - kFirm) / (kHard - kFirm), 0.0, 1.0);
    return std::min(strength, glm::mix(kBareGrip + kGripPerGrouser * track.grouser, kSteelGrip, hardness));
}

// The ground is sampled under points that move with the belt. They stay where they were laid as the frame rolls on, so
// a ridge that is finer than their spacing does not shake it.
double phase(double travel, double spacing) {
    return std::remainder(travel, spacing) + spacing / 2;
}

class TrackOnGround {
public:
    TrackOnGround(const MachineView& machine, const Track& track, const Ground& ground, BodySolver& solver,
                  std::vector<Stand>& stands, std::uint64_t key)
        : machine_(machine), track_(track), ground_(ground), solver_(solver), stands_(stands) {
        const BodyModel& sprocket = machine.model.bodies[track.sprocket];
        const Pose frame = machine.frame(sprocket.parent);
        axle_ = frame.toParent(sprocket.pivot);
        axes_ = glm::mat3_cast(frame.rotation);
        const double weight = machine.model.mass() * kGravity, area = track.length * track.width;
        foot_ = {machine.id(sprocket.parent), area / (kPatches + 2), weight};
        pressure_ = weight / (area * static_cast<double>(machine.model.tracks.size()));
        travel_ = track.radius * machine.state.angles[track.sprocket];
        beltSpeed_ =
            track.radius * rowSpeed(rowAboutHinge(machine.hinge(track.sprocket), machine.bodies), machine.bodies);
        if (axes_[2].z >= kLeastUpright) sole_ = soleOf(key);
    }

    // Flat steel on uneven ground is pushed along its own normal, whatever the slope of the lump that it rests on.
    void addPatch(int patch, std::uint64_t key, Tread& tread) {
        const Vec3& up = axes_[2];
        if (up.z < kLeastUpright) return;
        std::array<Touch, kSamplesAlong * kAcross.size()> touches;
        auto* touch = touches.data();
        const double spacing = track_.length / (kPatches * kSamplesAlong), first = phase(-travel_, spacing);
        for (int k = 0; k < kSamplesAlong; ++k) {
            const double ahead = first + (patch * kSamplesAlong + k) * spacing;
            for (const double across : kAcross) {
                const Vec3 point = axle_ + axes_ * Vec3(ahead, across * track_.width, -track_.radius);
                *touch = {point, 0, ground_.at(Vec2(point))};
                touch->gap = (point.z - touch->ground.height) * up.z;
                touch->ground.normal = up;
                ++touch;
            }
        }
        addContact(blend(touches), track_.length / kPatches, key, tread);
    }

    // `end` is -1 at the sprocket and 1 at the idler.
    void addEnd(double end, std::uint64_t key, Tread& tread) {
        const Vec3 centre = axle_ + axes_[0] * (end > 0 ? track_.length : 0);
        const Vec3 down = -ground_.at(Vec2(centre)).normal * axes_;
        const double nearest = std::atan2(end * down.x, -down.z);
        const double spacing = kPi / 2 / kSamplesRound, first = phase(-end * travel_ / track_.radius, spacing);
        Touch deepest = touchWheel(centre, end * nearest);
        for (int k = 0; k < kSamplesRound; ++k) {
            Touch touch = touchWheel(centre, end * (first + k * spacing));
            touch.gap += 0.002;  // on smooth ground the nearest point is the true one
            if (touch.gap < deepest.gap) deepest = touch;
        }
        deepest.ground.normal = levelled(deepest.ground.normal);
        addContact(deepest, track_.radius, key, tread);
    }

private:
    Sole soleOf(std::uint64_t key) const {
        const double level = glm::length(Vec2(axes_[0]));
        const Vec3 centre = axle_ + axes_ * Vec3(track_.length / 2, 0, -track_.radius);
        const Vec3 velocity = machine_.bodies[foot_.body].velocityAt(centre);
        return {.key = key,
                .centre = centre,
                .gradient = gradientOf(axes_[2]),
                .along = Vec2(axes_[0]) / level,
                .halfSize = Vec2(track_.length * level, track_.width * axes_[2].z / level) / 2.0,
                .endRadius = track_.radius,
                .height = 2 * track_.radius,
                .velocity = Vec2(velocity),
                .slip = Vec2(velocity - beltSpeed_ * axes_[0])};
    }

    // Across the shoe that is this far round from the bottom toward the front. A wheel meets a crest along its own
    // radius, and so rolls up it.
    Touch touchWheel(const Vec3& centre, double angle) const {
        const Vec3 outward = axes_ * Vec3(std::sin(angle), 0, -std::cos(angle));
        const Vec3 middle = centre + track_.radius * outward, half = axes_[1] * (track_.width / 2);
        Touch touch = blend(std::array{touchGround(ground_, middle - half), touchGround(ground_, middle + half)});
        Vec3& normal = touch.ground.normal;
        const double aside = glm::dot(normal, axes_[1]);
        normal = aside * axes_[1] - std::sqrt(std::max(0.0, 1 - square(aside))) * outward;
        return touch;
    }

    // The back wall of the pit that a spinning track digs leans the way that it pulls. That adds nothing to the pull,
    // since the wall is being sheared away: it bears as level ground does.
    Vec3 levelled(const Vec3& normal) const {
        if (std::abs(beltSpeed_) < kTurning) return normal;
        const Vec3 way = std::copysign(1.0, beltSpeed_) * axes_[0];
        const double lean = std::min(glm::dot(normal, way), glm::dot(Vec2(normal), Vec2(way)));
        const double slip = std::clamp(-glm::dot(sole_.slip, Vec2(way)) / std::abs(beltSpeed_), 0.0, 1.0);
        return glm::normalize(normal - slip * std::clamp(lean, 0.0, 0.9) * way);
    }

    void addContact(const Touch& touch, double length, std::uint64_t key, Tread& tread) {
        const int support = addSupport(foot_, touch, machine_.bodies, key, solver_);
        if (support < 0) return;

        // A shoe moves with the frame, less the sprocket's turn against the frame times the radius. A track that lies
        // on its side has no shoe on the ground.
        const Vec3 rolling = glm::cross(axes_[1], touch.ground.normal);
        const double upright = glm::length(rolling);
        const Vec3 ahead = upright > 1e-3 ? rolling / upright : axes_[0];
        const auto rowFor = [&](const Vec3& direction) {
            Row row = rowAlong(machine_.bodies, foot_.body, kNoBody, touch.point, direction);
            row.b = machine_.id(track_.sprocket);
            row.linearB = Vec3(0);
            return row;
        };
        Shear shear{.along = rowFor(ahead),
                    .across = rowFor(glm::cross(touch.ground.normal, ahead)),
                    .grip = gripOn(track_, touch.ground, pressure_),
                    .leastLoad = kLeastShare * pressure_ * foot_.area,
                    .length = track_.length,
                    .modulus = shearModulus(touch.ground),
                    .treadSpeed = upright > 0.5 ? beltSpeed_ : 0};
        shear.along.angularB = upright > 0.5 ? -track_.radius * axes_[1] : Vec3(0);
        shear.along.angularA -= shear.along.angularB;
        addShear(shear, support, machine_.bodies, tread, solver_);
        addDrag(rowFor(ahead), support, ground_.rollingResistance(sole_.key), 0, solver_);

        const Footprint print{Vec2(touch.point), sole_.along, Vec2(length, track_.width) / 2.0, 0, sole_};
        stands_.push_back({print, support, solver_.rowCount()});
    }

    const MachineView& machine_;
    const Track& track_;
    const Ground& ground_;
    BodySolver& solver_;
    std::vector<Stand>& stands_;
    Sole sole_;
    Vec3 axle_{0};
    Mat3 axes_{1};
    Foot foot_;
    double pressure_ = 0;   // under the standing machine, Pa
    double travel_ = 0;     // of the belt, m
    double beltSpeed_ = 0;  // m/s
};

// Friction within the track, which its motor has to overcome whatever the ground.
void addRunningResistance(const MachineView& machine, const Track& track, std::uint64_t key, BodySolver& solver) {
    Row row = rowAboutHinge(machine.hinge(track.sprocket), machine.bodies);
    row.key = key;
    row.kind = Row::Kind::velocity;
    row.upper = kRunningResistance * machine.model.mass() * kGravity * track.radius /
                static_cast<double>(machine.model.tracks.size());
    row.lower = -row.upper;
    row.compliance = kTurning / track.radius / row.upper;  // at rest it leaves the load to the brake
    solver.add(row);
}

}  // namespace

void addTrackRows(const MachineView& machine, const Ground& ground, std::span<Tread> treads, BodySolver& solver,
                  std::vector<Stand>& stands) {
    int contacts = 0;
    const auto nextKey = [&] { return machine.key(MachineView::Rows::tracks, kTreadRows * contacts++); };
    auto tread = treads.begin();
    for (const Track& track : machine.model.tracks) {
        TrackOnGround onGround(machine, track, ground, solver, stands, nextKey());
        for (int patch = 0; patch < kPatches; ++patch) onGround.addPatch(patch, nextKey(), *tread++);
        for (const double end : {-1.0, 1.0}) onGround.addEnd(end, nextKey(), *tread++);
        addRunningResistance(machine, track, nextKey(), solver);
    }
}

}  // namespace berm
