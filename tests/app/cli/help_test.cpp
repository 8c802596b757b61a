#include <wordexp.h>

#include <sstream>

#include "app/cli/parser.hpp"
#include "tests/app/cli/program.hpp"

namespace berm {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::vector<CommandFacts> everyCommand() {
    std::vector<CommandFacts> all{commandTree()};
    for (std::size_t k = 0; k < all.size(); ++k) {
        const std::vector<CommandFacts> below = all[k].below;
        all.insert(all.end(), below.begin(), below.end());
    }
    return all;
}

// What a shell would give the program.
std::vector<std::string> argumentsOf(const std::string& line) {
    wordexp_t split{};
    if (wordexp(line.substr(0, line.find_first_of("|>")).c_str(), &split, WRDE_NOCMD) != 0)
        throw std::runtime_error("a shell cannot read " + line);
    std::vector<std::string> words(split.we_wordv + 1, split.we_wordv + split.we_wordc);
    wordfree(&split);
    return words;
}

TEST_F(Program, EveryCommandsHelpEndsWithExamplesThatParse) {
    const std::vector<CommandFacts> commands = everyCommand();
    ASSERT_GT(commands.size(), 40U);
    for (const CommandFacts& command : commands) {
        SCOPED_TRACE(command.path);
        const Outcome help = berm(command.path.substr(4) + " --help");
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.out, StartsWith("Usage: " + command.path));
        const std::string heading = "\nExamples:\n";
        const std::size_t start = help.out.find(heading);
        ASSERT_NE(start, std::string::npos) << "add one to app/cli/examples.cpp";

        std::istringstream lines(help.out.substr(start + heading.size()));
        for (std::string line; std::getline(lines, line);) {
            if (line.empty() || line.starts_with("  # ")) continue;
            EXPECT_THAT(line, StartsWith("  berm "));
            EXPECT_NO_THROW(EXPECT_THAT(parseCommandLine(argumentsOf(line)).path, StartsWith(command.path))) << line;
        }
    }
}

TEST_F(Program, HelpIsACommandToo) {
    EXPECT_EQ(berm("help").out, berm("--help").out);
    EXPECT_EQ(berm("help lab level").out, berm("lab level -h").out);
    EXPECT_THAT(berm("help gallery").out, StartsWith("Usage: berm gallery --out DIR [OPTIONS]\n"));
    expectRefusal("help rnu", R"(did you mean "run"?)");
    expectRefusal("help run fast", "`berm run`, which has none");
    expectRefusal("help run --man", "name none");
    EXPECT_THAT(berm("--version").out, testing::MatchesRegex("berm [0-9]+\\.[0-9]+\\.[0-9]+\n"));
    EXPECT_EQ(berm("help --man >/dev/full").status, 1);
}

TEST_F(Program, AMistakeBelowACommandLeadsToTheRightHelp) {
    expectRefusal("records", "name one of list, add");
    expectRefusal("site volume a b", R"(did you mean "volumes"?)");
    expectRefusal("site info", "FILE is required; see `berm site info --help`");
    expectRefusal("replay a --sound a.wav", "--sound requires --out");
    expectRefusal("replay a --out o --paused", "excludes");
    expectRefusal("completion csh", "bash, zsh or fish");
}

TEST_F(Program, TheManPageRendersWithEveryCommandAndOption) {
    const Outcome page = berm("help --man | groff -man -ww -Tascii -P-cbou -rLL=300n");
    EXPECT_EQ(page.err, "");
    for (const CommandFacts& command : everyCommand()) {
        EXPECT_THAT(page.out, HasSubstr(command.usage()));
        for (const OptionFacts& option : command.options) EXPECT_THAT(page.out, HasSubstr(option.name));
    }
}

}  // namespace
}  // namespace berm
