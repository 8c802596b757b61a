// A soil's grains in an enclosure, under gravity, as most experiments need them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "app/lab/experiment.hpp"
#include "physics/dem/grain_solver.hpp"
#include "physics/dem/line_fit.hpp"
#include "physics/dem/packing.hpp"

namespace berm::lab {

class Apparatus {
public:
    // Refuses, with an InputError, this many beds at once if they cannot fit in memory. Chooses their back end.
    static void check(const Request& request, const dem::PackOrder& order, std::size_t trials);

    // Packs the space at the soil's own solid fraction. Shaped grains grow to it within the barriers of `bounds`.
    // `speed` is of the fastest thing that grains will meet, m/s.
    Apparatus(const Request& request, dem::PackOrder order, dem::Enclosure bounds, double speed, Workers& workers);

    // Each adds its grains times its duration to the progress.
    void run(double duration, Progress& progress);
    void runUntilStill(double longest, Progress& progress);

    const dem::GrainMaterial& material() const { return material_; }
    double massOf(const dem::Grain& grain) const { return material_.density * grain.volume(); }
    double mass() const;

    // The depth of soil at the bank's density, m, in strips this wide that `across` counts from 0. `area` is a strip's.
    template <class Across, class Area>
    std::vector<Point> depths(double strip, const Across& across, const Area& area) const {
        std::vector<Point> points;
        for (const dem::Grain& grain : grains) {
            const auto k = static_cast<std::size_t>(std::max(across(grain.position) / strip, 0.0));
            while (points.size() <= k + 1) points.push_back({(static_cast<double>(points.size()) + 0.5) * strip, 0});
            points[k].y += massOf(grain) / (density_ * area(points[k].x));
        }
        return points;
    }

    // Where a flat plate would rest on the grains, in strips along x of a box from the origin to `corner`: the mean of
    // the highest top in each patch, two diameters square.
    std::vector<Point> tops(const Vec3& corner) const;

    dem::Grains grains;
    dem::Enclosure enclosure;

private:
    double diameter_, density_;
    dem::GrainMaterial material_;
    std::unique_ptr<dem::GrainSolver> solver_;
    std::shared_ptr<Placement> placement_;
    Workers& workers_;
};

dem::LineFit lineThrough(std::span<const Point> points);

// The settings that every such experiment reports, and any warning about the soil's grains.
void describeGrains(const Request& request, double diameter, std::size_t count, Result& result);

}  // namespace berm::lab
