#include "app/lab/continuum/continuum_drop.hpp"

#include <algorithm>
#include <cmath>

#include "app/lab/continuum/continuum_bin.hpp"

namespace berm::lab {
namespace {

constexpr double kRound = 0.0025;  // s
constexpr int kMostRounds = 80;

// The bed rings on, and lets a body creep. So it has stopped once it has slowed to either of these.
constexpr double kShareOfFastest = 0.03;
constexpr double kCreep = 0.025;  // m/s

}  // namespace

Vec3 DropBin::counts() const {
    const Vec3 unit(2, 2, 1);
    return unit * glm::round(size / (unit * settings.spacing));
}

double DropBin::particles() const {
    const Vec3 each = counts();
    return each.x * each.y * each.z;
}

double DropBin::work() const {
    return particles() / settings.spacing;
}

// The surface is at z = 0. The body starts on it, as fast as its fall would have made it.
Penetration dropInto(const DropBin& bin, const FallingBody& body, const Request& request, Workers& workers,
                     Progress& progress) {
    const Vec3 size = bin.counts() * bin.settings.spacing, low(-size.x / 2, -size.y / 2, -size.z);
    dem::Enclosure around{
        .movers = {{.velocity = {0, 0, -std::sqrt(2 * kGravity * body.height)}, .acceleration = {0, 0, -kGravity}}},
        .barriers = dem::bin(low, low + size)};
    around.barriers.push_back({.kind = dem::Barrier::Kind::solid,
                               .mover = 0,
                               .solid = std::make_shared<Solid>(std::vector{body.shape}),
                               .friction = 1});
    around.release(0, 2, body.mass);
    ContinuumBin soil(request, bin.settings, bin.density, sph::levelDeposit(low, size, bin.settings.spacing),
                      std::move(around), workers);

    Penetration path{{{0, 0}}};
    double longestStride = 0;
    for (int round = 1; round <= kMostRounds; ++round) {
        progress.advance(bin.work() / kMostRounds);
        if (path.stopped) continue;
        soil.run(kRound);
        const double depth = -soil.enclosure.movers[0].pose.position.z, stride = depth - path.depth();
        path.depths.push_back({soil.time(), depth});
        longestStride = std::max(longestStride, stride);
        path.stopped = stride < longestStride && stride < std::max(kShareOfFastest * longestStride, kCreep * kRound);
    }
    return path;
}

}  // namespace berm::lab
