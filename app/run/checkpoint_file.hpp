// The file from which a run on grains goes on.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace berm {

struct Scenario;

inline constexpr std::uint64_t kCheckpointFormat = 1;

// Tells runs apart: by their files, their grains, and `more`, such as who works the levers.
std::uint64_t identityOf(const Scenario& scenario, const std::string& more);

// The file is replaced whole or not at all.
void writeCheckpoint(const std::filesystem::path& file, std::uint64_t identity,
                     std::initializer_list<std::string_view> contents);

// Looks only at the file's head. None if it is missing, or is no checkpoint of this format.
std::optional<std::uint64_t> identityIn(const std::filesystem::path& file);

// Returns its contents. Throws an InputError if it is damaged, of another format, or of another run.
std::string readCheckpoint(const std::filesystem::path& file, std::uint64_t identity);

}  // namespace berm
