// A fixture that runs the built program in a scratch folder.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "tests/app/scratch_folder.hpp"
#include "tests/sanitizers/sanitized.hpp"

namespace berm {

// Hides every driver from the Vulkan loader.
inline constexpr const char* kNoVulkan = "VK_ICD_FILENAMES=absent.json VK_DRIVER_FILES=absent.json";

struct Outcome {
    int status = -1;
    std::string out, err;
};

class Program : public testing::Test {
protected:
    Outcome shell(const std::string& command) const {
        const int status =
            std::system(("cd '" + folder.path().string() + "' && (" + command + ") >stdout 2>stderr").c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, folder.read("stdout"), folder.read("stderr")};
    }

    // `prefix` sets the environment or limits.
    Outcome berm(const std::string& arguments, const std::string& prefix = "") const {
        return shell(prefix + " '" BERM_PROGRAM "' " + arguments);
    }

    // Bad input: status 2, and one line on stderr that holds `message`.
    void expectRefusal(const std::string& arguments, const std::string& message) const {
        const Outcome outcome = berm(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
        EXPECT_THAT(outcome.err, testing::HasSubstr(message));
        EXPECT_EQ(outcome.err.find('\n'), outcome.err.size() - 1) << outcome.err;
    }

    ScratchFolder folder;
};

}  // namespace berm
