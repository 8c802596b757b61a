// How an attempt went. It is stored in recordings and records, so it holds its own words and needs no exercise.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/training/rulebook.hpp"

namespace berm {

struct Fault {
    std::string rule;  // RuleText::key
    Severity severity = Severity::penalty;
    double time = 0;    // s
    Vec3 place{0};      // local axes
    double points = 0;  // taken off
    std::string title;
    std::string what;  // with the figure and the limit
    std::string instead;
};

struct ScorePart {
    std::string name;   // one of kAspectNames
    double score = 0;   // 0 to 100
    double weight = 0;  // its share of the total; 0 if it is not marked
};

// One round of work, from one filling of the tool to the next, s.
struct Cycle {
    static constexpr std::array<std::string_view, 5> kPhaseNames{"dig", "carry", "dump", "return", "idle"};

    double start = 0;
    std::array<double, kPhaseNames.size()> phases{};
    double load = 0;  // the most in the tool, kg
};

// The finished ground against the design, or against the starting ground if there is no design.
struct CutFillMap {
    static constexpr std::int16_t kNothing = -32768;
    static constexpr std::int16_t kNoData = -32767;  // in a gap of the survey

    bool againstDesign = false;
    Vec2 first{0};                    // the south-west sample, in the scenario's coordinates
    double spacing = 0;               // m
    int columns = 0, rows = 0;        // at most 160 each; 0 if no soil was moved
    std::vector<std::int16_t> above;  // mm, by rows from the south
};

struct GradeFigures {
    std::array<double, 3> bands{}, shares{};  // m, and the share of the area within each
    double overDug = 0, left = 0;             // below and above the design, m^3
    double area = 0;                          // m^2
};

struct StepResult {
    std::string prompt;
    std::optional<double> doneAt;  // s
};

struct Advice {
    std::string key;  // a rule's, or "grade", "over_digging", "dig", "idle", "fuel" and the like
    std::string title, text;
};

struct Score {
    std::string exercise, title;  // Exercise::id and title
    std::string machine;          // its model's name
    bool finished = false, passed = false;
    int total = 0;  // 0 to 100
    double passMark = 70;
    std::string verdict;  // a sentence: why it passed or did not
    double progress = 0;  // 0 to 1

    Vec3 origin{0};  // of local axes, in the scenario's coordinates

    std::vector<ScorePart> parts;
    std::vector<Fault> faults;  // in order of time, warnings too
    std::vector<StepResult> steps;
    std::vector<Cycle> cycles;
    std::optional<GradeFigures> grade;
    CutFillMap map;
    std::vector<Advice> practise;  // three things, the most useful first

    double time = 0, parTime = 0;  // s
    double fuel = 0, parFuel = 0;  // L
    double moved = 0;              // soil delivered by the tool, kg
};

// As summary.json has it under "exercise", where "faults" leaves out the "warnings". The map is only written if asked.
std::string scoreJson(const Score& score, bool withMap);

// Keys that it does not know are passed over. Throws std::runtime_error for anything that is not a score.
Score readScore(std::string_view json);

}  // namespace berm
