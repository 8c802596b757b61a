#include "physics/earthmoving/wedge.hpp"

#include <algorithm>
#include <cmath>

#include "physics/core/math.hpp"
#include "physics/soil/laws.hpp"

namespace berm {
namespace {

constexpr double kMostAngleSum = radians(145);  // phi + beta + delta
constexpr double kLocking = radians(170);       // theta + phi + beta + delta
constexpr double kLeastChoice = radians(8);     // between the flattest plane and the one that locks
constexpr double kSteepest = radians(85);
constexpr double kEasing = kStep / 0.1;  // the plane turns with a time constant of 0.1 s
constexpr double kNearlyAsWeak = 1.25;

// Of a line from `a` to `b`: the share of it that is above zero, and its mean height above zero.
struct Above {
    double share, mean;
};

Above above(double a, double b) {
    const double high = std::max(a, b), low = std::min(a, b);
    if (high <= 0) return {0, 0};
    if (low >= 0) return {1, (a + b) / 2};
    const double share = high / (high - low);
    return {share, share * high / 2};
}

// Orders the planes, and is never applied as a force. It is the push at which the wedges are in limit equilibrium:
// P = (W sin(theta + phi) + C cos phi) / sin(theta + phi + beta + delta).
double strength(const Wedges& wedges, const Soil& soil, const Push& push, double gravity) {
    const double slide = wedges.angle + soil.frictionAngle;
    const double leverage = std::sin(slide + push.rake + push.friction);
    if (!wedges.emerges || leverage <= 0) return kInfinity;
    const double weight = (wedges.weight + push.surcharge) * gravity;
    return (weight * std::sin(slide) + wedges.cohesion * std::cos(soil.frictionAngle)) / leverage;
}

// The force, N, that shears an outer wedge from the ground beside it, which presses on it with K0 = 1 - sin phi. It is
// slight for a wide blade, and is why a narrow bucket digs harder and with a shorter wedge.
double flankStrength(const Section& section, const Soil& soil, int strip, int beside, double length, double rise) {
    const double friction =
        (1 - std::sin(soil.frictionAngle)) * std::tan(soil.frictionAngle) * soil.density * section.gravity;
    const auto shared = [&](int sample) {
        const Levels &inner = section.at(strip, sample), &outer = section.at(beside, sample);
        return Levels{std::min(inner.surface, outer.surface) - sample * rise,
                      std::min(inner.bank, outer.bank) - sample * rise};
    };
    double sum = 0;
    Levels near = shared(0);
    for (int sample = 1; sample < section.samples && (sample - 1) * section.spacing < length; ++sample) {
        const Levels far = shared(sample);
        const double depth = above(near.surface, far.surface).mean;
        sum += soil.cohesion * above(near.bank, far.bank).mean + friction * square(depth) / 2;
        near = far;
    }
    return sum * section.spacing;
}

}  // namespace

Wedges wedgesAbove(const Section& section, const Soil& soil, double angle) {
    Wedges wedges{.angle = angle};
    const double rise = std::tan(angle) * section.spacing;
    double all = 0, bank = 0, allRun = 0, bankRun = 0;  // in units of the spacing
    for (int strip = 0; strip < section.strips; ++strip) {
        Levels near = section.at(strip, 0);
        int sample = 1;
        for (; sample < section.samples; ++sample) {
            const double start = (sample - 1) * section.spacing;
            if (near.surface <= 0 && start >= section.pileReach) break;
            const Levels& ground = section.at(strip, sample);
            const Levels far{ground.surface - sample * rise, ground.bank - sample * rise};
            const Above soilAbove = above(near.surface, far.surface), bankAbove = above(near.bank, far.bank);
            all += soilAbove.mean;
            bank += bankAbove.mean;
            allRun += soilAbove.share;
            bankRun += bankAbove.share;
            if (soilAbove.share > 0) {
                wedges.length[strip] = start + section.spacing * (far.surface > 0 ? 1 : soilAbove.share);
            }
            near = far;
        }
        if (sample == section.samples && near.surface > 0) wedges.emerges = false;
    }
    const double patch = section.stripWidth * section.spacing;
    wedges.weight = patch * (bank * soil.density + (all - bank) * soil.looseDensity());
    wedges.cohesion = patch / std::cos(angle) * soil.cohesion * (bankRun + (allRun - bankRun) * kLooseCohesionShare);
    const int last = section.strips - 1;
    wedges.cohesion += flankStrength(section, soil, 0, last + 1, wedges.length[0], rise) +
                       flankStrength(section, soil, last, last + 2, wedges.length[last], rise);
    return wedges;
}

Push mobilised(Push push, const Soil& soil, double flattest) {
    const double room = std::min(kMostAngleSum, kLocking - kLeastChoice - flattest) - soil.frictionAngle;
    push.friction = std::clamp(room - push.rake, 0.0, push.friction);
    push.rake = std::min(push.rake, room);
    return push;
}

Wedges weakestWedges(const Section& section, const Soil& soil, const Push& push, double flattest,
                     std::optional<double> previous) {
    const double locking = kLocking - soil.frictionAngle - push.rake - push.friction;
    const double steepest = std::max(std::min(locking, kSteepest), flattest);
    const auto strengthAt = [&](double angle) {
        return strength(wedgesAbove(section, soil, angle), soil, push, section.gravity);
    };

    // Uneven ground has several minima, so scan the whole range before closing in on one.
    constexpr int kScan = 10, kHalvings = 5;
    double interval = (steepest - flattest) / kScan;
    double best = steepest, least = kInfinity;
    const auto consider = [&](double angle) {
        if (angle < flattest || angle > steepest) return;
        if (const double found = strengthAt(angle); found < least) {
            least = found;
            best = angle;
        }
    };
    for (int k = 0; k <= kScan; ++k) consider(std::min(flattest + k * interval, steepest));
    for (int k = 0; k < kHalvings; ++k) {
        interval /= 2;
        const double middle = best;
        consider(middle - interval);
        consider(middle + interval);
    }

    if (previous) {
        const double eased = std::clamp(*previous + (best - *previous) * kEasing, flattest, steepest);
        const Wedges wedges = wedgesAbove(section, soil, eased);
        if (strength(wedges, soil, push, section.gravity) <= kNearlyAsWeak * least) return wedges;
    }
    return wedgesAbove(section, soil, best);
}

}  // namespace berm
