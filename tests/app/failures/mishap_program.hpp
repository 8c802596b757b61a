// A fixture that runs the program into a mishap. Its results go to the folder "o".
#pragma once

#include <map>

#include "tests/app/cli/program.hpp"

namespace berm {

class Mishap : public Program {
protected:
    Mishap() {
        folder.write("swing.json", R"({"format": 1, "terrain": {"size": [20, 20], "soil": "dirt-1"},
            "output": {"window": [8, 8, 10, 10]},
            "machines": [{"model": "mini-excavator", "at": [10, 10], "controls": [{"t": 0, "swing": 0.5}]}]})");
        folder.write("grains.json", R"({"format": 1,
            "terrain": {"size": [0.6, 0.3], "cell": 0.05, "depth": 0.15, "grain": 0.05, "soil": "dry-sand"},
            "rigs": [{"tool": {"width": 0.2, "profile": [[0, 0], [0.2, 0]]},
                      "path": [{"t": 0, "at": [0.1, 0.15, 0], "rake_deg": 70}, {"t": 2, "at": [0.5, 0.15, -0.08]}]}]})");
    }
    ~Mishap() override { std::system(("chmod -R u+w '" + folder.path().string() + "'").c_str()); }

    // See shim/mishaps.cpp. A signal gives the status 128 + N, as in a shell.
    Outcome suffer(const std::string& mishap, const std::string& at, const std::string& arguments,
                   const std::string& before = "") const {
        return berm(arguments + "; exit $?",
                    before + " env --default-signal BERM_DATA_DIR=data LD_PRELOAD='" BERM_MISHAPS "' MISHAP='" +
                        mishap + "' MISHAP_AT='" + at + "' ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0");
    }
    Outcome undisturbed(const std::string& arguments) const { return suffer("", "", arguments); }

    using Files = std::map<std::string, std::string>;
    Files filesIn(const std::string& name) const {
        Files files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / name)) {
            if (!entry.is_regular_file()) continue;
            const std::string path = entry.path().lexically_relative(folder.path()).string();
            files[path] = folder.read(path);
        }
        return files;
    }
};

}  // namespace berm
