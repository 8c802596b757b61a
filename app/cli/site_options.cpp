#include "app/cli/site_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/files/input_error.hpp"
#include "app/files/std_error.hpp"
#include "app/files/wording.hpp"
#include "app/run/progress.hpp"
#include "app/site/option_table.hpp"

namespace berm {
namespace {

std::string flagOf(const std::string& role, std::string_view key) {
    std::string flag = fmt::format("--{}{}{}", role, role.empty() ? "" : "-", key);
    std::replace(flag.begin(), flag.end(), '_', '-');
    return flag;
}

void take(const SurveyOption& option, const OptionValue& value, SurveyOptions& options) {
    try {
        option.set(options, value.text);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{} {}, got {}", value.option, error.what(), inQuotes(value.text)));
    }
}

}  // namespace

void addSurveyOptions(CommandLine& command, const std::string& role, SurveyOptions& options) {
    options.spell = [role](std::string_view key) { return flagOf(role, key); };
    for (const SurveyOption& option : surveyOptions()) {
        command.option(
            flagOf(role, option.key), std::string(option.valueName), std::string(option.help),
            [&option, &options](const OptionValue& value) { take(option, value, options); }, false);
    }
}

void addSurveyOptions(CommandLine& command, SurveyOptions& ground, SurveyOptions& design) {
    addSurveyOptions(command, "ground", ground);
    addSurveyOptions(command, "design", design);
    for (const SurveyOption& option : surveyOptions()) {
        if (option.key != "unit" && option.key != "height_unit" && option.key != "columns") continue;
        const auto takeForBoth = [&option, &ground, &design](const OptionValue& value) {
            for (SurveyOptions* options : {&ground, &design}) {
                if (option.get(*options).empty()) take(option, value, *options);
            }
        };
        command.option(flagOf("", option.key), std::string(option.valueName), "The same for both files", takeForBoth,
                       false);
    }
}

SiteBox readCrop(const OptionValue& value) {
    constexpr double kFarthest = 1e8;
    const std::vector<OptionValue> parts = value.parts();
    const char* allowed = "WEST,SOUTH,EAST,NORTH in metres, with west below east and south below north";
    if (parts.size() != 4) value.mustBe(allowed);
    const auto edge = [&](std::size_t k) { return parts[k].number(-kFarthest, kFarthest); };
    const SiteBox box{{edge(0), edge(1)}, {edge(2), edge(3)}};
    if (box.empty()) value.mustBe(allowed);
    return box;
}

void printNotes(const std::filesystem::path& file, const std::vector<std::string>& assumed,
                const std::vector<std::string>& warnings) {
    for (const std::string& note : assumed) printAside(fmt::format("note: {}: {}", file.string(), note));
    for (const std::string& note : warnings) printAside(fmt::format("warning: {}: {}", file.string(), note));
}

OnProgress taskProgress(const std::string& task) {
    return [line = std::make_shared<Progress>(1), task](double done) { line->showShare(task, done); };
}

}  // namespace berm
