// What the readers of a machine file's sections share.
#pragma once

#include "app/scenario/shape_reader.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {

inline constexpr Range kPartPlace{-100, 100, "m"};
inline constexpr Range kPartLength{0.01, 100, "m"};
inline constexpr Range kPartAngle{-360, 360, "degrees"};
inline constexpr std::size_t kMostParts = 32;  // of each sort

// The members of an object that may be left out.
std::vector<JsonValue> partsOrNone(const JsonValue& top, std::string_view key);

// Among the bodies read so far.
int namedBody(const MachineModel& model, const JsonValue& name);
int hingedBody(const MachineModel& model, const JsonValue& name);
Mount readMount(const MachineModel& model, const JsonValue& mount);

// Whether the body is a loop's link or rocker.
bool followsLoop(const MachineModel& model, int body);

}  // namespace berm
