// The files that belong to the user: settings, profiles, and their own machines, sites and scenarios.
#pragma once

#include <filesystem>
#include <string_view>

namespace berm {

// The environment's BERM_CONFIG_DIR, or else $XDG_CONFIG_HOME/berm, or ~/.config/berm (%APPDATA%\berm on Windows).
// It may not exist yet. Empty if the environment names none of these.
std::filesystem::path configFolder();

// For records, recordings, reports and the user's own exercises: the environment's BERM_DATA_DIR, or else "data" in its
// BERM_CONFIG_DIR, or $XDG_DATA_HOME/berm, or ~/.local/share/berm (%LOCALAPPDATA%\berm on Windows). It may not exist
// yet. Empty if the environment names none of these.
std::filesystem::path userDataFolder();

// Beneath that folder. Each is empty if `data` is.
std::filesystem::path recordingsFolder(const std::filesystem::path& data);
std::filesystem::path reportsFolder(const std::filesystem::path& data);
std::filesystem::path exercisesFolder(const std::filesystem::path& data);

// Makes the folder if need be. The file is replaced whole or not at all, even by a power cut. A link is followed, and
// the file keeps its permissions. Throws std::runtime_error, naming the file and the reason.
void writeWhole(const std::filesystem::path& file, std::string_view text);

// Renames a damaged file to NAME.damaged-N, with the first N that is free, and returns that. Throws
// std::runtime_error if it cannot, and then the file should not be written over.
std::filesystem::path setAside(const std::filesystem::path& file);

}  // namespace berm
