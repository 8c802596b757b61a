// How the options for reading a file are named and offered on its page.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace berm {

struct OptionRow {
    std::string_view key, label;
    std::string_view format;                                   // the only one that it bears on; empty for any
    std::vector<std::pair<std::string, std::string>> choices;  // values and their names; with none, it is typed
};

// By its name in a scenario. An option that has no row of its own gets an empty one, and that name as its label.
const OptionRow& optionRow(std::string_view key);
std::string optionLabel(std::string_view key);

}  // namespace berm
