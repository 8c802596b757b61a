// Guesses what each of a user's files is for.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace berm {

enum class SiteRole { ground, design, photo };
inline constexpr std::array kSiteRoles{SiteRole::ground, SiteRole::design, SiteRole::photo};
inline constexpr std::array<const char*, 3> kSiteRoleNames{"Ground", "Design", "Photo"};

// By role; empty where there is none.
using SitePaths = std::array<std::filesystem::path, 3>;

// Above 0 for a name such as "Proposed FG", and below for one such as "existing_ground".
int designLeaning(const std::string& name);

// A .prj, a world file or the like, which is read with the file that it lies beside.
bool isSidecar(const std::filesystem::path& file);

// Whether it has an extension that surveys, designs or photos usually have.
bool hasSiteExtension(const std::filesystem::path& file);

struct SortedFiles {
    SitePaths paths;
    std::vector<std::filesystem::path> leftOver;
};

// What was `held` keeps its role unless a dropped file takes it. It reads the start of each dropped file.
SortedFiles sortDropped(const std::vector<std::filesystem::path>& dropped, const SitePaths& held);

}  // namespace berm
