// The user's profiles: one file each in controls/, and controls.json, which names the one last used.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "input/profile.hpp"

namespace berm {

// Nothing here throws: what goes wrong becomes a message. A file that is damaged is set aside, and one from a later
// version of Berm is left alone. Neither is ever written over. A profile that the disk would not take is held here, as
// if it were saved, until it does.
class ProfileStore {
public:
    // With an empty path, nothing is read or kept. One that only looks moves and writes nothing.
    explicit ProfileStore(std::filesystem::path configFolder, bool onlyLook = false);

    std::vector<std::string> names() const;  // in order
    std::optional<ControlProfile> load(const std::string& name);

    // The one last used, or else a new and empty one.
    ControlProfile loadLast();

    // It becomes the one last used.
    bool save(const ControlProfile& profile);
    void remember(const std::string& name);
    void remove(const std::string& name);

    // Tries those again that the disk would not take.
    void saveHeld();

    // `stem`, or "stem 2" and so on, that no file has.
    std::string freeName(const std::string& stem) const;

    std::filesystem::path fileOf(const std::string& name) const;

    // All that the user should be told since the last call; mostly empty.
    std::string takeMessage();

private:
    std::filesystem::path indexFile() const { return folder_ / "controls.json"; }
    std::string lastName();
    void refuse(const std::filesystem::path& file, const std::string& why);
    bool mayWrite(const std::filesystem::path& file) const;
    bool write(const std::filesystem::path& file, const std::string& text);
    void tell(const std::string& message);

    std::filesystem::path folder_;
    bool onlyLook_;
    std::set<std::filesystem::path> untouchable_;
    std::map<std::string, ControlProfile> held_;  // by name
    std::string current_;                         // the name that was last to be remembered
    std::string message_;
};

}  // namespace berm
