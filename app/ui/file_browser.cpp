#include "app/ui/file_browser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "app/files/natural_order.hpp"
#include "app/files/wording.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostListed = 20000, kMostShown = 500, kLongestPath = 1000;
constexpr float kSideWidth = 15;

fs::path homeFolder() {
    const char* home = std::getenv("HOME");
    if (home == nullptr) home = std::getenv("USERPROFILE");
    return home != nullptr ? home : "";
}

std::string sizeOf(const fs::directory_entry& entry) {
    std::error_code error;
    const auto bytes = static_cast<double>(entry.file_size(error));
    if (error) return "";
    return bytes < 1e6 ? fmt::format("{:.0f} kB", std::ceil(bytes / 1e3)) : fmt::format("{:.1f} MB", bytes / 1e6);
}

// As a file manager copies it, or a shell takes it.
fs::path typedPath(std::string text) {
    const std::size_t first = text.find_first_not_of(" \"'");
    text = first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \"'") + 1 - first);
    if (text.starts_with("file://")) text.erase(0, 7);
    return text == "~" || text.starts_with("~/") ? homeFolder().string() + text.substr(1) : text;
}

}  // namespace

void FileBrowser::open(std::string title, const fs::path& folder) {
    title_ = std::move(title);
    open_ = true;
    prompt_ = {};
    std::error_code error;
    const fs::path home = homeFolder(), working = fs::current_path(error);
    places_ = {{home, "Home"},
               {home / "Downloads", "Downloads"},
               {home / "Documents", "Documents"},
               {home / "Desktop", "Desktop"},
               {working, "Working folder"},
               {"/media" / home.filename(), "Drives"},
               {"/run/media" / home.filename(), "Drives"},
               {working.root_path(), "This computer"}};
    std::erase_if(places_,
                  [&](const Entry& at) { return !at.path.is_absolute() || !fs::is_directory(at.path, error); });
    enter(!folder.empty() ? folder : !folder_.empty() ? folder_ : working);
}

void FileBrowser::enter(const fs::path& folder) {
    std::error_code error;
    folder_ = fs::absolute(folder, error).lexically_normal();
    if (!folder_.has_filename()) folder_ = folder_.parent_path();
    entries_.clear();
    filter_.clear();
    entered_ = true;
    for (fs::directory_iterator at(folder_, error), end; !error && at != end && entries_.size() < kMostListed;
         at.increment(error)) {
        std::error_code ignored;
        const std::string name = at->path().filename().string();
        if (name.starts_with('.')) continue;
        if (at->is_directory(ignored)) entries_.push_back({at->path(), name + "/", "Folder", 0});
        if (at->is_regular_file(ignored))
            entries_.push_back({at->path(), name, sizeOf(*at), likely_(at->path()) ? 1 : 2});
    }
    problem_ = error ? "This folder cannot be read: " + error.message() + "." : "";
    std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
        return a.rank != b.rank ? a.rank < b.rank
                                : withNumbersPadded(lowerCase(a.name)) < withNumbersPadded(lowerCase(b.name));
    });
}

std::optional<fs::path> FileBrowser::follow(const fs::path& path) {
    std::error_code error;
    if (fs::is_regular_file(path, error)) {
        open_ = false;
        folder_ = path.parent_path();
        return path;
    }
    if (fs::is_directory(path, error)) {
        enter(path);
    } else {
        problem_ = "There is no file or folder " + path.string();
    }
    return std::nullopt;
}

void FileBrowser::layOutPlaces(Ui& ui) {
    if (ui.button("Up one folder") || ui.take(Nav::previous)) enter(folder_.parent_path());
    if (ui.button("Type a path")) prompt_.open("Type a path", "", "In full, or from " + folder_.string(), kLongestPath);
    ui.space(0.5F);
    for (const Entry& place : places_) {
        if (ui.button(place.name)) enter(place.path);
    }
}

// Typing keeps to the names that hold what was typed.
std::optional<fs::path> FileBrowser::layOutEntries(Ui& ui, const Box& room) {
    const std::string before = filter_;
    ui.wantText();
    filter_ += lowerCase(ui.input().typed);
    if (ui.input().edit == Edit::backspace) filter_.clear();
    entered_ = entered_ || filter_ != before;

    ui.column(room);
    if (!advice_.empty()) ui.paragraph(advice_);
    if (!problem_.empty()) ui.paragraph(ui.atlas().legible(problem_), ink::kWarning);
    if (!filter_.empty()) ui.label(ui.atlas().legible("Names with \"" + filter_ + "\". Backspace shows all."));
    std::optional<fs::path> pressed;
    std::size_t matches = 0;
    bool anyLikely = false;
    for (const Entry& entry : entries_) {
        if (!filter_.empty() && lowerCase(entry.name).find(filter_) == std::string::npos) continue;
        if (++matches > kMostShown) continue;
        if (ui.button(ui.atlas().legible(entry.name), entry.detail)) pressed = entry.path;
        const bool firstLikely = entry.rank == 1 && !std::exchange(anyLikely, true) && filter_.empty();
        if ((matches == 1 || firstLikely) && ui.fresh()) ui.focusHere();
    }
    if (matches == 0 && problem_.empty()) ui.paragraph("There is nothing here.");
    if (matches > kMostShown) ui.button(fmt::format("{} more: type a part of the name", matches - kMostShown));
    return pressed;
}

std::optional<fs::path> FileBrowser::layOut(Ui& ui) {
    if (prompt_.isOpen()) return prompt_.draw(ui) ? follow(folder_ / typedPath(prompt_.text())) : std::nullopt;
    if (std::exchange(entered_, false)) ui.forgetFocus("browser");
    const Box room = ui.page("browser", title_, ui.atlas().legible(folder_.string()));
    ui.column({room.from, {room.from.x + kSideWidth, room.to.y}});
    layOutPlaces(ui);
    const std::optional<fs::path> pressed =
        layOutEntries(ui, {{room.from.x + kSideWidth + 1.6F, room.from.y}, room.to});
    ui.hints({{"Enter", "A", "Choose"}, {"A-Z", "", "Find"}, {"", "LB", "Up one folder"}, {"Esc", "B", "Back"}});
    if (ui.back()) open_ = false;
    return pressed ? follow(*pressed) : std::nullopt;
}

}  // namespace berm
