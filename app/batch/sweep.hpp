// The values that a key takes in turn.
#pragma once

#include <array>
#include <memory>

#include "app/batch/key_path.hpp"

namespace berm::batch {

inline constexpr std::size_t kMostJobs = 100'000;

// The options of `berm run` that a job may have. Each is swept as the key run.NAME.
inline constexpr std::array<std::string_view, 6> kRunOptions{"operator", "duration",    "engine",
                                                             "backend",  "soil_detail", "active_domain"};

struct Axis {
    std::string key;
    KeyPath path;
    std::vector<JsonNode> values;
    std::string where;  // it was given, for errors

    const std::string* runOption() const;  // null for a key of the scenario
};

using Axes = std::vector<std::shared_ptr<const Axis>>;

// Each of these throws an InputError that starts with `where`.
std::shared_ptr<const Axis> makeAxis(std::string_view key, std::vector<JsonNode> values, const std::string& where);

// With both ends, if the last step lands on `to`.
std::vector<JsonNode> valuesFrom(double from, double to, double step, const std::string& where);

// Beyond the first of each axis. Every one makes a job or more, so a count can be refused before the rest are made.
std::size_t valuesOf(const Axes& axes);
void checkValues(std::size_t count, const std::string& where);

// Such as "terrain.soil=clay,dry-sand;machines[0].at[1]=2:6:0.5".
Axes readAxes(std::string_view text, const std::string& where);

// Adds to axes that were given in one place, where no key may come twice.
void addAxis(Axes& axes, std::shared_ptr<const Axis> axis);

}  // namespace berm::batch
