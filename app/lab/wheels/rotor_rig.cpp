#include "app/lab/wheels/rotor_rig.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/bench/stopwatch.hpp"
#include "app/lab/continuum/continuum_bin.hpp"
#include "app/lab/grains/apparatus.hpp"
#include "app/lab/trials.hpp"

namespace berm::lab {
namespace {

// As in the scripts of the continuum's paper. It is about a hundred times a rotor's pressure.
constexpr double kMostModulus = 1e6;  // Pa

// The least that allows the longest step. It also stills the bed's ringing, in which a rotor would creep down.
constexpr double kViscosity = 0.125;

constexpr double kEndRoom = 1.6;  // between the axle and an end of the bin, in radii
constexpr double kRollingResistance = 0.3;
constexpr double kSettling = 0.2;  // of the grains, s

Vec3 gravityOn(const Rotor& rotor) {
    return -kGravity * Vec3(std::sin(rotor.slope), 0, std::cos(rotor.slope));
}

RotorSample meanOf(std::span<const RotorSample> samples) {
    RotorSample mean;
    for (const auto field :
         {&RotorSample::time, &RotorSample::speed, &RotorSample::sinkage, &RotorSample::pull, &RotorSample::support,
          &RotorSample::torque, &RotorSample::load, &RotorSample::loadMoment}) {
        for (const RotorSample& sample : samples) mean.*field += sample.*field;
        mean.*field /= static_cast<double>(samples.size());
    }
    return mean;
}

// What a rotor needs of either engine.
struct Ground {
    dem::Enclosure& enclosure;
    const dem::Grains& particles;
    Vec3 size;  // up to the surface
    std::function<void()> step;
    std::function<double(const dem::Grain&)> massOf;
};

void setDown(const Rotor& rotor, const Ground& ground) {
    const Vec3 gravity = gravityOn(rotor);
    dem::Enclosure& enclosure = ground.enclosure;
    enclosure.movers = {{.pose = {{kEndRoom * rotor.radius, ground.size.y / 2, ground.size.z + rotor.radius}},
                         .velocity = {rotor.speed.value_or(0), 0, 0},
                         .spin = {0, rotor.spin, 0},
                         .acceleration = {rotor.speed ? 0 : gravity.x, 0, gravity.z - rotor.downLoad / rotor.mass}}};
    enclosure.barriers.push_back({.kind = dem::Barrier::Kind::solid,
                                  .mover = 0,
                                  .solid = rotor.solid,
                                  .friction = rotor.friction,
                                  .rollingResistance = kRollingResistance});
    enclosure.release(0, 2, rotor.mass);
    if (!rotor.speed) enclosure.release(0, 0, rotor.mass);
}

void weighLoad(const Rotor& rotor, const Ground& ground, RotorSample& sample) {
    if (!rotor.holds) return;
    const Pose& pose = ground.enclosure.movers[0].pose;
    for (const dem::Grain& particle : ground.particles) {
        if (!rotor.holds(pose.toLocal(particle.position))) continue;
        const double mass = ground.massOf(particle);
        sample.load += mass;
        sample.loadMoment -= glm::cross(particle.position - pose.position, mass * ground.enclosure.gravity).y;
    }
}

RotorRun turn(const Rotor& rotor, const Ground& ground) {
    setDown(rotor, ground);
    RotorRun run;
    Stopwatch watch;
    for (int step = 1; step <= std::lround(rotor.duration / kStep) && run.cutShort.empty(); ++step) {
        const Vec3 from = ground.enclosure.movers[0].pose.position;
        watch.time(ground.step);
        run.seconds += watch.last().cpu / 1000;
        run.particles = std::max(run.particles, ground.particles.size());

        dem::Mover& mover = ground.enclosure.movers[0];
        const Vec3 at = mover.pose.position;
        RotorSample sample{.time = step * kStep,
                           .speed = (at.x - from.x) / kStep,
                           .sinkage = ground.size.z + rotor.radius - at.z,
                           .pull = mover.impulse.x / kStep,
                           .support = mover.impulse.z / kStep,
                           .torque = -mover.angularImpulse.y / kStep};
        weighLoad(rotor, ground, sample);
        run.samples.push_back(sample);
        mover.impulse = mover.angularImpulse = Vec3(0);
        if (at.z < rotor.radius) run.cutShort = "dug down to the floor";
        if (at.x < rotor.radius) run.cutShort = "slid back to the end of the bin";
        if (at.x > ground.size.x - rotor.radius) run.cutShort = "reached the end of the bin";
    }
    return run;
}

RotorRun turnOnGrains(const Rotor& rotor, const dem::PackOrder& order, const Request& request, Workers& workers,
                      Progress& progress) {
    Apparatus bed(request, order, {.gravity = gravityOn(rotor), .barriers = dem::bin(order.low, order.high)},
                  rotor.spin * rotor.radius, workers);
    bed.runUntilStill(kSettling, progress);
    const Vec3 size(Vec2(order.high), lineThrough(bed.tops(order.high)).mean());
    return turn(rotor, {bed.enclosure, bed.grains, size, [&] { bed.run(kStep, progress); },
                        [&](const dem::Grain& grain) { return bed.massOf(grain); }});
}

}  // namespace

double Rotor::room() const {
    return 2 * kEndRoom * radius + speed.value_or(spin * radius) * duration;
}

RotorSample RotorRun::meanFrom(double time) const {
    return meanOf({std::ranges::upper_bound(samples, time + kStep / 2, {}, &RotorSample::time), samples.end()});
}

std::vector<RotorSample> RotorRun::meansOver(double time) const {
    const auto steps = static_cast<std::size_t>(std::lround(time / kStep));
    std::vector<RotorSample> means;
    for (std::size_t k = 0; k + steps <= samples.size(); k += steps)
        means.push_back(meanOf(std::span(samples).subspan(k, steps)));
    return means;
}

double liveParticles(const Rotor& rotor, const RotorBin& bin) {
    constexpr double kRadii = 6;
    return bin.cells() * std::min(kRadii * rotor.radius * bin.activeReach / bin.size.x, 1.0);
}

RotorRun turnInContinuum(const Rotor& rotor, const RotorBin& bin, const Request& request, Workers& workers,
                         Progress& progress) {
    const Soil& soil = request.soil;
    sph::Deposit deposit = sph::levelDeposit(Vec3(0), bin.size, bin.resolution);
    const Vec3 size(deposit.farCorner(), deposit.top(Vec2(0)));
    ContinuumBin bed(request,
                     {.spacing = bin.resolution,
                      .artificialViscosity = kViscosity,
                      .boundary = sph::Boundary::adami,
                      .activeReach = bin.activeReach,
                      .materials = {{.youngsModulus = std::min(soil.youngsModulus, kMostModulus),
                                     .friction = std::sin(soil.frictionAngle),
                                     .cohesion = soil.cohesion * std::cos(soil.frictionAngle)}}},
                     soil.density, std::move(deposit),
                     {.gravity = gravityOn(rotor), .barriers = dem::bin(Vec3(0), size)}, workers);
    const auto step = [&] {
        bed.run(kStep);
        progress.advance(liveParticles(rotor, bin) * kStep);
    };
    return turn(rotor,
                {bed.enclosure, bed.particles, size, step, [&](const dem::Grain&) { return bed.particleMass(); }});
}

std::vector<RotorPair> turnOnBoth(const std::vector<Rotor>& rotors, const RotorBin& bin, double grain,
                                  const std::string& experiment, const Request& request, Progress& progress,
                                  Result& result) {
    const Rotor& first = rotors.front();
    const dem::PackOrder order{.high = {std::min(bin.size.x, first.room()), bin.size.y, bin.size.z}, .diameter = grain};
    const auto count = static_cast<double>(rotors.size());
    ContinuumBin::check(request, experiment, liveParticles(first, bin), rotors.size());
    Apparatus::check(request, order, rotors.size());

    std::vector<RotorPair> pairs(rotors.size());
    progress.plan("In the continuum", count * liveParticles(first, bin) * first.duration);
    runTrials(rotors.size(), request.threads, [&](std::size_t k, Workers& workers) {
        pairs[k].continuum = turnInContinuum(rotors[k], bin, request, workers, progress);
    });
    progress.plan("On grains", count * dem::packSize(order).grains * (first.duration + kSettling));
    runTrials(rotors.size(), request.threads, [&](std::size_t k, Workers& workers) {
        pairs[k].grains = turnOnGrains(rotors[k], order, request, workers, progress);
    });

    result.settings.insert(result.settings.end(), {{"particles", "Particles that were live, at most",
                                                    static_cast<double>(pairs.front().continuum.particles)},
                                                   {"spacing", "Their spacing", bin.resolution, "m"}});
    describeGrains(request, grain, pairs.front().grains.particles, result);
    for (std::size_t k = 0; k < pairs.size(); ++k) {
        for (const RotorRun* run : {&pairs[k].continuum, &pairs[k].grains}) {
            if (run->cutShort.empty()) continue;
            result.warnings.push_back(fmt::format("{}, on a slope of {:g}°, it {} after {:.2f} s.",
                                                  run == &pairs[k].grains ? "On grains" : "In the continuum",
                                                  degrees(rotors[k].slope), run->cutShort, run->samples.back().time));
        }
    }
    return pairs;
}

}  // namespace berm::lab
