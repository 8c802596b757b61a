// Weather by name, and a scenario's "weather" key. docs/engineer/scenarios.md describes it.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "physics/world/weather.hpp"

namespace berm {

class JsonValue;

struct NamedWeather {
    std::string_view name;
    Weather weather;
};

// In the order for a menu. The first is a scenario's default.
std::span<const NamedWeather> namedWeathers();

std::optional<Weather> findWeather(std::string_view name);

// Throws an InputError that lists the names.
Weather weatherNamed(std::string_view name);

// A name, or an object that changes some fields of the weather named by its "like".
Weather readWeather(const JsonValue& value);

}  // namespace berm
