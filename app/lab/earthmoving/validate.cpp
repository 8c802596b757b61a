// berm lab validate: the real-time model beside the grains and the continuum, in the multiscale paper's tests and
// soils.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/files/input_error.hpp"
#include "app/files/memory.hpp"
#include "app/files/wording.hpp"
#include "app/hardware/choice.hpp"
#include "app/lab/earthmoving/kept_runs.hpp"
#include "app/lab/earthmoving/validate_report.hpp"
#include "app/lab/experiments.hpp"
#include "app/lab/trials.hpp"
#include "physics/world/grain_plan.hpp"

namespace berm::lab {
namespace {

constexpr std::array kPaperSoils{"gravel-1", "sand-1", "frictionless", "dirt-1", "wet-sand-1", "cfs-weak"};
constexpr const char* kUsualSoil = "sand-1";

std::vector<Soil> chooseSoils(const Request& request) {
    std::vector<std::string> names;
    std::vector<std::string_view> known;
    if (request.has("--only") || request.size == Size::quick) {
        const std::string list = request.word("--only", kUsualSoil);
        for (std::size_t from = 0; from <= list.size(); from += names.back().size() + 1)
            names.push_back(list.substr(from, list.find(',', from) - from));
    } else {
        names.assign(kPaperSoils.begin(), kPaperSoils.end());
    }
    known.reserve(request.library.size());
    for (const Soil& soil : request.library) known.emplace_back(soil.name);
    std::vector<Soil> soils;
    for (const std::string& name : names) {
        const auto found = std::find(known.begin(), known.end(), name);
        if (found == known.end())
            throw InputError(fmt::format("--only: there is no soil {}; {}", inQuotes(name), suggest(name, known)));
        soils.push_back(request.library[found - known.begin()]);
    }
    return soils;
}

// A liquid's grains never rest, and cost three times as much, so it gets one coarse size.
std::vector<double> chooseGrains(const Request& request, const EarthmovingTest& test, const Soil& soil) {
    const std::vector<double> paper = exempt(soil) ? std::vector{test.liquidGrain} : test.paperGrains;
    std::vector grains = request.list("--grains", request.bySize(std::vector{test.quickGrain}, paper));
    std::sort(grains.rbegin(), grains.rend());
    grains.erase(std::unique(grains.begin(), grains.end()), grains.end());
    return grains;
}

// The continuum is costly, so unless soils are named it is run in the usual one alone.
std::vector<double> chooseSpacings(const Request& request, const EarthmovingTest& test, const Soil& soil) {
    if (request.has("--no-continuum") || (!request.has("--only") && soil.name != kUsualSoil)) return {};
    if (!request.has("--spacings"))
        return request.size == Size::quick || exempt(soil) ? std::vector{test.quickSpacing} : test.paperSpacings;
    std::vector spacings = request.list("--spacings", {});
    std::sort(spacings.rbegin(), spacings.rend());
    for (double& spacing : spacings) spacing /= 1000;
    return spacings;
}

std::vector<Comparison> plan(const Request& request) {
    if (request.has("--no-continuum") && request.has("--spacings"))
        throw InputError("--spacings are the continuum's, so they do not go with --no-continuum");
    std::vector<Comparison> all;
    for (const EarthmovingTest& test : {bulldozing(), excavation()}) {
        if (request.word("--test", test.name) != test.name) continue;
        for (const Soil& soil : chooseSoils(request)) {
            Comparison& one = all.emplace_back(Comparison{test, soil, {{test.model(soil, 0)}}});
            for (const double grain : chooseGrains(request, test, soil)) one.runs.push_back({test.model(soil, grain)});
            for (const double spacing : chooseSpacings(request, test, soil))
                one.continua.push_back({test.continuum(soil, spacing)});
        }
    }
    return all;
}

using Task = std::pair<const EarthmovingTest*, EngineRun*>;

// Reads back the runs that the folder has, and returns the others.
std::vector<Task> leftToDo(std::vector<Comparison>& all, const std::string& folder) {
    std::vector<Task> toDo;
    for (Comparison& one : all) {
        for (EngineRun* run : one.everyRun()) {
            if (run->model->grains && !folder.empty()) {
                if (std::optional<Earthmoved> found = keptRun(folder, one.test, *run->model)) {
                    run->found = std::move(*found);
                    run->readBack = true;
                    continue;
                }
                requireRoomToKeep(folder, one.test, *run->model);
            }
            toDo.emplace_back(&one.test, run);
        }
    }
    return toDo;
}

// The grains choose the back end. The continuum shares it if it passes its own check there.
void prepareFor(const std::vector<Task>& toDo, const Request& request, Progress& progress) {
    double work = 0;
    Workload grains, continuum;  // the largest of each
    for (const auto& [test, run] : toDo) {
        const GrainPlan* plan = run->model->grains.get();
        if (plan == nullptr) continue;
        work += plan->count * test->duration * kStepsPerSecond;
        Workload& largest = plan->continuum ? continuum : grains;
        if (plan->bytes > largest.hostBytes) largest = workloadOf(*run->model);
    }
    const std::size_t atOnce = trialsAtOnce(toDo.size(), request.threads);
    grains = grains.atOnce(atOnce);
    continuum = continuum.atOnce(atOnce);
    requireMemory(grains.hostBytes, "this experiment", "ask for larger --grains, or fewer --threads");
    requireMemory(continuum.hostBytes, "this experiment", "ask for larger --spacings, or fewer --threads");
    if (work > 0) request.placement->choose(grains.count > 0 ? grains : continuum);

    const Backend backend = request.placement->backend();
    for (const auto& [test, run] : toDo) {
        if (run->model->grains && (!run->model->grains->continuum || obstacleTo(backend, continuum).empty()))
            run->model = withBackend(*run->model, backend);
    }
    progress.plan("Digging", work);
}

Result run(const Request& request, Progress& progress) {
    const std::string folder = request.word("--keep", "");
    std::vector<Comparison> all = plan(request);
    const std::vector<Task> toDo = leftToDo(all, folder);
    prepareFor(toDo, request, progress);
    runTrials(toDo.size(), request.threads, [&](std::size_t k, Workers& workers) {
        const auto [test, run] = toDo[k];
        run->found = runEarthmoving(*test, *run->model, *request.placement, workers.count(), progress);
        if (run->model->grains && !folder.empty()) keepRun(folder, *test, *run->model, run->found);
    });
    for (Comparison& one : all) {
        for (EngineRun* run : one.everyRun()) run->ground = surveyCut(one.test, *run->model->site, run->found.change);
    }
    return reportOf(all);
}

}  // namespace

Experiment validateExperiment() {
    using Kind = Option::Kind;
    return {
        "validate",
        "Bulldoze and dig on all three engines, and compare them",
        "",
        {{"--only", "SOIL,SOIL", "The soils (default: sand-1, or the paper's six)", Kind::text},
         {"--test", "NAME", "One test alone", Kind::choice, 0, 0, {"bulldozing", "excavation"}},
         {"--grains", "A,B",
          "Diameters, m (default: 0.1 for the blade and 0.16 for the bucket, or 0.05,0.035 and 0.1,0.07)",
          Kind::numbers, 0.002, 0.2},
         {"--spacings", "MM,MM",
          "Of the continuum's particles (default: 100 for the blade and 150 for the bucket, or 50,25 and 100,75,50)",
          Kind::numbers, 2, 200},
         {"--no-continuum", "", "Only the real-time model and the grains", Kind::flag},
         {"--keep", "DIR", "Keep each finished run on grains or the continuum here, and read back any that are",
          Kind::text}},
        run};
}

}  // namespace berm::lab
