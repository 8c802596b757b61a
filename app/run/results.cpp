#include "app/run/results.hpp"

#include <fmt/core.h>

#include <exception>

#include "app/files/input_error.hpp"
#include "app/files/sources.hpp"
#include "app/hardware/choice.hpp"
#include "app/run/as_built.hpp"
#include "app/run/terrain_writer.hpp"
#include "app/site/writers.hpp"

namespace berm {
namespace {

constexpr const char* kUnfinishedTrace = "trace-unfinished.csv";

// One run's terrain.asc is a natural ground for the next, which must not then be written over it.
std::filesystem::path resultPath(const Scenario& scenario, const RunPlan& plan, const char* name) {
    std::filesystem::path path = plan.folder / name;
    for (const std::filesystem::path& input : {scenario.file, scenario.groundFile}) {
        std::error_code missing;
        if (std::filesystem::equivalent(path, input, missing)) {
            throw InputError(input.string() + ": the results would replace this input; give --out another folder");
        }
    }
    return path;
}

void checkAsBuilt(const Scenario& scenario, const RunPlan& plan, const std::filesystem::path& file) {
    checkSurfaceName(file);
    const Sources none;
    for (const auto& [name, bytes] : (scenario.sources ? *scenario.sources : none).files) {
        std::error_code missing;
        if (std::filesystem::equivalent(file, name, missing))
            throw InputError(name + ": the surface would replace this input; give --as-built another name");
    }
    if (std::filesystem::weakly_canonical(std::filesystem::absolute(file)) ==
        std::filesystem::weakly_canonical(std::filesystem::absolute(plan.folder / "terrain.asc")))
        throw InputError(file.string() + ": is one of the results; give --as-built another name");
    const OutputFile trial(file);
}

std::string cutDownNote(const Model& model, const SampleWindow& window) {
    const Vec2 low = Vec2(model.origin) + Vec2(window.firstColumn, window.firstRow) * model.site->cell;
    const Vec2 high = low + Vec2(window.columns - 1, window.rows - 1) * model.site->cell;
    return fmt::format(
        "the site is too large to write whole, so the results have the ground round the work, x {:.12g} "
        "to {:.12g} and y {:.12g} to {:.12g}; output.window chooses another part",
        low.x, high.x, low.y, high.y);
}

}  // namespace

void Results::check(const Scenario& scenario, const RunPlan& plan) {
    checkWindowSize(scenario);
    for (const std::filesystem::path& file : plan.asBuilt) checkAsBuilt(scenario, plan, file);
    if (plan.record.empty() || plan.folder.empty()) return;
    const auto plain = [](const std::filesystem::path& path) {
        return std::filesystem::absolute(path).lexically_normal();
    };
    for (const char* name : {"trace.csv", "terrain.asc", "summary.json"}) {
        if (plain(plan.record) == plain(plan.folder / name))
            throw InputError(plan.record.string() + ": is one of the results; give --record another name");
    }
}

Results::Results(const Scenario& scenario, const RunPlan& plan)
    : scenario_(scenario),
      plan_(plan),
      trace_(resultPath(scenario, plan, "trace.csv")),
      terrain_(resultPath(scenario, plan, "terrain.asc")),
      summary_(resultPath(scenario, plan, "summary.json")) {}

void Results::publish(const World& world, Summary& summary, bool replayed) {
    const SampleWindow window = windowToWrite(world, scenario_);
    if (window.columns != scenario_.window.columns || window.rows != scenario_.window.rows)
        summary.notes.push_back(cutDownNote(*scenario_.model, window));
    if (replayed && !fetchGround(*scenario_.model->site, window))
        summary.notes.emplace_back(
            "some of terrain.asc is made up: the survey has a gap there, or the recording lacks it");
    writeTerrain(world, window, terrain_);
    checkSurveys(scenario_);
    summary_.write(summaryJson(summary));

    OutputFile::publishTogether({&trace_, &terrain_, &summary_});
    std::error_code ignored;
    std::filesystem::remove(plan_.folder / kUnfinishedTrace, ignored);
}

void Results::publishAsBuilt(const World& world) const {
    for (const std::filesystem::path& file : plan_.asBuilt) writeAsBuilt(world, scenario_, file);
}

std::string Results::keepUnfinishedTrace(const std::function<void(OutputFile&)>& fill) {
    try {
        if (fill) fill(trace_);
        trace_.publishAs(plan_.folder / kUnfinishedTrace);
        return fmt::format(" The trace so far is {}.", (plan_.folder / kUnfinishedTrace).string());
    } catch (const std::runtime_error& error) {
        return fmt::format(" The trace is lost: {}.", error.what());
    }
}

void tryEach(std::initializer_list<std::function<void()>> tasks) {
    std::exception_ptr first;
    for (const std::function<void()>& task : tasks) {
        try {
            task();
        } catch (const std::exception&) {
            if (!first) first = std::current_exception();
        }
    }
    if (first) std::rethrow_exception(first);
}

void checkSurveys(const Scenario& scenario) {
    if (scenario.sources) scenario.sources->check();
}

std::optional<std::string> noteBackend(const World& world, Summary& summary) {
    summary.backend = world.backend();
    if (summary.fault || summary.backend.fault.empty()) return std::nullopt;
    summary.fault = {world.model().backend, world.readings().time()};
    summary.backendReason = "the device failed";
    return faultNotice(world.model(), summary.backend.fault, world.readings().time());
}

}  // namespace berm
