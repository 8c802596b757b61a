#include "app/scenario/rulebook_reader.hpp"

#include <algorithm>

#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

constexpr Range kLength{0, 100, "m"}, kTime{0, 3600, "s"}, kAngle{1, 90, "degrees"}, kShare{0, 1, ""};
constexpr Range kSetBack{0, 10, "m"};  // all of which is searched for an edge

constexpr auto kLimits = std::to_array<LimitKey>({
    {"trench_depth", &Limits::trenchDepth, {0.2, 100, "m"}},
    {"trench_tolerance_deg", &Limits::trenchTolerance, {0, 45, "degrees"}},
    {"trench_length", &Limits::trenchLength, kLength},
    {"edge_depth", &Limits::edgeDepth, {0.3, 100, "m"}},
    {"spoil_set_back", &Limits::spoilSetBack, kSetBack},
    {"spoil_height", &Limits::spoilHeight, {0.01, 100, "m"}},
    {"spoil_area", &Limits::spoilArea, {0, 1000, "m^2"}},
    {"spoil_time", &Limits::spoilTime, kTime},
    {"machine_set_back", &Limits::machineSetBack, kSetBack},
    {"service_clearance", &Limits::serviceClearance, kLength},
    {"line_clearance", &Limits::lineClearance, {0.01, 100, "m"}},
    {"line_kilovolts", &Limits::lineKilovolts, {0, 2000, "kV"}},
    {"line_per_kilovolt", &Limits::linePerKilovolt, {0, 1, "m"}},
    {"cab_margin", &Limits::cabMargin, kLength},
    {"strike_speed", &Limits::strikeSpeed, {0, 100, "m/s"}},
    {"drop_height", &Limits::dropHeight, kLength},
    {"payload", &Limits::payload, {1, 1e6, "kg"}},
    {"overload_share", &Limits::overloadShare, kShare},
    {"person_margin", &Limits::personMargin, {0, 8, "m"}},
    {"carry_low", &Limits::carryLow, kLength},
    {"carry_high", &Limits::carryHigh, kLength},
    {"carry_tolerance", &Limits::carryTolerance, kLength},
    {"carry_free", &Limits::carryFree, kLength},
    {"slope_along_deg", &Limits::slopeAlong, kAngle},
    {"slope_across_deg", &Limits::slopeAcross, kAngle},
    {"rollover_deg", &Limits::rollover, kAngle},
    {"spin_slip", &Limits::spinSlip, kShare},
    {"spin_time", &Limits::spinTime, kTime},
    {"end_stop_speed", &Limits::endStopSpeed, kShare},
    {"sweep_force", &Limits::sweepForce, {0, 1e7, "N"}},
    {"sweep_time", &Limits::sweepTime, kTime},
    {"relief_time", &Limits::reliefTime, kTime},
    {"horn_time", &Limits::hornTime, kTime},
    {"grounded_height", &Limits::groundedHeight, kLength},
    {"hose_time", &Limits::hoseTime, kTime},
    {"downhill_deg", &Limits::downhill, kAngle},
    {"release_height", &Limits::releaseHeight, kLength},
    {"stray_depth", &Limits::strayDepth, {0.05, 100, "m"}},
    {"stray_area", &Limits::strayArea, {0, 1000, "m^2"}},
    {"stray_margin", &Limits::strayMargin, kLength},
    {"stray_reach", &Limits::strayReach, kLength},
    {"spill_volume", &Limits::spillVolume, {0.05, 1000, "m^3"}},
    {"abuse_repeat", &Limits::abuseRepeat, {1, 3600, "s"}},
    {"over_dig", &Limits::overDig, {1, 10, ""}},
});

std::array<double, 3> readThree(const JsonValue& value, const Range& range) {
    const Vec3 three = value.vec3(range);
    return {three.x, three.y, three.z};
}

void readLimits(const JsonValue& given, Limits& limits) {
    std::vector<std::string_view> keys{"soil_type", "trench_sides_deg", "end_stops_free", "grade_bands", "grade_marks"};
    for (const LimitKey& limit : kLimits) keys.push_back(limit.key);
    given.allowKeys(keys);
    for (const LimitKey& limit : kLimits) {
        const auto value = given.find(limit.key);
        if (!value) continue;
        const double number = value->number(limit.range);
        limits.*limit.value = limit.key.ends_with("_deg") ? radians(number) : number;
    }
    if (const auto type = given.find("soil_type")) limits.soilType = static_cast<int>(type->choice({"A", "B", "C"}));
    if (const auto sides = given.find("trench_sides_deg")) {
        limits.trenchSides = readThree(*sides, kAngle);
        for (double& side : limits.trenchSides) side = radians(side);
    }
    limits.endStopsFree = given.integerOr("end_stops_free", 0, 1000, limits.endStopsFree);
    if (const auto marks = given.find("grade_marks")) limits.gradeMarks = readThree(*marks, {0, 100, ""});
    if (const auto bands = given.find("grade_bands")) {
        limits.gradeBands = readThree(*bands, {0.001, 10, "m"});
        if (!std::is_sorted(limits.gradeBands.begin(), limits.gradeBands.end()))
            bands->mustBe("three widths, the narrowest first");
    }
    if (limits.carryLow > limits.carryHigh) given.fail("has carry_low above carry_high; give both");
}

void readSanctions(const JsonValue& given, Rulebook& book) {
    std::vector<std::string_view> keys;
    for (std::size_t k = 0; k < kRules; ++k) keys.push_back(textOf(static_cast<Rule>(k)).key);
    given.allowKeys(keys);
    for (std::size_t k = 0; k < kRules; ++k) {
        const auto rule = given.find(keys[k]);
        if (!rule) continue;
        rule->allowKeys({"result", "points", "most"});
        Sanction& sanction = book.sanctions[k];
        if (const auto result = rule->find("result")) {
            const auto severity = static_cast<Severity>(result->choice({kSeverityNames.begin(), kSeverityNames.end()}));
            if (severity != sanction.severity)
                sanction = {severity, severity == Severity::fail ? 100.0 : kChangedRulePoints};
        }
        sanction.points = rule->numberOr("points", {0, 100, ""}, sanction.points);
        sanction.most = rule->numberOr("most", {0, 100, ""}, std::max(sanction.most, sanction.points));
    }
}

}  // namespace

std::span<const LimitKey> limitKeys() {
    return kLimits;
}

Rulebook usualRulebook(const MachineModel& machine) {
    constexpr double kStandardMass = 21'000;  // kg
    Rulebook book;
    book.limits.sweepForce *= machine.mass() / kStandardMass;
    if (machine.swingBody >= 0) {
        book.limits.carryLow = 0.2;
        book.limits.carryHigh = 0.3;
    }
    return book;
}

Rulebook readRulebook(const JsonValue& exercise, const MachineModel& machine) {
    Rulebook book = usualRulebook(machine);
    if (const auto limits = exercise.find("limits")) readLimits(*limits, book.limits);
    if (const auto rules = exercise.find("rules")) readSanctions(*rules, book);
    return book;
}

}  // namespace berm
