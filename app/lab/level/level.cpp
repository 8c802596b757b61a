// berm lab level: learns what a dozer's pass does, and levels piles by planning through that (the continuum's
// paper, 6.2).

#include <fmt/format.h>

#include <algorithm>

#include "app/files/data_folder.hpp"
#include "app/files/input_error.hpp"
#include "app/files/memory.hpp"
#include "app/hardware/choice.hpp"
#include "app/lab/experiments.hpp"
#include "app/lab/level/level_report.hpp"
#include "app/lab/trials.hpp"
#include "app/levelling/practice.hpp"
#include "app/levelling/training.hpp"
#include "app/scenario/machine_file.hpp"
#include "physics/world/continuum_bed.hpp"

namespace berm::lab {
namespace {

using namespace levelling;
using Dozer = std::shared_ptr<const MachineModel>;

// None of these is among the soils that it learns on, which are made up.
constexpr std::array kSoils{"dry-sand",   "dirt-1",         "gravel-1", "cfs-weak", "sand-1",
                            "wet-sand-1", "pit-run-gravel", "dirt-2",   "sand-2",   "wet-earth"};
constexpr std::size_t kOneHeldBackIn = 10;  // piles, with all their passes
constexpr double kContinuumDepth = 0.4;     // m
constexpr double kStepsInAPass = 1150;      // about

// Each seed has its own piles to learn from, and others to level.
std::uint64_t seedOf(const Request& request, bool toLevel, std::size_t pile) {
    return (request.seed << 32U) + (toLevel ? 1U << 31U : 0U) + pile;
}

// A pile gives one pass or more, so they are begun in rounds until there are enough.
std::vector<std::vector<Pass>> simulate(std::size_t wanted, const Dozer& dozer, const Request& request,
                                        Progress& progress) {
    progress.plan("1 of 3, simulating passes", static_cast<double>(wanted));
    std::vector<std::vector<Pass>> piles;
    for (std::size_t made = 0; made < wanted;) {
        const std::size_t first = piles.size(), more = (wanted - made - 1) / kMostPasses + 1;
        piles.resize(first + more);
        runTrials(more, request.threads, [&](std::size_t k, Workers&) {
            piles[first + k] = practise(seedOf(request, false, first + k), dozer);
            progress.advance(static_cast<double>(piles[first + k].size()));
        });
        for (std::vector<Pass>& passes : std::span(piles).subspan(first)) {
            passes.resize(std::min(passes.size(), wanted - made));
            made += passes.size();
        }
    }
    return piles;
}

PassModel learn(const Dozer& dozer, const Request& request, Progress& progress, Learning& learning) {
    std::vector<Pass> seen, heldBack;
    learning.simulatingTime = processorTimeOf([&] {
        const auto wanted = static_cast<std::size_t>(request.number("--passes", request.bySize(60.0, 1400.0)));
        std::vector piles = simulate(wanted, dozer, request, progress);
        for (std::size_t k = 0; k < piles.size(); ++k)
            std::ranges::move(piles[k], std::back_inserter(k % kOneHeldBackIn == 0 ? heldBack : seen));
    });
    PassModel model;
    learning.trainingTime = processorTimeOf([&] {
        const int epochs = static_cast<int>(request.number("--epochs", 100));
        progress.plan("2 of 3, training", epochs);
        Workers workers(request.threads);
        model = train(seen, epochs, request.seed, workers, [&](double loss) {
            learning.losses.push_back(loss);
            progress.advance(1);
        });
        const auto predict = [&](const Pass& pass) { return model.predict(pass); };
        learning.seenError = errorOf(seen, predict);
        learning.error = errorOf(heldBack, predict);
        learning.unchangedError = errorOf(heldBack, [](const Pass& pass) { return pass.before.height; });
        learning.geometricError = errorOf(heldBack, geometricCut);
    });
    if (request.keepNow) request.keepNow({"level-model.json", fileOf(model)});
    learning.seen = seen.size();
    learning.heldBack = heldBack.size();
    return model;
}

std::vector<PileTrial> choosePiles(const Request& request) {
    std::vector<PileTrial> trials(static_cast<std::size_t>(request.number("--piles", request.bySize(2.0, 20.0))));
    for (std::size_t k = 0; k < trials.size(); ++k) {
        const auto soil = std::ranges::find(request.library, kSoils[k % kSoils.size()], &Soil::name);
        if (soil == request.library.end())
            throw InputError(fmt::format("lab level: the library has no soil {}", kSoils[k % kSoils.size()]));
        Dice dice(seedOf(request, true, k));
        trials[k].pile = randomPile(*soil, request.number("--largest", 1.3), dice);
    }
    return trials;
}

void levelAll(std::vector<PileTrial>& trials, const PassModel& model, const Dozer& dozer, const Request& request,
              Progress& progress) {
    progress.plan("3 of 3, levelling", static_cast<double>(trials.size()));
    runTrials(trials.size(), request.threads, [&](std::size_t k, Workers&) {
        PileTrial& trial = trials[k];
        const std::shared_ptr<const Model> site = yardModel(trial.pile, dozer);
        Yard planned(site, 1), automatic(site, 1);
        trial.target = planned.target();
        trial.planned = levelByPlan(planned, model);
        trial.automatic = levelOnAutomatic(automatic);
        progress.advance(1);
    });
}

std::shared_ptr<const Model> onContinuum(const Model& yard, double spacing, const Request& request) {
    auto site = std::make_shared<Site>(*yard.site);
    site->rock = -std::max(std::round(kContinuumDepth / spacing), 3.0) * spacing;
    Model model = yard;
    model.site = site;
    GrainPlan plan = planContinuum(model, spacing);
    requireMemory(plan.bytes, "lab level: the continuum round the dozer", "give a larger --check-spacing");
    plan.mostLive = memoryLimit() / plan.bytes * plan.count;
    model.grains = std::make_shared<const GrainPlan>(std::move(plan));
    request.placement->choose(workloadOf(model));
    return withBackend(model, request.placement->backend());
}

// The first pass of the pile's plan, through the same valves.
void checkOnContinuum(const std::shared_ptr<const Model>& model, const BladePath& path, const Request& request,
                      Progress& progress, ContinuumCheck& check) {
    progress.plan("Checking a plan on the continuum", kStepsInAPass);
    check.spacing = model->grains->diameter;
    check.time = processorTimeOf([&] {
        Yard yard(model, request.threads);
        yard.afterEachStep = [&] {
            check.particles = std::max(check.particles, yard.world().readings().particles);
            request.placement->watch(yard.world().backend());
            progress.advance(1);
        };
        check.through = yard.pass(path);
        check.ground = turned(yard.survey().height);
    });
}

Result run(const Request& request, Progress& progress) {
    if (request.has("--model") && (request.has("--passes") || request.has("--epochs")))
        throw InputError("lab level: --passes and --epochs make a model, so they do not go with --model");
    const Dozer dozer = readMachineFile(dataFolder() / "assets/machines/dozer.json");
    LevelFindings found{.trials = choosePiles(request)};

    // All that may be refused comes before the work. The largest pile is the one that the continuum resolves best.
    std::shared_ptr<const Model> continuum;
    if (request.has("--check-spacing")) {
        const auto largest =
            std::ranges::max_element(found.trials, {}, [](const PileTrial& trial) { return trial.pile.volume(); });
        found.check.emplace().pile = largest - found.trials.begin();
        continuum = onContinuum(*yardModel(largest->pile, dozer), request.number("--check-spacing", 0) / 1000, request);
    }
    const std::string file = request.word("--model", "");
    found.model = !request.has("--model") ? learn(dozer, request, progress, found.learning.emplace())
                                          : readPassModel(file == "shipped" ? shippedPassModel().string() : file);
    found.levellingTime = processorTimeOf([&] { levelAll(found.trials, found.model, dozer, request, progress); });
    if (found.check)
        checkOnContinuum(continuum, found.trials[found.check->pile].planned.at(1).path, request, progress,
                         *found.check);
    return reportOf(found);
}

}  // namespace

Experiment levelExperiment() {
    using Kind = Option::Kind;
    return {
        "level",
        "Learn what a dozer's pass does, and level piles by planning through that",
        "",
        {{"--passes", "N", "To simulate and learn from (default: 60, or 1400 at the paper's size)", Kind::integer, 10,
          20000},
         {"--epochs", "N", "Of training (default: 100)", Kind::integer, 1, 10000},
         {"--piles", "N", "To level (default: 2, or 20)", Kind::integer, 1, 1000},
         {"--largest", "M3", "The volume of the largest of those (default: 1.3, or twice the paper's)", Kind::number,
          0.7, 4},
         {"--model", "FILE|shipped", "Plan with a model that is already trained", Kind::text},
         {"--check-spacing", "MM", "Also carry one plan out on the continuum, at this spacing", Kind::number, 20, 250}},
        run};
}

}  // namespace berm::lab
