#pragma once

#include <span>

#include "app/scenario/json_reader.hpp"
#include "app/training/rulebook.hpp"

namespace berm {

struct MachineModel;

// What a rule costs once it has been made a penalty, if no points are given.
inline constexpr double kChangedRulePoints = 25;

// The limits that are single numbers. A key that ends in "_deg" is in degrees, and its value in radians.
struct LimitKey {
    std::string_view key;
    double Limits::*value;
    Range range;
};
std::span<const LimitKey> limitKeys();

Rulebook usualRulebook(const MachineModel& machine);

// An exercise's "limits" and "rules", over the defaults for the trainee's machine.
Rulebook readRulebook(const JsonValue& exercise, const MachineModel& machine);

}  // namespace berm
