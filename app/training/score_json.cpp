#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "app/training/score.hpp"

namespace berm {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value) {
    return std::round(value * 1e4) / 1e4;
}

// The library would cast a number of any size.
template <class Whole>
Whole wholeOf(const Json& json) {
    const auto number = json.get<double>();
    if (number < std::numeric_limits<Whole>::min() || number > std::numeric_limits<Whole>::max())
        throw std::runtime_error("not a score: a whole number in it is too large");
    return static_cast<Whole>(number);
}

Json toJson(const Vec3& point) {
    return {rounded(point.x), rounded(point.y), rounded(point.z)};
}

Vec3 pointOf(const Json& list) {
    return {list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>()};
}

Json toJson(const Fault& fault, const Vec3& origin) {
    return {{"rule", fault.rule},
            {"result", kSeverityNames[static_cast<std::size_t>(fault.severity)]},
            {"t", rounded(fault.time)},
            {"at", toJson(fault.place + origin)},
            {"points", rounded(fault.points)},
            {"title", fault.title},
            {"what", fault.what},
            {"instead", fault.instead}};
}

Fault faultOf(const Json& json, const Vec3& origin) {
    const auto* result = std::find(kSeverityNames.begin(), kSeverityNames.end(), json.value("result", ""));
    return {json.at("rule").get<std::string>(),
            result == kSeverityNames.end() ? Severity::penalty : static_cast<Severity>(result - kSeverityNames.begin()),
            json.at("t").get<double>(),
            pointOf(json.at("at")) - origin,
            json.value("points", 0.0),
            json.value("title", ""),
            json.value("what", ""),
            json.value("instead", "")};
}

Json toJson(const Cycle& cycle) {
    Json json{{"t", rounded(cycle.start)}, {"load", std::round(cycle.load)}};
    for (std::size_t k = 0; k < cycle.phases.size(); ++k)
        json[std::string(Cycle::kPhaseNames[k])] = rounded(cycle.phases[k]);
    return json;
}

Cycle cycleOf(const Json& json) {
    Cycle cycle{.start = json.value("t", 0.0), .load = json.value("load", 0.0)};
    for (std::size_t k = 0; k < cycle.phases.size(); ++k)
        cycle.phases[k] = json.value(std::string(Cycle::kPhaseNames[k]), 0.0);
    return cycle;
}

CutFillMap mapOf(const Json& json) {
    CutFillMap map{json.at("against_design").get<bool>(),
                   {json.at("first").at(0).get<double>(), json.at("first").at(1).get<double>()},
                   json.at("spacing").get<double>(),
                   wholeOf<int>(json.at("columns")),
                   wholeOf<int>(json.at("rows"))};
    for (const Json& height : json.at("above_mm")) map.above.push_back(wholeOf<std::int16_t>(height));
    if (map.columns < 0 || map.rows < 0 || std::ssize(map.above) != std::int64_t{map.columns} * map.rows)
        throw std::runtime_error("the score's map is not of the size that it says");
    return map;
}

const Json& listOf(const Json& json, const char* key) {
    static const Json kNone = Json::array();
    return json.contains(key) ? json.at(key) : kNone;
}

Score scoreOf(const Json& json) {
    Score score{.exercise = json.value("id", ""),
                .title = json.value("title", ""),
                .machine = json.value("machine", ""),
                .finished = json.value("finished", false),
                .passed = json.at("passed").get<bool>(),
                .total = wholeOf<int>(json.at("score")),
                .passMark = json.value("pass_mark", 70.0),
                .verdict = json.value("verdict", ""),
                .progress = json.value("progress", 0.0),
                .origin = json.contains("origin") ? pointOf(json.at("origin")) : Vec3(0),
                .time = json.value("time_s", 0.0),
                .parTime = json.value("par_time_s", 0.0),
                .fuel = json.value("fuel_l", 0.0),
                .parFuel = json.value("par_fuel_l", 0.0),
                .moved = json.value("delivered_kg", 0.0)};
    for (const Json& part : listOf(json, "parts"))
        score.parts.push_back({part.value("name", ""), part.value("score", 0.0), part.value("weight", 0.0)});
    for (const char* key : {"faults", "warnings"}) {
        for (const Json& fault : listOf(json, key)) score.faults.push_back(faultOf(fault, score.origin));
    }
    std::stable_sort(score.faults.begin(), score.faults.end(),
                     [](const Fault& a, const Fault& b) { return a.time < b.time; });
    for (const Json& step : listOf(json, "steps")) {
        score.steps.push_back({step.value("prompt", "")});
        if (step.contains("done_at")) score.steps.back().doneAt = step.at("done_at").get<double>();
    }
    for (const Json& cycle : listOf(json, "cycles")) score.cycles.push_back(cycleOf(cycle));
    for (const Json& advice : listOf(json, "practise"))
        score.practise.push_back({advice.value("key", ""), advice.value("title", ""), advice.value("text", "")});
    if (json.contains("grade")) {
        const Json& grade = json.at("grade");
        score.grade = {grade.at("bands").get<std::array<double, 3>>(), grade.at("shares").get<std::array<double, 3>>(),
                       grade.value("over_dug_m3", 0.0), grade.value("left_m3", 0.0), grade.value("area_m2", 0.0)};
    }
    if (json.contains("map")) score.map = mapOf(json.at("map"));
    return score;
}

}  // namespace

std::string scoreJson(const Score& score, bool withMap) {
    Json json{{"passed", score.passed},
              {"score", score.total},
              {"faults", Json::array()},
              {"warnings", Json::array()},
              {"id", score.exercise},
              {"title", score.title},
              {"machine", score.machine},
              {"finished", score.finished},
              {"verdict", score.verdict},
              {"pass_mark", score.passMark},
              {"progress", rounded(score.progress)},
              {"time_s", rounded(score.time)},
              {"par_time_s", score.parTime},
              {"fuel_l", rounded(score.fuel)},
              {"par_fuel_l", score.parFuel},
              {"delivered_kg", std::round(score.moved)},
              {"origin", toJson(score.origin)}};
    for (const char* key : {"parts", "steps", "cycles", "practise"}) json[key] = Json::array();
    for (const Fault& fault : score.faults)
        json[fault.severity == Severity::warning ? "warnings" : "faults"].push_back(toJson(fault, score.origin));
    for (const ScorePart& part : score.parts)
        json["parts"].push_back(
            {{"name", part.name}, {"score", rounded(part.score)}, {"weight", rounded(part.weight)}});
    for (const StepResult& step : score.steps) {
        json["steps"].push_back({{"prompt", step.prompt}});
        if (step.doneAt) json["steps"].back()["done_at"] = rounded(*step.doneAt);
    }
    for (const Cycle& cycle : score.cycles) json["cycles"].push_back(toJson(cycle));
    for (const Advice& advice : score.practise)
        json["practise"].push_back({{"key", advice.key}, {"title", advice.title}, {"text", advice.text}});
    if (const std::optional<GradeFigures>& grade = score.grade) {
        json["grade"] = {{"bands", grade->bands},
                         {"shares", toJson(Vec3{grade->shares[0], grade->shares[1], grade->shares[2]})},
                         {"over_dug_m3", rounded(grade->overDug)},
                         {"left_m3", rounded(grade->left)},
                         {"area_m2", rounded(grade->area)}};
    }
    if (const CutFillMap& map = score.map; withMap) {
        json["map"] = {{"against_design", map.againstDesign},
                       {"first", {map.first.x, map.first.y}},
                       {"spacing", map.spacing},
                       {"columns", map.columns},
                       {"rows", map.rows},
                       {"above_mm", map.above}};
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Score readScore(std::string_view json) {
    try {
        return scoreOf(Json::parse(json));
    } catch (const Json::exception& error) {
        throw std::runtime_error(std::string("not a score: ") + error.what());
    }
}

}  // namespace berm
