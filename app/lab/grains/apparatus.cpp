#include "app/lab/grains/apparatus.hpp"

#include <algorithm>
#include <cmath>

#include "app/files/memory.hpp"
#include "app/lab/trials.hpp"
#include "physics/dem/calibration.hpp"
#include "physics/dem/plane_strain.hpp"
#include "physics/dem/sphere_solver.hpp"
#include "physics/shaped/shaped_bed.hpp"
#include "physics/shaped/shaped_solver.hpp"

namespace berm::lab {
namespace {

// In the time and the speed of a fall through half a grain.
constexpr double kLookEvery = 1, kStill = 0.01;

// The same grains as a scenario's run has.
dem::GrainRecipe recipeOf(const Request& request, double diameter) {
    return dem::recipeFor(dem::inTriaxialTerms(request.soil), diameter);
}

std::unique_ptr<dem::GrainSolver> solverFor(const dem::GrainMaterial& material, const dem::PackOrder& order,
                                            double speed, Backend backend) {
    if (!material.shape) {
        dem::SphereSettings settings = dem::sphereSettingsFor(order.diameter, speed);
        settings.backend = backend;
        return dem::makeSphereSolver(settings);
    }
    const double height = order.high.z - order.low.z, smallest = (1 - order.spread) * order.diameter / 2;
    return dem::makeShapedSolver({dem::stableStep(material, smallest, std::max(speed, std::sqrt(2 * kGravity * height)),
                                                  material.density * kGravity * height),
                                  backend});
}

}  // namespace

void Apparatus::check(const Request& request, const dem::PackOrder& order, std::size_t trials) {
    const auto shape = recipeOf(request, order.diameter).material.shape;
    const Workload load =
        grainWorkload(shape.get(), dem::packSize(order).grains).atOnce(trialsAtOnce(trials, request.threads));
    requireMemory(load.hostBytes, "this experiment", "ask for fewer grains, or fewer --threads");
    request.placement->choose(load);
}

Apparatus::Apparatus(const Request& request, dem::PackOrder order, dem::Enclosure bounds, double speed,
                     Workers& workers)
    : enclosure(std::move(bounds)),
      diameter_(order.diameter),
      density_(request.soil.density),
      placement_(request.placement),
      workers_(workers) {
    const dem::GrainRecipe recipe = recipeOf(request, order.diameter);
    material_ = recipe.material;
    const Backend backend = placement_->backend();
    solver_ = solverFor(material_, order, speed, backend);
    order.solidFraction = recipe.solidFraction;
    order.seed = request.seed;
    grains = dem::pack(order, workers);
    dem::growShapes(grains, material_.shape, enclosure, request.seed, workers, backend);
}

void Apparatus::run(double duration, Progress& progress) {
    const int parts = std::max(static_cast<int>(duration / (kLookEvery * std::sqrt(diameter_ / kGravity))), 1);
    for (int k = 0; k < parts; ++k) {
        solver_->advance(grains, std::span(&material_, 1), enclosure, duration / parts, workers_);
        placement_->watch(solver_->backend());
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

std::vector<Point> Apparatus::tops(const Vec3& corner) const {
    const int columns = std::max(static_cast<int>(corner.x / (2 * diameter_)), 1),
              rows = std::max(static_cast<int>(corner.y / (2 * diameter_)), 1);
    std::vector<double> highest(static_cast<std::size_t>(columns) * rows);
    for (const dem::Grain& grain : grains) {
        const int i = std::clamp(static_cast<int>(grain.position.x / corner.x * columns), 0, columns - 1),
                  j = std::clamp(static_cast<int>(grain.position.y / corner.y * rows), 0, rows - 1);
        highest[j * columns + i] = std::max(highest[j * columns + i], grain.position.z + grain.radius);
    }
    std::vector<Point> points(columns);
    for (int i = 0; i < columns; ++i) {
        points[i].x = (i + 0.5) * corner.x / columns;
        for (int j = 0; j < rows; ++j) points[i].y += highest[j * columns + i] / rows;
    }
    return points;
}

dem::LineFit lineThrough(std::span<const Point> points) {
    dem::LineFit line;
    for (const Point& point : points) line.add(point.x, point.y, 1);
    return line;
}

void describeGrains(const Request& request, double diameter, std::size_t count, Result& result) {
    const dem::GrainMaterial material = recipeOf(request, diameter).material;
    result.settings.push_back({"grains", material.shape ? "Grains, of the shape " + material.shape->name : "Grains",
                               static_cast<double>(count)});
    result.settings.push_back({"grain", "Grain diameter", diameter, "m"});
    result.settings.push_back({"grain_friction", "Grain friction", material.friction});
    if (!material.shape)
        result.settings.push_back({"grain_rolling_resistance", "Rolling resistance", material.rollingResistance});
    if (std::string warning = dem::recipeWarning(dem::inTriaxialTerms(request.soil)); !warning.empty())
        result.warnings.push_back(std::move(warning));
}

}  // namespace berm::lab
