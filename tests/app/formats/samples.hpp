// A fixture with a copy of the samples, since opening a file may bring it up to date.
#pragma once

#include "tests/app/cli/program.hpp"

namespace berm {

class FormatOne : public Program {
protected:
    FormatOne() {
        std::filesystem::copy(BERM_SAMPLES "/1", folder.path(), std::filesystem::copy_options::recursive);
        shell("chmod -R u+w .");
    }

    std::string succeed(const std::string& arguments) const {
        const Outcome outcome = berm(arguments, "BERM_DATA_DIR=data TZ=UTC");
        EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.err;
        return outcome.out;
    }
};

}  // namespace berm
