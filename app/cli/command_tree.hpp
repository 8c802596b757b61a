// What the commands have told the parser of themselves. The help, the man page and the completions are made from it.
#pragma once

#include <string>
#include <vector>

namespace berm {

struct OptionFacts {
    std::string name;       // "--out", or "SCENARIO" for one that is given by its place
    std::string valueName;  // empty for a flag
    std::string help;
    bool required = false, repeats = false;

    bool byPlace() const { return !name.starts_with('-'); }
    bool operator==(const OptionFacts&) const = default;
};

struct CommandFacts {
    std::string path;  // "berm lab level"
    std::string help;
    std::vector<OptionFacts> options;
    std::vector<CommandFacts> below;

    std::string name() const { return path.substr(path.rfind(' ') + 1); }
    std::vector<std::string_view> namesBelow() const;

    // Throws an InputError that suggests the nearest, if there is none.
    const CommandFacts& commandNamed(const std::string& word) const;

    // "berm gallery --out DIR [OPTIONS]".
    std::string usage() const;
};

}  // namespace berm
