#include "app/lab/continuum/continuum_bin.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/files/memory.hpp"
#include "app/lab/trials.hpp"

namespace berm::lab {
namespace {

sph::Settings placed(sph::Settings settings, const Request& request) {
    settings.backend = request.placement->backend();
    return settings;
}

}  // namespace

void ContinuumBin::check(const Request& request, const std::string& experiment, double particles, std::size_t trials) {
    const Workload load = continuumWorkload(particles).atOnce(trialsAtOnce(trials, request.threads));
    requireMemory(load.hostBytes, fmt::format("lab {}: a bed of {:.0f} particles", experiment, particles),
                  "give a larger --spacing");
    request.placement->choose(load);
}

ContinuumBin::ContinuumBin(const Request& request, sph::Settings settings, double density, sph::Deposit deposit,
                           dem::Enclosure around, Workers& workers)
    : enclosure(std::move(around)),
      density_(density),
      material_{.density = density / sph::kShareOfCube},
      bed_(placed(std::move(settings), request), std::move(deposit), memoryLimit() / sph::kBytesPerParticle),
      placement_(request.placement),
      workers_(workers) {}

void ContinuumBin::makeAll() {
    bed_.makeAll(particles, {&material_, 1}, enclosure);
}

void ContinuumBin::run(double duration, sph::Pliant* pliant) {
    try {
        const dem::GrainEffort effort = bed_.advance(particles, {&material_, 1}, enclosure, pliant, duration, workers_);
        particleSteps_ += static_cast<double>(effort.steps) * static_cast<double>(particles.size());
    } catch (const sph::Unstable& fault) {
        throw std::runtime_error(
            fmt::format("the continuum became unstable at {:.3f} s, near ({:.3f}, {:.3f}, {:.3f}): {}. Soil may be "
                        "trapped between solids; try a finer --spacing",
                        time_, fault.place.x, fault.place.y, fault.place.z, fault.what()));
    }
    time_ += duration;
    mostLive_ = std::max(mostLive_, particles.size());
    placement_->watch(bed_.backend());
}

}  // namespace berm::lab
