// Tells of a failure to somebody who has no terminal to read it in.
#pragma once

#include <filesystem>
#include <string>

namespace berm {

// Keeps them in the user's folder for the next start. With no folder, or none that can be written, it does nothing.
void leaveLastWords(const std::filesystem::path& folder, const std::string& words);

// Once; empty if there are none.
std::string takeLastWords(const std::filesystem::path& folder);

// Waits until it is closed. It does nothing unless the environment has BERM_MESSAGE_BOX=1, as it does from the desktop
// entry: a script would wait for ever. SDL needs the X server's own fonts for it, or else zenity.
void showMessageBox(const std::string& words);

}  // namespace berm
