#include "tests/fuzz/faults.hpp"

namespace berm::fuzz {
namespace {

TEST(StoredFaults, AScoresWholeNumbersMustFit) {
    for (const char* number : {"87", "-1"}) EXPECT_NE(refusal("score", replaced(seed("score"), number, "1e300")), "");
}

TEST(StoredFaults, AKeptRunMayBeDeep) {
    EXPECT_THAT(refusal("kept-run", "{\"a\": " + repeated("[", 300'000) + repeated("]", 300'000) + ", \"b\": 1}"),
                HasSubstr("damaged"));
}

}  // namespace
}  // namespace berm::fuzz
