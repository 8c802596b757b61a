#include "app/records/samples.hpp"

#include <fmt/core.h>

#include <cmath>

#include "app/training/exercise.hpp"

namespace berm {
namespace {

constexpr Moment kFirstDay = 1'767'603'600;
constexpr int kExercises = 20, kClassSize = 20;

void addDetails(Score& score, double skill) {
    score.map = {.againstDesign = true, .first = {10, 14}, .spacing = 0.1, .columns = 60, .rows = 16};
    for (int row = 0; row < score.map.rows; ++row) {
        for (int column = 0; column < score.map.columns; ++column) {
            const double error = 300 * (1.05 - skill) * std::sin(0.2 * column + 9 * skill) * std::cos(0.25 * row);
            score.map.above.push_back(static_cast<std::int16_t>(error));
        }
    }
    score.grade = {{0.025, 0.05, 0.1}, {0.5 * skill, 0.75 * skill, skill}, 1 - skill, 0.8 * (1 - skill), 9.6};
    for (int k = 0; k < 8; ++k) {
        score.cycles.push_back({30.0 * k, {16 - 8 * skill + std::sin(k), 6, 3, 5, 6 * (1 - skill) * (k % 3)}, 1300});
    }
}

}  // namespace

Score sampleScore(int exercise, double skill, bool detailed) {
    Score score{.exercise = fmt::format("sample-{:02}", exercise + 1),
                .title = fmt::format("Sample exercise {}", exercise + 1),
                .machine = "excavator",
                .finished = true,
                .total = static_cast<int>(std::lround(40 + 58 * skill)),
                .progress = 1,
                .time = 420 - 180 * skill,
                .parTime = 240,
                .fuel = 2.2 - skill,
                .parFuel = 1.2,
                .moved = 10'400};
    score.passed = score.total >= score.passMark;
    score.verdict = score.passed ? "The work was done, above the pass mark." : "The score is below the pass mark.";
    for (const std::string_view name : kAspectNames) {
        score.parts.push_back({std::string(name), score.total + 2.0 - std::ssize(score.parts), 0.2});
    }
    score.steps = {{"Start the engine", 20}, {"Dig the trench to grade", score.time - 15}, {"Shut down", score.time}};
    for (int k = 0; k < 3; ++k) {
        const RuleText& rule = textOf(static_cast<Rule>((exercise / 4 + 5 * k) % static_cast<int>(kRules)));
        const std::string key(rule.key), title(rule.title), instead(rule.instead);
        score.practise.push_back({key, title, instead});
        if (skill > 0.8 - 0.25 * k) continue;
        score.faults.push_back({key, k == 0 ? Severity::warning : Severity::penalty, 60.0 + 70 * k, Vec3(0), 5.0 * k,
                                title, "A sample fault.", instead});
    }
    if (detailed) addDetails(score, skill);
    return score;
}

void fillWithSamples(Records& records, int trainees, int attemptsEach) {
    records.together([&] {
        std::vector<RecordId> ids;
        for (int k = 0; k < trainees; ++k) {
            const RecordId group = records.addClass(fmt::format("Class {}", k / kClassSize + 1));
            ids.push_back(records.addTrainee(fmt::format("Trainee {}", k + 1), fmt::format("T{:03}", k + 1), group));
        }
        // In turns, so that one trainee's rows lie all over the file, as they would.
        for (int turn = 0; turn < attemptsEach; ++turn) {
            for (const RecordId id : ids) {
                const double luck = std::sin(static_cast<double>(7 * id) + 2.4 * turn);
                const double skill = 0.25 + 0.5 * turn / attemptsEach + 0.25 * luck;
                const Sitting sitting{
                    .trainee = id, .exam = turn % 5 == 4, .at = kFirstDay + 86'400 * (turn / 3) + 900 * (turn % 3)};
                records.save(sitting, sampleScore(turn / 3 % kExercises, skill, turn + 1 == attemptsEach));
            }
        }
    });
}

}  // namespace berm
