// The kinds of row, and the pages that are about the whole exercise.
#include "app/editor/fields.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/editor/stock.hpp"
#include "app/files/wording.hpp"
#include "app/scenario/rulebook_reader.hpp"
#include "app/scenario/soil_file.hpp"
#include "app/scenario/weather_reader.hpp"
#include "app/training/exercise.hpp"

namespace berm {
namespace {

// "Spoil set back" for "spoil_set_back".
std::string spokenKey(std::string_view key) {
    std::string words(key.ends_with("_deg") ? key.substr(0, key.size() - 4) : key);
    std::replace(words.begin(), words.end(), '_', ' ');
    return capitalised(words);
}

}  // namespace

void Fields::number(const std::string& label, const std::string& at, const Span& span, double fallback) {
    double value = file_.number(at, fallback);
    const std::string shown = fmt::format("{:.10g}{}{}", value, *span.unit != 0 ? " " : "", span.unit);
    if (ui_.slider(label, value, std::min(span.low, value), std::max(span.high, value), span.step, shown))
        file_.setNumber(at, value);
}

void Fields::flag(const std::string& label, const std::string& at, bool fallback) {
    bool on = file_.flag(at, fallback);
    if (ui_.toggle(label, on)) file_.setFlag(at, on);
}

void Fields::text(const std::string& label, const std::string& at, std::size_t most) {
    std::string words = file_.text(at);
    const FieldResult result = textField(ui_, label, words, most);
    if (result.changed) file_.setText(at, words);
    if (!result.pressed) return;
    asking_.prompt.open(label, words, "", most);
    asking_.at = at;
}

void Fields::choice(const std::string& label, const std::string& at, std::vector<std::string> names,
                    const std::string& fallback) {
    const std::string now = file_.text(at, fallback);
    auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), now) - names.begin());
    if (index == names.size()) names.push_back(now);
    if (ui_.choice(label, index, names)) file_.setText(at, names[index]);
}

// A switch that puts a key in, or takes it out.
bool Fields::present(const std::string& label, const std::string& at, const std::string& json) {
    bool on = file_.has(at);
    if (!ui_.toggle(label, on)) return on;
    if (on) file_.setJson(at, json);
    if (!on) file_.erase(at);
    return on;
}

// One of a list's things, by its number.
void Fields::among(const std::string& label, const std::string& at, const std::string& list) {
    std::vector<std::string> names(file_.count(list));
    for (std::size_t k = 0; k < names.size(); ++k) names[k] = nameOfThing(file_, fmt::format("{}/{}", list, k));
    if (names.size() < 2) return;
    std::size_t index = std::min(static_cast<std::size_t>(file_.number(at)), names.size() - 1);
    if (ui_.choice(label, index, names)) file_.setNumber(at, static_cast<double>(index));
}

const MachineModel* Fields::machineAt(const std::string& number) const {
    const std::vector<PlacedMachine>& machines = file_.scenario().model->machines;
    const auto index = static_cast<std::size_t>(file_.number(number));
    return index < machines.size() ? machines[index].model.get() : nullptr;
}

void Fields::exercise() {
    const Exercise usual;
    text("Name", "/name");
    text("Summary", "/exercise/summary", 200);
    among("Trainee's", "/exercise/machine", "/machines");
    ui_.label("Briefing");
    const std::size_t paragraphs = file_.count("/exercise/briefing");
    for (std::size_t k = 0; k < paragraphs; ++k)
        text(fmt::format("Paragraph {}", k + 1), fmt::format("/exercise/briefing/{}", k), 1000);
    if (ui_.button("Add a paragraph")) file_.insert("/exercise/briefing", paragraphs, "\"\"");
    if (paragraphs > 0 && ui_.button("Remove the last"))
        file_.erase(fmt::format("/exercise/briefing/{}", paragraphs - 1));
    ui_.label("Marking");
    number("Pass mark", "/exercise/pass_mark", {0, 100, 5}, usual.passMark);
    number("Safety and care", "/exercise/part_pass_mark", {0, 100, 5}, usual.partPassMark);
    number("Time limit", "/exercise/time_limit", {60, 3600, 60, "s"}, usual.timeLimit);
    number("Par time", "/exercise/par/time", {0, 1200, 10, "s"}, 0);
    number("Par fuel", "/exercise/par/fuel_l", {0, 10, 0.1, "L"}, 0);
    flag("A fail ends it", "/exercise/stop_on_fail", true);
    ui_.label("Weights");
    for (std::size_t k = 0; k < kAspectNames.size(); ++k)
        number(spokenKey(kAspectNames[k]), fmt::format("/exercise/weights/{}", kAspectNames[k]), {0, 100, 5},
               usual.weights[k]);
}

void Fields::site() {
    static const SoilLibrary kSoils = shippedSoils();
    if (file_.has("/terrain/size")) {
        number("East to west", "/terrain/size/0", {10, 200, 2, "m"}, 0);
        number("South to north", "/terrain/size/1", {10, 200, 2, "m"}, 0);
    }
    std::vector<std::string> names;
    for (const auto& entry : kSoils) names.push_back(entry.first);
    choice("Soil", "/terrain/soil", names, file_.scenario().model->soil.name);
    choice("Its type", "/exercise/limits/soil_type", {"A", "B", "C"}, "B");
    names.clear();
    for (const NamedWeather& named : namedWeathers()) names.emplace_back(named.name);
    choice("Weather", "/weather", names, file_.has("/weather") ? "as set" : names.front());
}

void Fields::rules() {
    const Rulebook usual;
    for (std::size_t k = 0; k < kRules; ++k) {
        const RuleText& rule = textOf(static_cast<Rule>(k));
        const std::string at = fmt::format("/exercise/rules/{}", rule.key);
        const std::string result(kSeverityNames[static_cast<std::size_t>(usual.sanctions[k].severity)]);
        ui_.label(std::string(rule.title));
        choice("Result", at + "/result", {kSeverityNames.begin(), kSeverityNames.end()}, result);
        if (file_.text(at + "/result", result) != "penalty") continue;
        const Sanction base =
            result == "penalty" ? usual.sanctions[k] : Sanction{Severity::penalty, kChangedRulePoints};
        number("Points", at + "/points", {0, 100, 1}, base.points);
        number("At most, in all", at + "/most", {0, 100, 5},
               std::max(base.most, file_.number(at + "/points", base.points)));
    }
}

void Fields::limits() {
    const MachineModel* trainee = machineAt("/exercise/machine");
    if (trainee == nullptr) return;
    const Limits usual = usualRulebook(*trainee).limits;
    for (const LimitKey& limit : limitKeys()) {
        const bool angle = limit.key.ends_with("_deg");
        const double value = angle ? std::round(degrees(usual.*limit.value)) : usual.*limit.value;
        const double step = angle ? 1 : std::pow(10, std::floor(std::log10(std::max(value, 0.005) / 4)));
        const std::string unit(angle ? "deg" : limit.range.unit);
        number(spokenKey(limit.key), fmt::format("/exercise/limits/{}", limit.key),
               {step * std::ceil(limit.range.low / step - 1e-9), std::min(std::max(4 * value, 1.0), limit.range.high),
                step, unit.c_str()},
               step * std::round(value / step));
    }
}

}  // namespace berm
