#include "app/importer/exports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <future>

#include "app/records/reports.hpp"
#include "app/run/as_built.hpp"
#include "app/site/georeference.hpp"
#include "app/ui/passage.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLongestStem = 120;  // bytes

// Letters of any script are kept.
std::string stemOf(const std::string& title) {
    std::string stem;
    for (const char letter : title) {
        const auto code = static_cast<unsigned char>(letter);
        if (stem.size() >= kLongestStem && (code & 0xC0U) != 0x80U) break;
        if (code >= 0x80 || std::isalnum(code) != 0) {
            stem += static_cast<char>(std::tolower(code));
        } else if (!stem.empty() && stem.back() != '-') {
            stem += '-';
        }
    }
    return stem;
}

std::string coordinatesOf(const Scenario& scenario) {
    const Georeference place = scenario.georeference ? *scenario.georeference : Georeference();
    const std::string_view unit = kUnitNames.at(static_cast<std::size_t>(place.unit));
    return fmt::format("The ground as it stands now, in {} ({}).",
                       place.systemName.empty() ? "the site's own coordinates" : place.systemName, unit);
}

}  // namespace

fs::path newExportFile(const fs::path& dataFolder, const std::string& title, const std::string& extension) {
    if (dataFolder.empty()) throw std::runtime_error("There is no data folder to save in. Set BERM_DATA_DIR.");
    for (int copy = 1;; ++copy) {
        const std::string stem = stemOf(title) + (copy > 1 ? fmt::format("-{}", copy) : "");
        fs::path file = fs::absolute(dataFolder) / "exports" / (stem + extension);
        std::error_code error;
        if (!fs::exists(file, error)) return file;
    }
}

void AsBuiltPage::save(const Scenario& scenario, const std::string& extension) {
    saved_.clear();
    problem_.clear();
    auto promise = std::make_shared<std::promise<std::shared_ptr<const World::Checkpoint>>>();
    const auto copy = promise->get_future().share();
    ask_([promise = std::move(promise)](const World& world) { promise->set_value(world.checkpoint()); });
    writing_.start(
        "Writing the surface",
        [this, copy, scenario, extension, folder = dataFolder_](const Errand::Report& report) -> Errand::Finish {
            const fs::path file = newExportFile(folder, scenario.model->name + " as built", extension);
            while (copy.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) report(0);
            writeAsBuilt(World(*copy.get(), 1), scenario, file);
            return [this, file] { saved_ = file; };
        },
        [this](const std::string& message) { problem_ = "It was not saved. " + message; });
}

// The page stays until the file is written, so that the user learns where it went.
bool AsBuiltPage::layOut(Ui& ui, const Box& room, const Scenario& scenario) {
    writing_.poll();
    time_ += ui.input().elapsed;
    if (writing_.busy()) {
        drawProgress(ui, {room.from, {room.to.x, room.from.y + 1.6F}}, writing_, time_);
        return true;
    }
    ui.column(room);
    ui.paragraph(ui.atlas().legible(coordinatesOf(scenario)), ink::kText);
    for (const auto& [name, extension] :
         {std::pair("GeoTIFF", ".tif"), std::pair("ASCII grid", ".asc"), std::pair("LandXML", ".xml")}) {
        if (ui.button(name, extension)) save(scenario, extension);
    }
    const bool leaving = ui.button("Back") || ui.back();
    ui.space(0.4F);
    if (!problem_.empty()) layOutPassage(ui, room.width(), problem_, ink::kWarning, true);
    if (!saved_.empty()) {
        layOutPassage(ui, room.width(), "Saved as\n" + saved_.string(), ink::kGood, true);
        ui.space(0.4F);
        if (ui.button("Open the folder") && !openOnDesktop(saved_.parent_path()))
            problem_ = "This desktop has nothing to open it with.";
    }
    ui.hints({{"Enter", "A", "Choose"}, {"Esc", "B", "Back"}});
    if (!leaving) return true;
    saved_.clear();
    problem_.clear();
    return false;
}

}  // namespace berm
