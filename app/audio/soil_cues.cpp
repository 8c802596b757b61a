#include <algorithm>
#include <cmath>

#include <bit>
#include "app/audio/work_cues.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm::audio {
namespace {

using Grain = Acoustics::Grain;

constexpr double kFalling = 1;           // m/s, downward
constexpr double kRigForce = 50e3;       // hard digging, for a tool with no machine, N
constexpr double kCarried = 1.6;         // a bucket's soil presses with up to this times its weight as it is swung
constexpr double kFullSlide = 1500;      // soil leaving a tool or a bed at the full level, kg/s
constexpr double kFullLanding = 15e3;    // the power of landing soil at the full level, W
constexpr double kDeadeningDepth = 0.2;  // of soil on a bed's floor, which leaves 1/e of its ring, m

Vec3 toVec3(const std::array<float, 3>& xyz) {
    return {xyz[0], xyz[1], xyz[2]};
}

// Of very many particles, one in this many is heard. It is a power of two.
std::uint32_t strideFor(const Snapshot& snapshot) {
    constexpr std::size_t kMostHeard = 16'384;
    return std::bit_ceil(static_cast<std::uint32_t>(snapshot.particles.size() / kMostHeard + 1));
}

// The mean of the particles near a point, or with none the soil at the surface.
Grain grainNear(const Moment& moment, const Vec3& point, double reach) {
    const Vec3 centre = point - moment.now.particleOrigin;
    Grain mean = moment.site.grains[moment.site.topKind];
    double count = 0;
    for (std::size_t k = 0, stride = strideFor(moment.now); k < moment.now.particles.size(); k += stride) {
        const ParticleImage& particle = moment.now.particles[k];
        const Vec3 line = toVec3(particle.position) - centre;
        if (glm::dot(line, line) > square(reach)) continue;
        const Grain& grain = moment.site.grains[particle.kind];
        mean.grit += (grain.grit - mean.grit) / ++count;
        mean.coarse += (grain.coarse - mean.coarse) / count;
    }
    return mean;
}

// Dry grains hiss, and stones rattle lower down. A soil that sticks together is dull, and breaks in lumps.
WashCue soilWash(const Path& path, double level, const Grain& grain, double dullPitch, double ring) {
    return {.path = scaled(path, level * (0.7 + 0.3 * grain.coarse)),
            .pitch = dullPitch * std::exp2(grain.grit * (2.6 - grain.coarse)),
            .coarse = std::max(grain.coarse, 0.6 * (1 - grain.grit)),
            .ring = ring * (0.5 + 0.5 * grain.coarse)};
}

void hearSlide(const Moment& moment, const Vec3& lip, std::optional<std::size_t> owner, double lost, Cues& cues) {
    const double rate = lost / moment.elapsed;
    if (rate < 0.02 * kFullSlide) return;
    const double level = 0.1 * std::sqrt(std::min(rate / kFullSlide, 1.5));
    addWash(cues.wash(Wash::slide),
            soilWash(moment.vantage.pathFrom(lip, owner), level, grainNear(moment, lip, 2), 600, 0.4));
}

// The bed that a point is in or just over.
std::optional<std::size_t> bedUnder(const Moment& moment, const Vec3& point) {
    const std::vector<BedReading>& beds = moment.now.readings.beds;
    for (std::size_t k = 0; k < beds.size(); ++k) {
        const Vec3 size = moment.site.model->bed(k).size, at = beds[k].pose.toLocal(point);
        if (at.x > 0 && at.x < size.x && std::abs(at.y) < size.y / 2 && at.z > -0.1 && at.z < 2 * size.z) return k;
    }
    return std::nullopt;
}

// The sound's power goes with the kinetic energy that is lost. Soil already in a bed deadens its floor.
void hearLanding(const Moment& moment, const ParticleImage& particle, const Vec3& point, double speedAfter,
                 Cues& cues) {
    const Grain& grain = moment.site.grains[particle.kind];
    const double mass = grain.density * 4 / 3 * kPi * std::pow(particle.radius, 3);
    const double power = mass * (square(particle.velocity[2]) - square(speedAfter)) / (2 * moment.elapsed);
    const double level = std::sqrt(power / kFullLanding);
    double bare = 0;
    if (const auto bed = bedUnder(moment, point)) {
        const Vec3 size = moment.site.model->bed(*bed).size;
        const double depth = moment.now.readings.beds[*bed].load / (grain.density * size.x * size.y);
        bare = std::exp(-depth / kDeadeningDepth);
        const Path path = moment.vantage.pathFrom(point, ownerOfBed(*moment.site.model, *bed));
        addWash(cues.wash(Wash::drum), soilWash(path, 0.4 * level * std::sqrt(bare), grain, 250, 1));
    }
    addWash(cues.wash(Wash::patter),
            soilWash(moment.vantage.pathFrom(point), 0.2 * level * std::sqrt(1 - bare), grain, 170, 0));
}

}  // namespace

std::optional<std::size_t> ownerOfTool(const Model& model, std::size_t tool) {
    for (std::size_t k = model.machines.size(); k-- > 0;) {
        if (const auto first = model.toolOf(k); first && *first <= tool) return k;
    }
    return std::nullopt;
}

std::optional<std::size_t> ownerOfBed(const Model& model, std::size_t bed) {
    for (std::size_t k = 0; k < model.machines.size(); ++k) {
        if (model.bedOf(k) == bed) return k;
    }
    return std::nullopt;
}

double hearTools(const Moment& moment, Cues& cues) {
    const Model& model = *moment.site.model;
    const Readings& now = moment.now.readings;
    double felt = 0;
    for (std::size_t k = 0; k < now.tools.size(); ++k) {
        const ToolReading& tool = now.tools[k];
        const std::optional<std::size_t> owner = ownerOfTool(model, k);
        const bool bucket = model.tool(k).sides;
        const double hard = owner ? 0.5 * kGravity * model.machines[*owner].model->mass() : kRigForce;
        const double force = glm::length(tool.force) - (bucket ? kCarried * kGravity * tool.load : 0);
        const double effort = std::clamp(force / hard, 0.0, 1.0);
        const double pace = std::clamp(glm::length(tool.velocity) - 0.02, 0.0, 1.5);  // m/s
        if (effort * pace > 0) {
            // The sound's power goes with that of the cut.
            addWash(cues.wash(Wash::scrape),
                    soilWash(moment.vantage.pathFrom(tool.pose.position, owner), 0.28 * std::sqrt(effort * pace),
                             grainNear(moment, tool.pose.position, 1), 420, 0.5));
        }
        if (owner == moment.seat) felt = std::max(felt, effort * std::min(10 * pace, 1.0));
        if (bucket) hearSlide(moment, tool.pose.position, owner, moment.before.tools[k].load - tool.load, cues);
    }
    for (std::size_t k = 0; k < now.beds.size(); ++k) {
        hearSlide(moment, now.beds[k].pose.position, ownerOfBed(model, k),
                  moment.before.beds[k].load - now.beds[k].load, cues);
    }
    return felt;
}

void hearLandings(const Moment& moment, const Past& past, Cues& cues) {
    if (past.falling.empty()) return;
    std::vector<double> speeds(past.falling.size());  // downward, now; 0 for one that has merged with the ground
    std::uint32_t bitsOfIds = 0;
    for (const ParticleImage& particle : past.falling) bitsOfIds |= particle.id;
    for (const ParticleImage& particle : moment.now.particles) {
        if ((particle.id & ~bitsOfIds) != 0) continue;  // which spares the search for all outside the sample
        const auto found = std::lower_bound(past.falling.begin(), past.falling.end(), particle.id,
                                            [](const ParticleImage& a, std::uint32_t id) { return a.id < id; });
        if (found != past.falling.end() && found->id == particle.id) {
            speeds[found - past.falling.begin()] = std::max(0.0F, -particle.velocity[2]);
        }
    }
    for (std::size_t k = 0; k < speeds.size(); ++k) {
        const ParticleImage& particle = past.falling[k];
        if (-particle.velocity[2] - speeds[k] < kFalling / 2) continue;
        hearLanding(moment, particle, past.particleOrigin + toVec3(particle.position), speeds[k], cues);
    }
}

void keepFalling(const Snapshot& snapshot, Past& past) {
    past.particleOrigin = snapshot.particleOrigin;
    past.falling.clear();
    const std::uint32_t stride = strideFor(snapshot);
    const float growth = std::cbrt(static_cast<float>(stride));  // so that the sample weighs as much as all
    for (const ParticleImage& particle : snapshot.particles) {
        if ((particle.id & (stride - 1)) == 0 && particle.velocity[2] < -kFalling)
            past.falling.emplace_back(particle).radius *= growth;
    }
    std::sort(past.falling.begin(), past.falling.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
}

}  // namespace berm::audio
