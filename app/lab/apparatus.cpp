#include "app/lab/apparatus.hpp"

#include <algorithm>
#include <cmath>

#include "app/files/input_error.hpp"
#include "app/files/memory.hpp"
#include "physics/dem/calibration.hpp"
#include "physics/dem/plane_strain.hpp"

namespace berm::lab {
namespace {

// In the time and the speed of a fall through half a grain.
constexpr double kLookEvery = 1, kStill = 0.01;

// The same grains as a scenario's run has.
dem::GrainRecipe recipeOf(const Request& request, double diameter) {
    return dem::recipeFor(dem::inTriaxialTerms(request.soil), diameter);
}

}  // namespace

void Apparatus::check(const Request& request, const dem::PackOrder& order, std::size_t trials) {
    if (recipeOf(request, order.diameter).material.shape) {
        throw InputError("--soil: " + request.soil.name +
                         " names a grain shape, and this experiment is for spheres; choose a soil that names none");
    }
    const double grains = dem::packSize(order).grains * static_cast<double>(trialsAtOnce(trials, request.threads));
    requireMemory(grains * dem::kBytesPerSphere, "this experiment", "ask for fewer grains, or fewer --threads");
}

Apparatus::Apparatus(const Request& request, dem::PackOrder order, double speed, Workers& workers)
    : diameter_(order.diameter),
      density_(request.soil.density),
      solver_(dem::makeSphereSolver(dem::sphereSettingsFor(order.diameter, speed))),
      workers_(workers) {
    const dem::GrainRecipe recipe = recipeOf(request, order.diameter);
    material_ = recipe.material;
    order.solidFraction = recipe.solidFraction;
    order.seed = request.seed;
    grains = dem::pack(order, workers);
}

void Apparatus::run(double duration, Progress& progress) {
    const int parts = std::max(static_cast<int>(duration / (kLookEvery * std::sqrt(diameter_ / kGravity))), 1);
    for (int k = 0; k < parts; ++k) {
        solver_->advance(grains, std::span(&material_, 1), enclosure, duration / parts, workers_);
        progress.advance(static_cast<double>(grains.size()) * duration / parts);
    }
}

void Apparatus::runUntilStill(double longest, Progress& progress) {
    const double look = 2 * kLookEvery * std::sqrt(diameter_ / kGravity);
    int left = static_cast<int>(std::ceil(longest / look));
    while (left > 0) {
        --left;
        run(look, progress);
        double speed = 0;
        for (const dem::Grain& grain : grains) speed += glm::length(grain.velocity);
        if (speed < static_cast<double>(grains.size()) * kStill * std::sqrt(kGravity * diameter_)) break;
    }
    progress.advance(static_cast<double>(grains.size()) * left * look);
}

double Apparatus::mass() const {
    double sum = 0;
    for (const dem::Grain& grain : grains) sum += massOf(grain);
    return sum;
}

dem::LineFit lineThrough(std::span<const Point> points) {
    dem::LineFit line;
    for (const Point& point : points) line.add(point.x, point.y, 1);
    return line;
}

void describeGrains(const Request& request, double diameter, std::size_t count, Result& result) {
    const dem::GrainMaterial material = recipeOf(request, diameter).material;
    result.settings.push_back({"grains", "Grains", static_cast<double>(count)});
    result.settings.push_back({"grain", "Grain diameter", diameter, "m"});
    result.settings.push_back({"grain_friction", "Grain friction", material.friction});
    result.settings.push_back({"grain_rolling_resistance", "Rolling resistance", material.rollingResistance});
    if (std::string warning = dem::recipeWarning(dem::inTriaxialTerms(request.soil)); !warning.empty())
        result.warnings.push_back(std::move(warning));
}

}  // namespace berm::lab
