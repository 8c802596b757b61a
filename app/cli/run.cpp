#include "app/run/run.hpp"

#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/cli/environment.hpp"
#include "app/cli/interruption.hpp"
#include "app/scenario/input_error.hpp"
#include "app/training/exercise.hpp"

namespace berm {

Shot shotOf(const Scenario& scenario, const SimulationOptions& options) {
    Shot shot{.view = options.view,
              .adjustment = options.look,
              .weather = options.weather.value_or(scenario.weather),
              .overlays = options.overlays,
              .screens = options.screens.value_or(1)};
    shot.adjustment.seat = seatIn(scenario, options);
    if (!options.seat && scenario.exercise) shot.adjustment.seat = scenario.exercise->machine;
    if (options.hour) shot.weather.hour = *options.hour;
    return shot;
}

int runCommand(const RunOptions& options) {
    const Scenario scenario = loadScenario(options.scenario);
    std::optional<double> duration = options.duration ? options.duration : scenario.duration;
    if (!duration && scenario.exercise) duration = scenario.exercise->timeLimit + kStep;
    if (!duration) {
        throw InputError(scenario.file.string() +
                         ": a run needs a length; add \"duration\", or give --duration SECONDS");
    }
    const auto driver = makeOperator(options.operatorKind.value_or(OperatorKind::script), scenario);
    for (const std::string& note : scenario.notes) fmt::print(stderr, "berm: note: {}\n", note);

    if (!options.screenshot.empty() || options.picturesEvery) checkDrawingEnvironment();

    const Interruption interruption;
    const PicturePlan pictures{options.screenshot, options.picturesEvery, shotOf(scenario, options), options.size,
                               options.quality.value_or(Quality::automatic)};
    const Summary summary = runScenario(
        scenario, *driver,
        {options.out, *duration, options.threads, pictures, Interruption::requested, options.sound, options.exam});
    if (summary.exercise) fmt::print("{}", scoreLines(*summary.exercise));
    fmt::print("Simulated {:.1f} s in {:.1f} s and moved {:.0f} kg of soil. The results are in {}\n", summary.simulated,
               summary.wall, summary.moved, options.out.string());
    return 0;
}

}  // namespace berm
