#include "app/bench/report.hpp"

#include <fmt/format.h>

namespace berm {

std::string bedHeading() {
    return "Stirred bed                             step, ms                 overlap, mm\n"
           "engine         spheres  threads      wall       CPU  contacts    mean   worst  depth, m  lost\n";
}

std::string bedLine(std::string_view engine, const StirredBed& bed, int threads, const BedResult& result) {
    const BedQuality& quality = result.quality;
    return fmt::format("{:13} {:8} {:8} {:9.3f} {:9.3f} {:9.0f} {:7.2f} {:7.2f} {:9.3f} {:5}\n", engine,
                       bed.spheres.size(), threads, result.step.wall, result.step.cpu, result.contacts,
                       quality.meanOverlap * 1e3, quality.worstOverlap * 1e3, quality.depth, quality.lost);
}

std::string demoLines(std::string_view name, int threads, const DemoResult& result) {
    std::string text = fmt::format("Scenario {}, {} s on {} thread{}\n{:22}{:>9} {:>9}\n", name, result.seconds,
                                   threads, threads == 1 ? "" : "s", "", "wall, ms", "CPU, ms");
    text += fmt::format("{:22}{:9.3f} {:9.3f}\n", "mean step", result.step.wall, result.step.cpu);
    for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
        text += fmt::format("  {:20}{:9.3f}\n", kStageNames[stage], result.stages.milliseconds[stage]);
    }
    text += fmt::format("{:22}{:9.3f} {:9.3f}\n", "mean under load", result.loadedStep.wall, result.loadedStep.cpu);
    text += fmt::format("{:22}{:9.3f} {:9.3f}\n", "99 % of steps within", result.slowStep.wall, result.slowStep.cpu);
    return text + fmt::format("{:.0f} particles on average; {} or more in {:.0f} % of steps\n", result.particles,
                              kBusyParticles, result.busyShare * 100);
}

}  // namespace berm
