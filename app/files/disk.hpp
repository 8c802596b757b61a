// What makes a file outlast a power cut, and what a full disk says.
#pragma once

#include <filesystem>
#include <system_error>

namespace berm {

// Waits until all that was written to it is on the disk. False, with errno set, if some may be lost.
bool reachesTheDisk(int descriptor);

// A file's new name is safe from a power cut only once its folder is.
void syncFolderOf(const std::filesystem::path& file);

// A full disk, a quota or a limit on a file's size, none of which is a mistake in a name.
bool isOutOfRoom(const std::error_code& error);

}  // namespace berm
