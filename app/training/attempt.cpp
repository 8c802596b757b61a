#include "app/training/attempt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/training/advice.hpp"
#include "app/training/cycles.hpp"
#include "app/training/grading.hpp"
#include "app/training/watchers.hpp"

namespace berm {
namespace {

// What never changes, so that copies share it.
struct Setting {
    Setting(std::shared_ptr<const Exercise> given, const Model& model)
        : exercise(std::move(given)), graded(gradedPoints(*exercise, model)) {
        for (const PlacedMachine& machine : model.machines) bulks.emplace_back(*machine.model);
    }

    Scrutiny scrutiny(const World& world) const { return {world, *exercise, bulks}; }

    std::shared_ptr<const Exercise> exercise;
    std::vector<GradePoints> graded;
    std::vector<Bulk> bulks;
};

enum class End { none, finished, failed, outOfTime, brokenDown };

double markOfRules(const std::vector<Fault>& faults, bool safety) {
    double mark = 100;
    for (std::size_t k = 0; k < kRules; ++k) {
        const RuleText& text = textOf(static_cast<Rule>(k));
        for (const Fault& fault : faults) mark -= text.safety == safety && fault.rule == text.key ? fault.points : 0;
    }
    return std::max(mark, 0.0);
}

// Full marks inside a third of what is allowed, falling to 60 at its edge.
std::optional<double> markOfMisses(const std::vector<double>& misses) {
    if (misses.empty()) return std::nullopt;
    double sum = 0;
    for (const double miss : misses) sum += std::min(120 - 60 * miss, 100.0);
    return sum / static_cast<double>(misses.size());
}

// Of the par for as much as has been done.
std::optional<double> markOfPar(double par, double used, double progress) {
    if (par <= 0) return std::nullopt;
    return used <= par * progress ? 100 : 100 * par * progress / used;
}

// Safety or care, if it is too poor for the other parts to make up for.
const ScorePart* poorPart(const Score& score, const Exercise& exercise) {
    for (const Aspect aspect : {Aspect::safety, Aspect::care}) {
        const ScorePart& part = score.parts[static_cast<std::size_t>(aspect)];
        if (part.weight > 0 && part.score < exercise.partPassMark) return &part;
    }
    return nullptr;
}

std::string verdictOn(const Score& score, const Exercise& exercise, End end) {
    const auto fail = std::find_if(score.faults.begin(), score.faults.end(),
                                   [](const Fault& fault) { return fault.severity == Severity::fail; });
    if (fail != score.faults.end()) return "Failed. " + fail->what;
    if (score.passed) return fmt::format("Passed with {}. The pass mark is {:g}.", score.total, score.passMark);
    if (const ScorePart* part = poorPart(score, exercise); part != nullptr && score.finished) {
        return fmt::format("Finished, but the mark for {} is {:.0f}, and it must be at least {:g}.", part->name,
                           std::floor(part->score), exercise.partPassMark);
    }
    if (score.finished)
        return fmt::format("Finished, but {} is under the pass mark of {:g}.", score.total, score.passMark);
    const char* why = end == End::outOfTime    ? "Time ran out"
                      : end == End::brokenDown ? "You shut down for a burst hose"
                                               : "Stopped";
    return fmt::format("{} with {:.0f} % of the work done.", why, std::floor(100 * score.progress));
}

}  // namespace

struct Attempt::Inside {
    Inside(std::shared_ptr<const Exercise> exercise, const World& world)
        : setting(std::make_shared<const Setting>(exercise, world.model())),
          coach(std::move(exercise), world),
          cab(setting->scrutiny(world)),
          handling(setting->scrutiny(world)),
          surroundings(setting->scrutiny(world)) {}

    End endOf(const Scrutiny& now) const {
        if (referee.failed() && now.exercise.stopOnFail) return End::failed;
        if (coach.done()) return End::finished;
        const std::vector<BurstHose>& hoses = now.readings.worksite.hoses;
        const bool burst =
            std::any_of(hoses.begin(), hoses.end(), [&](const BurstHose& hose) { return hose.machine == now.number; });
        if (burst && !now.machine.switches.ignition && now.exercise.steps[coach.step()].kind != Step::Kind::shutDown)
            return End::brokenDown;
        return time + kStep / 2 > now.exercise.timeLimit ? End::outOfTime : End::none;
    }

    std::shared_ptr<const Setting> setting;
    Coach coach;
    Referee referee;
    CabWatcher cab;
    HandlingWatcher handling;
    SurroundingsWatcher surroundings;
    TruckWatcher trucks;
    GroundWatcher ground;
    CycleClock cycles;
    End end = End::none;
    double time = 0, fuel = 0;  // s, L
};

Attempt::Attempt(std::shared_ptr<const Exercise> exercise, const World& world)
    : inside_(std::make_unique<Inside>(std::move(exercise), world)) {}

Attempt::Attempt(const Attempt& other) : inside_(std::make_unique<Inside>(*other.inside_)) {}

Attempt& Attempt::operator=(const Attempt& other) {
    if (this != &other) *inside_ = *other.inside_;
    return *this;
}

Attempt::~Attempt() = default;

void Attempt::observe(const World& world) {
    Inside& my = *inside_;
    if (over() || world.readings().time() == my.time) return;
    const Scrutiny now = my.setting->scrutiny(world);
    my.time = now.readings.time();
    my.fuel = now.machine.fuel;

    const std::size_t step = my.coach.step();
    my.coach.observe(world);
    if (my.coach.step() > step && now.exercise.steps[step].kind == Step::Kind::walkRound)
        CabWatcher::judgeWalk(now, my.referee);
    my.cab.watch(now, my.referee);
    my.handling.watch(now, my.referee);
    my.surroundings.watch(now, my.referee);
    my.trucks.watch(now, my.referee);
    my.ground.watch(now, my.referee);
    if (my.coach.done()) my.ground.finish(now, my.referee);
    my.cycles.watch(now);
    my.end = my.endOf(now);
}

bool Attempt::over() const {
    return inside_->end != End::none;
}

const Coach& Attempt::coach() const {
    return inside_->coach;
}

const std::vector<Fault>& Attempt::faults() const {
    return inside_->referee.faults();
}

Score Attempt::score(const World& world) const {
    const Inside& my = *inside_;
    const Exercise& exercise = *my.setting->exercise;
    Score score{.exercise = exercise.id,
                .title = exercise.title,
                .machine = world.model().machines[exercise.machine].model->name,
                .finished = my.coach.done(),
                .passMark = exercise.passMark,
                .progress = my.coach.progress(),
                .origin = world.model().origin,
                .faults = faults(),
                .cycles = my.cycles.cycles(),
                .map = mapGround(world, my.ground.workedBounds()),
                .time = my.time,
                .parTime = exercise.parTime,
                .fuel = my.fuel,
                .parFuel = exercise.parFuel,
                .moved = my.cycles.delivered()};
    for (std::size_t k = 0; k < exercise.steps.size(); ++k) {
        score.steps.push_back({exercise.steps[k].prompt});
        if (k < my.coach.step()) score.steps.back().doneAt = my.coach.doneAt()[k];
    }
    const std::optional<Grading> grading = gradeGround(world, my.setting->graded, exercise.rules.limits);
    if (grading) score.grade = grading->figures;

    const std::array<std::optional<double>, kAspectNames.size()> marks{
        markOfRules(score.faults, true), grading ? grading->mark : markOfMisses(my.coach.misses()),
        markOfPar(exercise.parTime, my.time, score.progress), markOfPar(exercise.parFuel, my.fuel, score.progress),
        markOfRules(score.faults, false)};
    double weights = 0, total = 0;
    for (std::size_t k = 0; k < marks.size(); ++k) weights += marks[k] ? exercise.weights[k] : 0;
    for (std::size_t k = 0; k < marks.size(); ++k) {
        const double weight = marks[k] && weights > 0 ? exercise.weights[k] / weights : 0;
        score.parts.push_back({std::string(kAspectNames[k]), marks[k].value_or(0), weight});
        total += weight * marks[k].value_or(0);
    }
    score.total = static_cast<int>(std::lround((weights > 0 ? total : 100) * score.progress));
    const bool barred = my.referee.failed() || poorPart(score, exercise) != nullptr;
    if (barred) score.total = std::min(score.total, std::max(static_cast<int>(std::ceil(exercise.passMark)) - 1, 0));
    score.passed = score.finished && !barred && score.total >= exercise.passMark;
    score.verdict = verdictOn(score, exercise, my.end);
    score.practise = adviseOn(score);
    return score;
}

}  // namespace berm
