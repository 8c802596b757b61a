// After Servin, Berglund and Nystedt 2021, "Soil library": a cube of spheres between six smooth walls, with no gravity.
#include "app/lab/calibration/triaxial_cell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/files/memory.hpp"
#include "app/lab/trials.hpp"
#include "physics/dem/packing.hpp"
#include "physics/dem/sphere_family.hpp"
#include "physics/dem/sphere_solver.hpp"

namespace berm::lab {
namespace {

constexpr int kSteps = 8;  // between two readings
constexpr int kAxial = 2;
constexpr double kWallMass = 0.3;  // over the sample's

// The pressure rises from this share of itself, by equal factors, so that the walls meet the sample gently. Then it is
// held. Times are in the grains' own.
constexpr double kFirstPressure = 0.01, kRiseTime = 16, kHoldTime = 5, kLongestHold = 100;
constexpr double kStill = 1e-4;  // an inertial number

// A step's strain starts at this share, and is whole after this much strain, as the rate and the step both grow. The
// modulus is read early, where the contacts' damping and the sweeps' want of convergence would otherwise show.
constexpr double kFirstStride = 0.02, kRunUp = 0.02;

// A load takes more sweeps to cross a larger sample.
int sweepsFor(const TriaxialTest& test) {
    return static_cast<int>(std::lround(test.sweeps * std::max(std::cbrt(test.grains / 1000), 1.0)));
}

// Wall 2 * axis is the low one, and the next the high one.
class TriaxialCell {
public:
    TriaxialCell(const TriaxialTest& test, Workers& workers, Progress& progress)
        : test_(test),
          workers_(workers),
          progress_(progress),
          grainTime_(test.grainTime()),
          solver_(dem::makeSphereSolver(
              {.step = test.stepShare * grainTime_, .sweeps = sweepsFor(test), .backend = test.placement->backend()})) {
        dem::PackOrder order{.diameter = test.diameter, .solidFraction = test.recipe.solidFraction, .seed = test.seed};
        double side = test.diameter * std::cbrt(test.grains);
        for (int k = 0; k < 3; ++k) {
            order.high = Vec3(side);
            side *= std::cbrt(test.grains / dem::packSize(order).grains);
        }
        grains_ = dem::pack(order, workers);
        for (const dem::Grain& grain : grains_) wallMass_ += kWallMass * test.recipe.material.density * grain.volume();

        enclosure_.gravity = Vec3(0);
        for (int wall = 0; wall < 6; ++wall) {
            enclosure_.movers.push_back({.pose = {wall % 2 == 0 ? order.low : order.high}});
            enclosure_.barriers.push_back(dem::wall(inward(wall), 0, 0, wall));
        }
    }

    TriaxialCurve run() {
        const double packed = volume();
        consolidate();
        TriaxialCurve curve{.pressure = test_.pressure, .grains = grains_.size(), .settlement = 1 - volume() / packed};
        shear(curve.points);
        return curve;
    }

private:
    static Vec3 inward(int wall) {
        Vec3 normal(0);
        normal[wall / 2] = wall % 2 == 0 ? 1 : -1;
        return normal;
    }

    double length(int axis) const {
        return enclosure_.movers[2 * axis + 1].pose.position[axis] - enclosure_.movers[2 * axis].pose.position[axis];
    }
    double volume() const { return length(0) * length(1) * length(2); }
    double area(int wall) const { return volume() / length(wall / 2); }
    double interval() const { return kSteps * test_.stepShare * grainTime_; }

    void releaseWalls(int count) {
        enclosure_.mobility.clear();
        for (int wall = 0; wall < count; ++wall) enclosure_.release(wall, wall / 2, wallMass_);
    }

    void press(int walls, double pressure) {
        for (int wall = 0; wall < 6; ++wall)
            enclosure_.movers[wall].acceleration =
                inward(wall) * (wall < walls ? pressure * area(wall) / wallMass_ : 0);
    }

    // In steps of this share of the longest. Returns the mean stress on each pair of walls meanwhile.
    Vec3 advance(double share) {
        const double duration = share * interval();
        const int calls = share < 1 ? kSteps : 1;
        for (int k = 0; k < calls; ++k)
            solver_->advance(grains_, {&test_.recipe.material, 1}, enclosure_, duration / calls, workers_);
        test_.placement->watch(solver_->backend());
        progress_.advance(kSteps * test_.grains);
        Vec3 stress(0);
        for (int wall = 0; wall < 6; ++wall) {
            Vec3& impulse = enclosure_.barriers[wall].impulse;
            stress[wall / 2] -= glm::dot(impulse, inward(wall)) / (2 * area(wall) * duration);
            impulse = Vec3(0);
        }
        return stress;
    }

    void consolidate() {
        releaseWalls(6);
        for (int k = 1;; ++k) {
            const double time = k * interval() / grainTime_, before = volume();
            press(6, test_.pressure * std::pow(kFirstPressure, std::max(1 - time / kRiseTime, 0.0)));
            advance(1);
            const bool still = std::abs(1 - volume() / before) < kStill * interval() / grainTime_;
            if (time >= kRiseTime + (still ? kHoldTime : kLongestHold)) return;
        }
    }

    // A reading's strains are those of the middle of its interval, since its stresses are means.
    void shear(std::vector<TriaxialPoint>& points) {
        releaseWalls(4);
        const double height = length(kAxial), room = volume();
        points.push_back({.lateral = test_.pressure});
        for (double strain = 0, swelling = 0; strain < test_.strain;) {
            const double share = std::sqrt(std::min(kFirstStride + strain / kRunUp, 1.0));
            const double rate = share * test_.inertialNumber / grainTime_;
            for (const int wall : {4, 5}) enclosure_.movers[wall].velocity = inward(wall) * (rate * length(kAxial) / 2);
            press(4, test_.pressure);
            const Vec3 stress = advance(share);
            const double lateral = (stress.x + stress.y) / 2;
            const double strained = std::log(height / length(kAxial)), swollen = std::log(volume() / room);
            points.push_back({(strain + strained) / 2, (swelling + swollen) / 2, stress.z - lateral, lateral});
            strain = strained;
            swelling = swollen;
        }
    }

    const TriaxialTest& test_;
    Workers& workers_;
    Progress& progress_;
    double grainTime_;     // s
    double wallMass_ = 0;  // kg
    std::unique_ptr<dem::GrainSolver> solver_;
    dem::Grains grains_;
    dem::Enclosure enclosure_;
};

}  // namespace

double TriaxialTest::grainTime() const {
    return diameter *
           std::sqrt(recipe.material.density / (pressure + dem::kCohesivePressure * recipe.material.cohesion));
}

// In grain-steps.
double workOf(std::span<const TriaxialTest> tests) {
    const double runUp = kRunUp * (std::log(1 / kFirstStride) - 1);
    double work = 0;
    for (const TriaxialTest& test : tests)
        work += test.grains * (kRiseTime + kHoldTime + (test.strain + runUp) / test.inertialNumber) / test.stepShare;
    return work;
}

std::vector<TriaxialCurve> runTriaxials(std::span<const TriaxialTest> tests, int threads, Progress& progress) {
    double most = 0;
    for (const TriaxialTest& test : tests) most = std::max(most, test.grains);
    const std::size_t atOnce = trialsAtOnce(tests.size(), threads);
    requireMemory(most * static_cast<double>(atOnce * dem::kBytesPerSphere),
                  fmt::format("a run of {:.0f} grains at once", most * static_cast<double>(atOnce)),
                  "ask for fewer --grains or --threads");
    for (const TriaxialTest& test : tests) test.placement->choose(grainWorkload(nullptr, most).atOnce(atOnce));
    std::vector<TriaxialCurve> curves(tests.size());
    runTrials(tests.size(), threads,
              [&](std::size_t k, Workers& workers) { curves[k] = TriaxialCell(tests[k], workers, progress).run(); });
    return curves;
}

}  // namespace berm::lab
