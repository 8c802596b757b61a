// Soil that flows past three posts: the speed test of the continuum's paper.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/bench/stopwatch.hpp"
#include "app/lab/continuum/continuum_bin.hpp"
#include "app/lab/experiments.hpp"
#include "physics/core/hash.hpp"
#include "physics/sph/baffle_flow.hpp"

namespace berm::lab {
namespace {

using sph::BaffleFlow;

constexpr int kKeptSteps = 10;
constexpr double kPapersGain = 137.8 / 98.6;  // from keeping the lists, in its table 4
constexpr double kShareBehindFront = 0.99;
constexpr double kDotsDrawn = 3000;
constexpr std::array kBarriers{"Floor", "Right baffle", "Left baffle", "Far baffle"};

struct Flow {
    int listSteps = 0;
    std::vector<Point> forces, runOuts;  // by time
    std::vector<Point> plan;             // of a sample of the soil at the end
    std::vector<Vec3> impulses;          // on each barrier, N s
    double imbalance = 0;                // of momentum, over what the soil started with
    double particleSteps = 0, seconds = 0;

    double rate() const { return particleSteps / seconds / 1e6; }
    double peakForce() const { return std::ranges::max(forces, {}, &Point::y).y; }
    double impulse() const { return impulses[1].x + impulses[2].x + impulses[3].x; }
};

double frontOf(const dem::Grains& particles) {
    std::vector<double> xs;
    xs.reserve(particles.size());
    for (const dem::Grain& particle : particles) xs.push_back(particle.position.x);
    const auto front = xs.begin() + std::lround(kShareBehindFront * static_cast<double>(xs.size() - 1));
    std::ranges::nth_element(xs, front);
    return *front;
}

double imbalanceOf(const ContinuumBin& bin) {
    const double mass = bin.particleMass() * static_cast<double>(bin.particles.size());
    Vec3 missing = mass * (Vec3(BaffleFlow::kSpeed, 0, 0) + bin.enclosure.gravity * bin.time());
    for (const dem::Grain& particle : bin.particles) missing -= bin.particleMass() * particle.velocity;
    for (const dem::Barrier& barrier : bin.enclosure.barriers) missing -= barrier.impulse;
    return glm::length(missing) / (mass * BaffleFlow::kSpeed);
}

// One thread is timed by the processor's clock, which other programs disturb much less.
Flow flow(const Request& request, const BaffleFlow& scene, int frames, Workers& workers, Progress& progress) {
    ContinuumBin bin(request, scene.settings, BaffleFlow::kDensity, scene.deposit, scene.enclosure, workers);
    bin.makeAll();
    BaffleFlow::launch(bin.particles);
    const double start = frontOf(bin.particles);
    Flow found{scene.settings.listSteps, {{0, 0}}, {{0, 0}}, {}, std::vector(bin.enclosure.barriers.size(), Vec3(0))};
    Stopwatch watch;
    for (int frame = 0; frame < frames; ++frame) {
        watch.time([&] { bin.run(kStep); });
        const double before = found.impulse();
        std::ranges::transform(bin.enclosure.barriers, found.impulses.begin(), &dem::Barrier::impulse);
        found.forces.push_back({bin.time(), (found.impulse() - before) / kStep});
        found.runOuts.push_back({bin.time(), frontOf(bin.particles) - start});
        progress.advance(1);
    }
    const bool alone = workers.count() == 1 && request.placement->choice().backend != Backend::cuda;
    found.seconds = (alone ? watch.mean().cpu : watch.mean().wall) * frames / 1000;
    found.particleSteps = bin.particleSteps();
    found.imbalance = imbalanceOf(bin);
    for (const dem::Grain& particle : bin.particles) {
        if (scatter(particle.id) * scene.count() < kDotsDrawn)
            found.plan.push_back({particle.position.x, particle.position.y});
    }
    return found;
}

std::vector<Point> outlineOf(const Vec2& middle, const Vec3& size) {
    std::vector<Point> corners;
    for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1), Vec2(-1, -1)})
        corners.push_back({middle.x + corner.x * size.x / 2, middle.y + corner.y * size.y / 2});
    return corners;
}

std::vector<Plot> plotsOf(const Flow& kept, const Flow& fresh) {
    const Column time{"t", "Time", "s"};
    Plot forces{"force", "The force on the baffles", time, {"force", "Force along the flow", "N"}};
    Plot runOuts{"run_out", "The front", time, {"run_out", "Run-out", "m"}};
    for (const Flow* one : {&kept, &fresh}) {
        const std::string name = one == &kept ? fmt::format("Lists kept for {} steps", one->listSteps) : "For one step";
        const Series::Style style = one == &kept ? Series::Style::line : Series::Style::dashes;
        forces.series.push_back({name, one->forces, style});
        runOuts.series.push_back({name, one->runOuts, style});
    }
    Plot plan{"plan",
              "The soil at the end, from above",
              {"x", "x", "m"},
              {"y", "y", "m"},
              {{"Soil", kept.plan, Series::Style::dots},
               {"At the start", outlineOf({BaffleFlow::kBlock.x / 2, 0}, BaffleFlow::kBlock), Series::Style::dashes}},
              true};
    for (std::size_t k = 0; k < BaffleFlow::kPlaces.size(); ++k)
        plan.series.push_back({kBarriers.at(k + 1), outlineOf(BaffleFlow::kPlaces[k], BaffleFlow::kBaffle)});
    return {forces, runOuts, plan};
}

Result resultOf(const Flow& kept, const Flow& fresh) {
    Table barriers{
        "barriers",
        "The impulse on each barrier",
        {{"barrier", "Barrier", ""}, {"along", "Along", "N s"}, {"across", "Across", "N s"}, {"up", "Up", "N s"}}};
    for (std::size_t k = 0; k < kBarriers.size(); ++k)
        barriers.rows.push_back({kBarriers[k], kept.impulses[k].x, kept.impulses[k].y, kept.impulses[k].z});
    const double duration = kept.forces.back().x;
    const auto change = [](double ours, double theirs) { return 100 * (ours / theirs - 1); };
    return {.title = "Flow past baffles",
            .method =
                "A block of the continuum, 0.6 by 2.4 by 0.42 m, slides at 1.5 m/s into three posts of 0.3 m. It is "
                "run twice: with lists of neighbours kept for 10 steps, and for one. The paper gives neither the "
                "soil, the posts' places nor any force, so the first two are ours: 1,700 kg/m³, and a friction of "
                "0.5 in the soil and on the floor. The run-out is how far the line has moved that has 99 % of the "
                "soil behind it. The paper's rate is for a desktop GPU, and counts its boundary markers, which "
                "outnumber its soil; ours counts only soil.",
            .figures = {{"mean_force", "Mean force on the baffles", kept.impulse() / duration, "N"},
                        {"peak_force", "Greatest, over 1/60 s", kept.peakForce(), "N"},
                        {"run_out", "Run-out", kept.runOuts.back().y, "m"},
                        {"momentum_imbalance", "Momentum unaccounted for, as a share", kept.imbalance},
                        {"million_particle_steps_per_s", "Particle-steps", kept.rate(), "million/s",
                         BaffleFlow::kPapersRate / 1e6, "the paper's GPU"},
                        {"kept_lists_gain", "Speed with lists kept, over without", kept.rate() / fresh.rate(), "",
                         kPapersGain, "the paper"},
                        {"mean_force_change_percent", "Their change to the mean force",
                         change(kept.impulse(), fresh.impulse()), "%"},
                        {"peak_force_change_percent", "And to the greatest",
                         change(kept.peakForce(), fresh.peakForce()), "%"}},
            .tables = {barriers},
            .plots = plotsOf(kept, fresh)};
}

Result run(const Request& request, Progress& progress) {
    const double spacing = request.number("--spacing", request.bySize(60.0, 10.0)) / 1000;
    const int frames = static_cast<int>(std::lround(request.number("--duration", BaffleFlow::kDuration) / kStep));
    const BaffleFlow scene(spacing, kKeptSteps);
    ContinuumBin::check(request, "baffles", scene.count(), 1);

    Workers workers(request.threads);
    progress.plan("Flowing, with lists kept", frames);
    const Flow kept = flow(request, scene, frames, workers, progress);
    progress.plan("Flowing, with a list for each step", frames);
    Result result = resultOf(kept, flow(request, BaffleFlow(spacing, 1), frames, workers, progress));
    result.settings = {{"particles", "Particles", scene.count()},
                       {"spacing", "Their spacing", spacing, "m"},
                       {"duration", "Duration", frames * kStep, "s"},
                       {"threads", "Threads", 1.0 * workers.count()}};
    return result;
}

}  // namespace

Experiment bafflesExperiment() {
    return {
        "baffles",
        "Slide a block of the continuum into three posts, for their load and the solver's speed",
        "",
        {{"--spacing", "MM", "Of the particles (default: 60, or 10 at the paper's size)", Option::Kind::number, 2, 105},
         {"--duration", "SECONDS", "Of the flow (default: 1)", Option::Kind::number, 0.25, 5}},
        run};
}

}  // namespace berm::lab
