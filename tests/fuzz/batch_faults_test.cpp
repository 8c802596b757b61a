#include "tests/fuzz/faults.hpp"

namespace berm::fuzz {
namespace {

TEST(BatchFaults, RangesAreCountedAsTheyAreSpeltOut) {
    EXPECT_THAT(refusal("sweep", "duration=" + repeated("1:99999:1,", 999) + "1"), HasSubstr("at most 100000 jobs"));
    const std::string job = R"({"scenario": "blade.json", "sweep": {"a": {"from": 1, "to": 99999, "step": 1}}},)";
    EXPECT_THAT(refusal("batch", R"({"format": 1, "jobs": [)" + repeated(job, 999) + "0]}"),
                HasSubstr("at most 100000 jobs"));
}

}  // namespace
}  // namespace berm::fuzz
