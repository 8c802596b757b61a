#include "app/bench/bed.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "physics/core/hash.hpp"

namespace berm {
namespace {

constexpr double kPitch = 0.117;      // of the starting lattice, m
constexpr double kJitter = 0.003;     // m each way, which keeps the largest spheres apart
constexpr double kLeastSide = 0.4;    // m, so that a handful of spheres still has room beside the plate
constexpr double kPlateBottom = 0.4;  // m
constexpr double kPlateSpeed = 0.5;   // m/s
constexpr double kLargestDiameter = 1.1 * StirredBed::kDiameter;
constexpr int kStepsPerSample = 10;

// From a point to the plate; 0 inside it.
double distanceToPlate(const StirredBed& bed, const Vec3& plateCentre, const Vec3& point) {
    return glm::length(glm::max(glm::abs(point - plateCentre) - bed.plateHalfSize, 0.0));
}

class Overlaps {
public:
    void add(double overlap) {
        if (overlap <= 0) return;
        sum_ += overlap;
        worst_ = std::max(worst_, overlap);
        ++count_;
    }
    double mean() const { return count_ > 0 ? sum_ / count_ : 0; }
    double worst() const { return worst_; }

private:
    double sum_ = 0, worst_ = 0, count_ = 0;
};

// The spheres seen so far, in upright columns as wide as the largest.
class Columns {
public:
    explicit Columns(double side)
        : side_(side), across_(static_cast<int>(side / kLargestDiameter) + 3), columns_(across_ * across_) {}

    // The sphere must be in the box.
    void add(const BedSphere& sphere, Overlaps& overlaps) {
        const int own = along(sphere.centre.x) * across_ + along(sphere.centre.y);
        for (const int row : {own - across_, own, own + across_}) {
            for (const int column : {row - 1, row, row + 1}) {
                for (const BedSphere& other : columns_[column]) {
                    overlaps.add(sphere.radius + other.radius - glm::distance(sphere.centre, other.centre));
                }
            }
        }
        columns_[own].push_back(sphere);
    }

private:
    int along(double coordinate) const { return static_cast<int>((coordinate + side_ / 2) / kLargestDiameter) + 1; }

    double side_;
    int across_;
    std::vector<std::vector<BedSphere>> columns_;
};

}  // namespace

double BedSphere::mass() const {
    return StirredBed::kDensity * 4 / 3 * kPi * radius * radius * radius;
}

StirredBed::StirredBed(int count)
    : side(std::max(kDiameter * std::sqrt(count / 10.0), kLeastSide)),
      plateHalfSize(0.05, side / 4, (kHeight - kPlateBottom) / 2) {
    const int across = static_cast<int>(side / kPitch);
    std::uint64_t draws = 0;
    const auto vary = [&](double most) { return (2 * scatter(draws++) - 1) * most; };
    for (int site = 0; std::ssize(spheres) < count; ++site) {
        const glm::ivec3 cell(site % across, site / across % across, site / across / across);
        const Vec3 middle = Vec3(cell) + 0.5;
        const Vec3 jitter{vary(kJitter), vary(kJitter), vary(kJitter)};
        const BedSphere sphere{Vec3((Vec2(middle) / double(across) - 0.5) * side, middle.z * kPitch) + jitter,
                               kDiameter / 2 * (1 + vary(0.1))};
        if (distanceToPlate(*this, plateCentre(0), sphere.centre) > sphere.radius) spheres.push_back(sphere);
    }
}

Vec3 StirredBed::plateCentre(int step) const {
    const double travelled = std::max(step - kRestingSteps, 0) * kStep * kPlateSpeed;
    return {side / 4 - std::abs(std::fmod(travelled, side) - side / 2), 0, (kHeight + kPlateBottom) / 2};
}

BedQuality judgeBed(const StirredBed& bed, std::span<const BedSphere> spheres, const Vec3& plateCentre) {
    Overlaps overlaps;
    Columns columns(bed.side);
    double heights = 0;
    std::size_t kept = 0;
    for (const BedSphere& sphere : spheres) {
        const Vec3& centre = sphere.centre;
        const auto distances = {bed.side / 2 - std::abs(centre.x), bed.side / 2 - std::abs(centre.y), centre.z,
                                distanceToPlate(bed, plateCentre, centre)};
        if (!std::all_of(distances.begin(), distances.end(), [](double distance) { return distance > 0; })) continue;
        for (const double distance : distances) overlaps.add(sphere.radius - distance);
        columns.add(sphere, overlaps);
        heights += centre.z;
        ++kept;
    }
    return {overlaps.mean(), overlaps.worst(), kept > 0 ? 2 * heights / static_cast<double>(kept) : 0,
            bed.spheres.size() - kept};
}

BedResult runBed(const StirredBed& bed, BedEngine& engine) {
    int step = 0;
    const auto advance = [&] {
        engine.step(bed.plateCentre(step), bed.plateCentre(step + 1));
        ++step;
    };
    while (step < StirredBed::kRestingSteps) advance();

    constexpr int kSamples = StirredBed::kStirredSteps / kStepsPerSample;
    BedResult result;
    Stopwatch stopwatch;
    for (int sample = 0; sample < kSamples; ++sample) {
        for (int k = 0; k < kStepsPerSample; ++k) {
            stopwatch.time(advance);
            result.contacts += static_cast<double>(engine.contacts()) / StirredBed::kStirredSteps;
        }
        const BedQuality now = judgeBed(bed, engine.spheres(), bed.plateCentre(step));
        result.quality.meanOverlap += now.meanOverlap / kSamples;
        result.quality.depth += now.depth / kSamples;
        result.quality.worstOverlap = std::max(result.quality.worstOverlap, now.worstOverlap);
        result.quality.lost = std::max(result.quality.lost, now.lost);
    }
    result.step = stopwatch.mean();
    return result;
}

}  // namespace berm
