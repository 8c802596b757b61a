#include "physics/earthmoving/bed_rim.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace berm {
namespace {

constexpr double kLeastExcess = 0.001;  // of a column's height, that it sheds, m
constexpr double kSpillSpeed = 0.5;     // at which soil that avalanches crosses the rim, m/s
constexpr int kIdleSteps = 12;          // after these, an outlet stops waiting for enough to make a whole particle

// A load is many bucketfuls, so its particles are large: from this share of the greatest radius up to all of it.
constexpr double kLeastSize = 0.8;

// The room that a particle's soil takes when it is at rest, m^3.
double volumeOf(double radius) {
    return 4 * kPi / 3 * radius * radius * radius / ParticleSizes::kPacking;
}

// An outlet is full with a few particles' worth, or a tenth of a metre of its column if that is more, m^3.
double capacityOf(const BedSoil& soil, const ParticleSizes& sizes) {
    return std::max(2 * volumeOf(sizes.greatestRadius()), 0.1 * soil.spacing().x * soil.spacing().y);
}

}  // namespace

BedRim::BedRim(const BedShape& shape, const BedSoil& soil) {
    const auto add = [&](Cell cell, const Vec2& outward, bool walled) {
        const Vec2 reach = soil.spacing() / 2.0 + (walled ? shape.wallThickness : 0);
        outlets_.push_back({cell, Vec3(soil.centre(cell) + outward * reach, walled ? shape.size.z : 0), outward});
    };
    for (int j = 0; j < soil.rows(); ++j) add({0, j}, {-1, 0}, shape.tailgate);
    for (int j = 0; j < soil.rows(); ++j) add({soil.columns() - 1, j}, {1, 0}, true);
    for (int i = 0; i < soil.columns(); ++i) {
        add({i, 0}, {0, -1}, true);
        add({i, soil.rows() - 1}, {0, 1}, true);
    }
}

void BedRim::shed(BedSoil& soil, const ParticleSizes& sizes, bool upturned) {
    const double capacity = capacityOf(soil, sizes), area = soil.spacing().x * soil.spacing().y;
    for (Outlet& outlet : outlets_) {
        const double top = soil.height(outlet.cell), sill = upturned ? 0 : outlet.sill.z;
        if (top <= sill) continue;
        // The column's middle is half a cell in from the rim.
        const double slope = soil.repose(outlet.cell) + glm::dot(soil.tilt(), outlet.outward);
        const double stands = sill + std::max(slope, 0.0) * glm::length(outlet.outward * soil.spacing()) / 2;
        if (slope > 0 && top < stands + kLeastExcess) continue;
        const double room = std::max(capacity - soil.strata().looseVolume(outlet.waiting), 0.0);
        soil.cut(outlet.cell, std::max(stands, top - room / area), outlet.waiting);
        outlet.idleSteps = 0;
    }
}

void BedRim::slideOut(BedSoil& soil, const ParticleSizes& sizes, double distance) {
    const std::span rear(outlets_.data(), static_cast<std::size_t>(soil.rows()));
    double waiting = 0;
    for (const Outlet& outlet : rear) waiting += soil.strata().looseVolume(outlet.waiting);
    distance *= std::min(2 - waiting / (soil.rows() * capacityOf(soil, sizes)), 1.0);
    if (distance <= 0) return;
    for (Outlet& outlet : rear) {
        if (soil.height(outlet.cell) > 0) outlet.idleSteps = 0;
        soil.takeSliding(outlet.cell, distance, outlet.waiting);
    }
    soil.slide(distance);
}

void BedRim::release(const BedSoil& soil, const Pose& pose, const Body& body, double slidingSpeed, LooseSoil& loose) {
    bool indexed = false;
    for (Outlet& outlet : outlets_) {
        if (outlet.waiting.empty()) continue;
        if (!std::exchange(indexed, true)) index_.build(loose.particles, 2 * loose.sizes.greatestRadius());
        outlet.idleSteps = std::min(outlet.idleSteps + 1, kIdleSteps);
        const double speed = std::max(kSpillSpeed, -slidingSpeed * outlet.outward.x);
        const Vec3 outward = pose.rotation * Vec3(outlet.outward, 0), sill = pose.toParent(outlet.sill);
        pour(outlet, soil, pose, body.velocityAt(sill) + speed * outward, loose);

        // Crumbs that make no particle fall as fluidized mass.
        const std::uint32_t kind = outlet.waiting.commonestKind();
        if (outlet.idleSteps == kIdleSteps &&
            outlet.waiting.of[kind] < loose.sizes.massAt(loose.sizes.leastRadius(), kind))
            loose.fluidize(sill + loose.sizes.diameter() * outward, 0, outlet.waiting);
    }
}

// Tries a place in each layer of a curtain that is as tall as the soil behind it, from the sill up.
void BedRim::pour(Outlet& outlet, const BedSoil& soil, const Pose& pose, const Vec3& velocity, LooseSoil& loose) {
    const ParticleSizes& sizes = loose.sizes;
    const double largest = sizes.greatestRadius();
    const double tall = std::max(soil.height(outlet.cell) - outlet.sill.z, 0.0) + 2 * largest;
    const Vec2 along = Vec2(-outlet.outward.y, outlet.outward.x) * soil.spacing();
    const int across = static_cast<int>(glm::length(along) / largest) + 1;
    const int trials = across * static_cast<int>(std::ceil(tall / largest));

    // Half of the particles that there may be are left for the tools.
    for (int trial = 0; trial < trials && loose.particles.size() < loose.mostParticles / 2; ++trial) {
        const double wanted = largest * std::lerp(kLeastSize, 1.0, scatter(loose.particles.nextId));
        if (outlet.idleSteps < kIdleSteps && soil.strata().looseVolume(outlet.waiting) < volumeOf(wanted)) return;
        const std::uint32_t kind = outlet.waiting.commonestKind();
        if (outlet.waiting.of[kind] < sizes.massAt(sizes.leastRadius(), kind)) return;

        const double radius = std::min(wanted, sizes.radiusAt(outlet.waiting.of[kind], kind));
        const Vec2 shift = radius * outlet.outward + (scatter(++trials_) - 0.5) * along;
        const Vec3 position = pose.toParent(outlet.sill + Vec3(shift, radius + tall * trial / trials));
        if (!roomAt(loose.particles, position, radius)) continue;
        loose.makeParticle(position, velocity, radius, kind, outlet.waiting.of[kind]);
        index_.addLast(loose.particles);
    }
}

bool BedRim::roomAt(const Particles& particles, const Vec3& position, double radius) {
    const auto neighbours = index_.near(particles, position, near_);
    return std::all_of(neighbours.begin(), neighbours.end(), [&](const ParticleIndex::Neighbour& neighbour) {
        return glm::length(neighbour.offset) >= radius + particles.radius[neighbour.particle];
    });
}

void BedRim::addMoments(Moments& moments) const {
    for (const Outlet& outlet : outlets_) {
        if (!outlet.waiting.empty()) moments.add(kilograms(outlet.waiting.total()), outlet.sill);
    }
}

void BedRim::addMass(Earth& earth) const {
    for (const Outlet& outlet : outlets_) {
        for (int kind = 0; kind < kMostSoils; ++kind) earth.of[kind] += outlet.waiting.of[kind];
    }
}

void BedRim::hash(Hasher& hasher) const {
    hasher.add(trials_);
    for (const Outlet& outlet : outlets_) {
        hasher.add(outlet.waiting);
        hasher.add(outlet.idleSteps);
    }
}

}  // namespace berm
