// The machines, soils and scenarios that come with the program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace berm {

// The folder that holds assets/ and scenarios/: the nearest share/berm beside or above the running program.
std::filesystem::path dataFolder();

// The names of the JSON files in one of its folders, such as "assets/machines", in order and without ".json".
std::vector<std::string> shippedNames(const std::filesystem::path& folder);

}  // namespace berm
