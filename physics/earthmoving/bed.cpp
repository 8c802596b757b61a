#include "physics/earthmoving/bed.hpp"

#include <algorithm>
#include <cmath>

#include "physics/multibody/joints.hpp"

namespace berm {
namespace {

constexpr double kLeastLoad = 0.01;  // that is given a body, kg

// A particle comes to rest when it is this slow and this near. Both are wider than the terrain's, which would otherwise
// take soil out of a bed that stands on the ground.
constexpr double kRestingSpeed = 0.45;  // m/s
constexpr double kRestingGap = 0.3;     // radii
constexpr double kStillBed = 0.1;       // m/s

// A falling particle joins the load this many radii above the soil, while it still has the momentum that it brings.
constexpr double kLandingGap = 6;

// The soil feels the bed's acceleration through a lag of 0.25 s, and no more than 1 g of it, so that it takes little
// notice of vibration or of a jolt that lasts one step.
constexpr double kAccelerationEasing = kStep / 0.25;

// A heap that was poured at its angle of repose stands about 4 degrees more before it avalanches. As a gradient.
constexpr double kTiltStood = 0.07;
constexpr double kSteepestTilt = 5;
constexpr double kWeightless = 1;  // m/s^2. In free fall, what little gravity is left has no direction to speak of

constexpr double kSlowestSlide = 1e-4, kFastestSlide = 1.5;  // m/s

Vec3 noLongerThan(double most, const Vec3& vector) {
    const double length = glm::length(vector);
    return length > most ? vector * (most / length) : vector;
}

}  // namespace

Bed::Bed(int number, const BedShape& shape, BodyId body, const Pose& inBody, const Strata& strata,
         std::vector<Body>& bodies)
    : number_(number),
      shape_(shape),
      body_(body),
      loadBody_(static_cast<BodyId>(bodies.size())),
      inBody_(inBody),
      soil_(shape, strata),
      rim_(shape, soil_),
      pose_(bodies[body].pose * inBody) {
    bodies.emplace_back();
}

void Bed::exchangeMass(std::span<const Body> bodies, const Vec3& gravity, LooseSoil& loose) {
    const Body& body = bodies[body_];
    pose_ = body.pose * inBody_;
    const Quat toBed = glm::conjugate(pose_.rotation);
    load_ = {};
    landing_ = {.reference = bodies[loadBody_].mass > 0 ? bodies[loadBody_].velocity : velocity_};
    if (body.mass > 0)
        landing_.drift =
            toBed * (landing_.reference - body.velocity) * body.mass / (body.mass + bodies[loadBody_].mass);
    catchParticles(body, loose);
    catchParcels(toBed * gravity, loose);
    tip(toBed * (gravity - acceleration_), loose.sizes);
    rim_.shed(soil_, loose.sizes, (toBed * gravity).z > 0);
    rim_.release(soil_, pose_, body, slidingSpeed_, loose);
    soil_.takeStock();

    rim_.addMoments(load_);
    load_.add(soil_.moments());
}

// Particles that come to rest merge with the resting soil. Those that have landed, and still move, go into load_.
void Bed::catchParticles(const Body& body, LooseSoil& loose) {
    Particles& particles = loose.particles;
    std::swap(lying_, wereLying_);
    lying_.clear();
    for (std::size_t k = 0; k < particles.size(); ++k) {
        if (particles.tag[k] != 0 || particles.mass[k] == 0) continue;
        const Vec3 position = particles.position(k), local = pose_.toLocal(position);
        if (!holds(local)) continue;
        const Vec3 slip = glm::conjugate(pose_.rotation) * (particles.velocity(k) - body.velocityAt(position));
        const double radius = particles.radius[k], kg = kilograms(particles.mass[k]);
        const bool onWall = !holds(Vec3(local.x, local.y, shape_.size.z));
        const double gap = local.z - radius - std::max(soil_.surface(Vec2(local)).height, onWall ? shape_.size.z : 0);
        // A frictionless soil never slows down.
        const bool slow = glm::length(slip) < kRestingSpeed ||
                          soil_.strata().loose(static_cast<int>(particles.kind[k])).friction < 0.05;

        if (!std::binary_search(wereLying_.begin(), wereLying_.end(), particles.id[k])) {
            const bool lands = gap + std::min(slip.z, 0.0) * kStep < kLandingGap * radius;
            if (!lands && !(slow && local.z < shape_.size.z)) continue;
            const Vec3 momentum = glm::conjugate(pose_.rotation) * (particles.velocity(k) - landing_.reference) * kg;
            landing_.mass += kg;
            landing_.momentum += momentum;
            landing_.moment += glm::cross(local, momentum + kg * landing_.drift);
        }
        if (gap < -radius || (gap < kRestingGap * radius && (slow || (moving_ && !onWall)))) {
            soil_.lay(Vec2(local), 3 * radius, particles.kind[k], particles.mass[k]);
        } else {
            lying_.push_back(particles.id[k]);
            load_.add(kg, local);
        }
    }
    std::sort(lying_.begin(), lying_.end());
}

// Fluidized mass that no tool holds falls at once, so the bed takes what would fall into it.
void Bed::catchParcels(const Vec3& down, LooseSoil& loose) {
    for (Parcel& parcel : loose.parcels) {
        if (parcel.tag != 0 || parcel.mass == 0) continue;
        Vec3 local = pose_.toLocal(parcel.position);
        if (local.z > shape_.size.z && down.z < 0 && !holds(local)) {
            local = Vec3(Vec2(local) - Vec2(down) * (local.z - shape_.size.z) / down.z, shape_.size.z);
        }
        if (holds(local)) soil_.lay(Vec2(local), 1.5 * loose.sizes.diameter(), parcel.kind, parcel.mass);
    }
}

// `gravity` is as the load feels it, in the bed's axes.
void Bed::tip(const Vec3& gravity, const ParticleSizes& sizes) {
    if (soil_.moments().mass == 0) {
        slidingSpeed_ = 0;
        return;
    }
    const double friction = std::tan(shape_.frictionAngle);
    const double pressing = std::max(-gravity.z, 0.0);
    Vec2 tilt = -Vec2(gravity) / std::max({pressing, glm::length(Vec2(gravity)) / kSteepestTilt, kWeightless});
    if (!shape_.tailgate) {
        // A block on a slope: du/dt = g sin(theta) - mu g cos(theta), with a side wall's friction if it leans on one.
        const double gain = -gravity.x - friction * (pressing + std::abs(gravity.y));
        slidingSpeed_ = std::clamp(slidingSpeed_ + gain * kStep, 0.0, kFastestSlide);
        if (slidingSpeed_ > kSlowestSlide) rim_.slideOut(soil_, sizes, slidingSpeed_ * kStep);
        // The floor cannot shear the load by more than its friction, however steep it is.
        tilt.x = std::min(tilt.x, friction);
    }
    const double steepness = glm::length(tilt);
    soil_.setTilt(steepness > kTiltStood ? tilt * (1 - kTiltStood / steepness) : Vec2(0));
}

// Gives the load's body the mass, place and inertia of its soil. It keeps its momentum, and gains that of what lands.
void Bed::embodyLoad(Body& load) const {
    const Vec3 centre = load_.centre();
    const Mat3 inertia = load_.inertia(soil_.spacing().x * soil_.spacing().y / 6);  // a cell's own

    // Angular momentum about the centre, in the bed's axes. Soil that has moved in the bed brings its own with it.
    const Quat toBed = glm::conjugate(pose_.rotation);
    const double kept = load.mass > 0 ? std::clamp((load_.mass - landing_.mass) / load.mass, 0.0, 1.0) : 0;
    const Vec3 shift = pose_.toLocal(load.pose.position) - centre;
    const Vec3 moment = kept * (load.inertia * (toBed * load.spin) + load.mass * glm::cross(shift, landing_.drift)) +
                        landing_.moment - glm::cross(centre, landing_.momentum + landing_.mass * landing_.drift);
    load = {.pose = {pose_.toParent(centre), pose_.rotation},
            .velocity = landing_.reference + pose_.rotation * landing_.momentum / load_.mass,
            .spin = pose_.rotation * (glm::inverse(inertia) * moment),
            .mass = load_.mass,
            .inertia = inertia};
}

void Bed::addRows(std::span<Body> bodies, BodySolver& solver) {
    Body& load = bodies[loadBody_];
    if (load_.mass < kLeastLoad) {
        load = {};
        firstRow_ = -1;
        return;
    }
    embodyLoad(load);
    firstRow_ = solver.rowCount();
    addWeld(body_, loadBody_, bodies, rowKey(RowOwner::bed, number_, 0), solver);
}

void Bed::readForces(std::span<const Body> bodies, const BodySolver& solver) {
    for (int k = 0; k < 3; ++k) force_[k] = firstRow_ < 0 ? 0 : solver.force(firstRow_ + k);

    const Body& body = bodies[body_];
    const Vec3 velocity = body.velocityAt(pose_.toParent({shape_.size.x / 2, 0, 0}));
    acceleration_ += kAccelerationEasing * (noLongerThan(kGravity, (velocity - velocity_) / kStep) - acceleration_);
    velocity_ = velocity;
    moving_ = glm::length(velocity) + glm::length(body.spin) * glm::length(shape_.size) / 2 > kStillBed;
}

void Bed::appendPlates(std::span<const Body> bodies, std::vector<Plate>& plates) const {
    const Body& body = bodies[body_];
    const double thickness = shape_.wallThickness;
    const auto add = [&](const Vec3& middle, const Vec3& u, const Vec3& v, const Vec2& size) {
        const Pose pose = pose_ * Pose{middle, glm::quat_cast(Mat3(u, v, glm::cross(u, v)))};
        plates.push_back(boxPlate(pose, Vec3(size, thickness) / 2.0, body.velocityAt(pose.position), body.spin,
                                  std::tan(shape_.frictionAngle)));
    };

    // The plates overlap where they meet, which leaves no seams.
    const Vec3 low(shape_.tailgate ? -thickness : 0, -shape_.size.y / 2 - thickness, -thickness);
    const Vec3 high(shape_.size.x + thickness, -low.y, shape_.size.z);
    const Vec3 middle = (low + high) / 2.0, size = high - low;
    const Mat3 axes(1);
    add({middle.x, 0, -thickness / 2}, axes[0], axes[1], {size.x, size.y});
    for (const double y : {low.y + thickness / 2, high.y - thickness / 2})
        add({middle.x, y, middle.z}, axes[0], axes[2], {size.x, size.z});
    add({high.x - thickness / 2, 0, middle.z}, axes[1], axes[2], {size.y, size.z});
    if (shape_.tailgate) add({-thickness / 2, 0, middle.z}, axes[1], axes[2], {size.y, size.z});
}

// A Floor is fixed, and its friction would drag particles off a moving bed. There they merge as they land instead.
BedFloor Bed::floor() const {
    return {!moving_ && soil_.moments().mass != 0, pose_, shape_, soil_.grid()};
}

void Bed::touch(const Particles& particles, std::size_t first, std::span<FloorContact> contacts) const {
    const BedFloor own = floor();
    for (std::size_t k = 0; k < contacts.size() && own.felt; ++k) {
        if (feelsFloors(particles.tag[first + k]))
            own.touch(ground(), particles.position(first + k), particles.radius[first + k], contacts[k]);
    }
}

void Bed::addMass(Earth& earth) const {
    Earth resting = soil_.mass();
    transfer(resting, earth);
    rim_.addMass(earth);
}

void Bed::hash(Hasher& hasher) const {
    soil_.hash(hasher);
    rim_.hash(hasher);
    hasher.add(std::array{velocity_, acceleration_});
    hasher.add(moving_);
    hasher.add(slidingSpeed_);
    hasher.add(lying_);
}

}  // namespace berm
