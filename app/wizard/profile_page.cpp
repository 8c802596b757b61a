// The page on which profiles are named, copied and removed.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/wizard/controls_pages.hpp"

namespace berm {
namespace {

constexpr std::size_t kLongestName = 24;

// A profile's name is its file's too.
std::string fitForAFile(const std::string& typed) {
    const std::size_t first = typed.find_first_not_of(" .");
    if (first == std::string::npos) return "Profile";
    std::string name = typed.substr(first, typed.find_last_not_of(" .") + 1 - first);
    std::ranges::replace_if(
        name, [](char letter) { return std::string_view(R"(/\:*?"<>|)").find(letter) != std::string_view::npos; }, '-');
    return name;
}

}  // namespace

// The old file goes only once the new one is safe.
void ControlsPages::rename(const std::string& name) {
    ControlProfile profile = *profile_;
    const std::string old = std::exchange(profile.name, store_.freeName(name));
    save();
    const bool saved = store_.save(profile);
    if (!saved && store_.load(profile.name)) {
        store_.remove(profile.name);
        return store_.remember(old);
    }
    if (saved) store_.remove(old);
    switchTo(std::move(profile));
}

void ControlsPages::drawName(const Frame& frame) {
    Ui& ui = frame.ui;
    if (prompt_.isOpen()) {
        if (prompt_.draw(ui)) typed_ = prompt_.text();
        return;
    }
    split(ui, ui.page("controls/name", "Profiles", fmt::format("In use: {}", ui.atlas().legible(profile_->name))));
    if (textField(ui, "Name", typed_, kLongestName).pressed)
        prompt_.open("The profile's name", typed_, "", kLongestName);
    const std::string name = fitForAFile(typed_);
    const bool copy = ui.button("Save a copy under this name");
    const bool empty = ui.button("Start afresh under this name"), renaming = ui.button("Rename it");
    const bool removing = ui.button(removing_ ? "Once more, to remove it for good" : "Remove the one in use");
    const bool sure = removing && removing_;
    removing_ = ui.focused() && (removing || removing_);
    if (copy || empty) {
        unsavedFor_ = 0;
        save();
        ControlProfile profile = copy ? *profile_ : ControlProfile{};
        profile.name = store_.freeName(name);
        change(std::move(profile));
        save();
    }
    if (renaming && name != profile_->name) rename(name);
    if (sure) {
        unsavedFor_.reset();
        store_.remove(profile_->name);
        const std::vector<std::string> left = store_.names();
        const std::optional<ControlProfile> next = left.empty() ? std::nullopt : store_.load(left[0]);
        switchTo(next.value_or(ControlProfile{.name = store_.freeName(ControlProfile{}.name)}));
    }
    if (ui.button("Done") || copy || empty || renaming || sure) {
        names_ = store_.names();
        page_ = Page::main;
    }
    leaveOnBack(ui);
}

}  // namespace berm
