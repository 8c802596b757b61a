#include "app/scenario/survey_options.hpp"

#include <fmt/format.h>

#include "app/site/option_table.hpp"

namespace berm {
namespace {

constexpr Range kAnyNumber{-1.8e39, 1.8e39, ""};

std::string textOf(const JsonValue& value, const SurveyOption& option) {
    if (option.key == "corner") {
        const Vec2 corner = value.vec2(kAnyNumber);
        return fmt::format("{},{}", corner.x, corner.y);
    }
    if (option.key == "surface" && !value.isText()) return std::to_string(value.integer(1, 100'000));
    return option.numeric ? fmt::format("{}", value.number(kAnyNumber)) : value.text();
}

}  // namespace

SurveyOptions readSurveyOptions(const JsonValue& owner) {
    SurveyOptions options;
    options.spell = [](std::string_view key) { return fmt::format(R"("{}" in "read")", key); };
    const auto read = owner.find("read");
    if (!read) return options;

    std::vector<std::string_view> keys;
    for (const SurveyOption& option : surveyOptions()) keys.push_back(option.key);
    read->allowKeys(keys);
    for (const SurveyOption& option : surveyOptions()) {
        const auto value = read->find(option.key);
        if (!value) continue;
        const std::string text = textOf(*value, option);
        try {
            option.set(options, text);
        } catch (const InputError& error) {
            value->fail(error.what());
        }
    }
    return options;
}

}  // namespace berm
