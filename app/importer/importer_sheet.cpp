// The page of one file: what it holds, what was assumed, and the rows that say otherwise.
#include <algorithm>

#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"
#include "app/importer/importer.hpp"
#include "app/importer/option_rows.hpp"
#include "app/site/option_table.hpp"
#include "app/ui/passage.hpp"

namespace berm {
namespace {

constexpr const char* kAsFound = "As found";

// Of a file that has never been read, only the extension hints at the format.
bool bearsOn(const SurveyOption& option, const DraftFile& file) {
    const std::string extension = lowerCase(file.path.extension().string());
    const std::string_view format = optionRow(option.key).format;
    const std::string_view likely = extension == ".png"   ? "PNG heightmap"
                                    : extension == ".xml" ? "LandXML"
                                                          : "point file";
    return format.empty() || format == (file.format.empty() ? likely : file.format) ||
           !option.get(file.options).empty() || file.refusal.find(file.options.named(option.key)) != std::string::npos;
}

void layOutFindings(Ui& ui, const Box& room, const DraftFile& file, const std::string& problem) {
    ui.column(room);
    const auto group = [&](const std::string& label, const std::vector<std::string>& lines, ImU32 colour) {
        if (lines.empty() || lines.front().empty()) return;
        ui.label("  " + label);
        for (const std::string& line : lines) {
            layOutPassage(ui, room.width(), line, colour, colour != ink::kWarning);
            ui.space(0.2F);
        }
        ui.space(0.4F);
    };
    std::vector<std::string> facts;
    facts.reserve(file.facts.size());
    for (const auto& [name, value] : file.facts) facts.push_back(std::string(name).append(":  ").append(value));
    group("NOT CHANGED", {problem}, ink::kWarning);
    group("NOT READ", {file.refusal}, ink::kWarning);
    group("WARNINGS", file.warnings, ink::kText);
    group("ASSUMED", file.assumed, ink::kText);
    group("IN THE FILE", facts, ink::kText);
}

}  // namespace

// The table can only set an option, so the others are set afresh.
void Importer::setOption(SiteRole role, const SurveyOption& option, const std::string& text) {
    try {
        SurveyOptions options;
        for (const SurveyOption& each : surveyOptions()) {
            const std::string value = each.key == option.key ? text : each.get(draft_.file(role).options);
            if (!value.empty()) each.set(options, value);
        }
        draft_.setOptions(role, options);
        optionProblem_.clear();
    } catch (const InputError& error) {
        optionProblem_ = optionLabel(option.key) + " " + error.what() + ", but was \"" + text + "\".";
    }
}

void Importer::layOutOption(Ui& ui, SiteRole role, const SurveyOption& option) {
    const DraftFile& file = draft_.file(role);
    const std::string label = optionLabel(option.key), value = option.get(file.options);
    const auto type = [&] {
        ask(label, value, std::string(option.help) + ". Leave it empty to go by the file.",
            [this, role, &option](const std::string& text) { setOption(role, option, text); });
    };
    std::vector<std::pair<std::string, std::string>> choices = optionRow(option.key).choices;
    for (std::size_t k = 0; option.key == "surface" && k < file.surfaces.size(); ++k)
        choices.emplace_back(std::to_string(k + 1), ui.atlas().legible(file.surfaces[k]));
    if (choices.empty()) {
        if (ui.button(label, value.empty() ? kAsFound : ui.atlas().legible(value))) type();
        return;
    }
    choices.emplace(choices.begin(), "", kAsFound);
    auto index = static_cast<std::size_t>(
        std::find_if(choices.begin(), choices.end(), [&](const auto& own) { return own.first == value; }) -
        choices.begin());
    if (index == choices.size()) choices.emplace_back(value, value);
    std::vector<std::string> names(choices.size());
    std::transform(choices.begin(), choices.end(), names.begin(), [](const auto& own) { return own.second; });
    if (ui.choice(label, index, names)) setOption(role, option, choices[index].first);
    if (option.key == "columns" && ui.button("Other columns", "Type the letters")) type();
}

void Importer::layOutSheet(Ui& ui, SiteRole role) {
    const DraftFile& file = draft_.file(role);
    if (std::exchange(sheetOpened_, false)) ui.forgetFocus("importer file");
    const Box room = ui.page("importer file", kSiteRoleNames.at(static_cast<std::size_t>(role)),
                             ui.atlas().legible(file.path.string()));
    const float divide = room.from.x + std::min(24.0F, 0.47F * room.width());
    ui.column({room.from, {divide, room.to.y}});
    if (ui.mainButton("Done") || ui.back()) sheet_.reset();
    if (ui.button("Choose another file")) browse(role);
    if (ui.button("Read it again")) draft_.readAgain(role);
    if (ui.button("Remove it")) {
        draft_.choose(role, "");
        sheet_.reset();
    }
    ui.space(0.4F);
    for (const SurveyOption& option : surveyOptions()) {
        if (role != SiteRole::photo && bearsOn(option, file)) layOutOption(ui, role, option);
    }
    if (role == SiteRole::ground && file.surfaces.size() > 1 && ui.button("Another surface is the design")) {
        draft_.designFromGroundsFile();
        showSheet(SiteRole::design);
    }
    layOutFindings(ui, {{divide + 1.2F, room.from.y}, room.to}, file, optionProblem_);
    layOutWork(ui, room);
    ui.hints({{"Arrows", "D-pad", "Move or change"}, {"Enter", "A", "Choose"}, {"Esc", "B", "Back"}});
}

}  // namespace berm
