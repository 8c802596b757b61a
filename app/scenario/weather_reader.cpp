#include "app/scenario/weather_reader.hpp"

#include <array>

#include "app/files/wording.hpp"
#include "app/scenario/json_reader.hpp"

namespace berm {
namespace {

constexpr std::array<NamedWeather, 10> kNamed{{
    {"fair", {}},
    {"clear", {.hour = 13, .cloud = 0}},
    {"cloudy", {.cloud = 0.72}},
    {"overcast", {.cloud = 1}},
    {"fog", {.hour = 9, .cloud = 0.8, .fog = 0.76}},
    {"rain", {.cloud = 1, .rain = 0.8}},
    {"dawn", {.hour = 5.6, .cloud = 0.2, .fog = 0.3}},
    {"evening", {.hour = 17.9}},
    {"dusk", {.hour = 19.05, .cloud = 0.35}},
    {"night", {.hour = 22.5, .cloud = 0.15}},
}};

std::vector<std::string_view> names() {
    std::vector<std::string_view> all;
    all.reserve(kNamed.size());
    for (const NamedWeather& named : kNamed) all.push_back(named.name);
    return all;
}

Weather readName(const JsonValue& value) {
    return kNamed.at(value.choice(names())).weather;
}

}  // namespace

std::span<const NamedWeather> namedWeathers() {
    return kNamed;
}

std::optional<Weather> findWeather(std::string_view name) {
    for (const NamedWeather& named : kNamed) {
        if (named.name == name) return named.weather;
    }
    return std::nullopt;
}

Weather weatherNamed(std::string_view name) {
    if (const auto weather = findWeather(name)) return *weather;
    throw InputError("there is no weather called " + inQuotes(name) + "; " + suggest(name, names()));
}

Weather readWeather(const JsonValue& value) {
    if (value.isText()) return readName(value);
    if (!value.isObject()) value.mustBe("one of " + listOf(names()) + R"(, or an object such as {"hour": 7})");
    value.allowKeys({"like", "hour", "cloud", "fog", "rain"});
    const auto like = value.find("like");
    const Weather base = like ? readName(*like) : Weather();
    return {.hour = value.numberOr("hour", {0, 24, "hours"}, base.hour),
            .cloud = value.numberOr("cloud", {0, 1, ""}, base.cloud),
            .fog = value.numberOr("fog", {0, 1, ""}, base.fog),
            .rain = value.numberOr("rain", {0, 1, ""}, base.rain)};
}

}  // namespace berm
