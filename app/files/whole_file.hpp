// Files that must outlast a crash.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace berm {

using PutBytes = std::function<void(std::string_view)>;

// The contents are the parts that `write` puts, one after another. Makes the folder if need be. The file is replaced
// whole or not at all, even by a power cut. A link is followed, and the file keeps its permissions; a pipe or a device
// is written to as it is. Throws std::system_error, naming the file and the reason.
void writeInParts(const std::filesystem::path& file, const std::function<void(const PutBytes&)>& write);

}  // namespace berm
