// The page on which profiles are named, copied and removed.
#include <fmt/core.h>

#include <cctype>
#include <utility>

#include "app/wizard/controls_pages.hpp"

namespace berm {
namespace {

constexpr std::size_t kLongestName = 24;

void type(std::string& name, char letter) {
    if (name.size() >= kLongestName || (letter == ' ' && (name.empty() || name.back() == ' '))) return;
    const bool capital = name.empty() || name.back() == ' ';
    name += capital ? letter : static_cast<char>(std::tolower(letter));
}

void rubOut(std::string& name) {
    while (name.size() > 1 && (static_cast<unsigned char>(name.back()) & 0xC0U) == 0x80U) name.pop_back();
    if (!name.empty()) name.pop_back();
}

// The name, and letters for those with no keyboard.
void editName(Ui& ui, const Box& box, const KeyboardState& keys, std::string& name) {
    constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
    constexpr int kAcross = 8;
    for (const Key key : keys.pressed) {
        const std::string cap = nameOf(key);
        if (cap.size() == 1 && kLetters.find(cap[0]) != std::string_view::npos) type(name, cap[0]);
        if (cap == "Space") type(name, ' ');
        if (cap == "Backspace") rubOut(name);
        if (cap == "Space" || cap == "Backspace" || cap.size() == 1) ui.take(ui.input().nav);
    }
    const Canvas text = ui.canvas();
    text.rounded({box.from, {box.to.x, box.from.y + Ui::kRow}}, IM_COL32(17, 20, 26, 255), 0.25F);
    text.text({box.from.x + 0.8F, box.from.y + 0.5F}, text.shortened(name + "|", box.width() - 1.6F), ink::kAccent);
    const float pitch = (box.width() + Ui::kRowGap) / kAcross;
    for (int k = 0; k < std::ssize(kLetters) + 2; ++k) {
        const int row = k / kAcross + 1, beyond = k - static_cast<int>(kLetters.size());
        const ImVec2 at{box.from.x + pitch * (static_cast<float>(k % kAcross) + (beyond == 1 ? 0.5F : 0)),
                        box.from.y + (Ui::kRow + Ui::kRowGap) * static_cast<float>(row)};
        const float keysWide = beyond < 0 ? 1.0F : 1.5F;
        const Ui::Spot spot = ui.spot({at, {at.x + pitch * keysWide - Ui::kRowGap, at.y + Ui::kRow}});
        text.rounded(spot.box, spot.focused ? ink::kAccent : IM_COL32(44, 50, 60, 215), 0.25F);
        const std::string cap = beyond < 0 ? std::string(1, kLetters[k]) : beyond == 0 ? "Space" : "Delete";
        text.text({spot.box.centre().x, at.y + 0.5F}, cap, spot.focused ? ink::kOnKey : ink::kText, kCentre);
        if (spot.pressed && beyond == 1) rubOut(name);
        if (spot.pressed && beyond < 1) type(name, beyond < 0 ? kLetters[k] : ' ');
    }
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
    const Box room = ui.page("controls/name", "Profiles", fmt::format("In use: {}", profile_->name));
    editName(ui, split(ui, room), frame.keys, typed_);
    const std::string trimmed = typed_.substr(0, typed_.find_last_not_of(' ') + 1);
    const std::string name = trimmed.empty() ? "Profile" : trimmed;
    const bool copy = ui.button("Save a copy under this name");
    if (ui.fresh()) ui.focusHere();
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
