// The settings that last from one start to the next, and their file. docs/trainee/menu.md describes it.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "app/hardware/wishes.hpp"
#include "render/common/devices.hpp"

namespace berm {

// What the main menu has been set to. Each is the id of an entry in the Catalogue; an unknown one means the first.
struct Choice {
    std::string machine, site, soil, weather;

    bool operator==(const Choice&) const = default;
};

// When the key to the controls lies over the scene. It is always in the pause menu.
enum class KeyShown { atFirst, always, never };

inline constexpr double kLeastTextSize = 0.9, kMostTextSize = 1.3;

struct Preferences {
    Quality quality = Quality::automatic;
    bool fullScreen = false;
    int screens = 1;  // or 3
    double textSize = 1;
    KeyShown keyShown = KeyShown::atFirst;
    double volume = 0.8, alarms = 0.5, rumble = 1;  // 0..1
    double attractDelay = 120;                      // of idling in the main menu, s; 0 for never
    Choice choice;
    bool instructorWindow = false;
    DetailWish soilDetail;

    bool operator==(const Preferences&) const = default;
};

// No trouble with the file is fatal: each leaves a line in takeNotes().
class PreferenceFile {
public:
    // An empty folder means that nothing is read or kept.
    explicit PreferenceFile(const std::filesystem::path& folder);

    // A damaged file is set aside, and whatever could be read of it is kept.
    Preferences load();

    // Writes only what differs, so that a flag's value, another seat's change and a later version's keys all stay as
    // they are in the file.
    void save(const Preferences& before, const Preferences& after);

    std::vector<std::string> takeNotes() { return std::exchange(notes_, {}); }

private:
    void note(const std::string& text);

    std::filesystem::path file_;
    std::vector<std::string> notes_;
    std::string lastNote_;
    bool mayWrite_ = true;
};

}  // namespace berm
