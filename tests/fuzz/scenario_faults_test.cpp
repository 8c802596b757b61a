#include "tests/fuzz/faults.hpp"

namespace berm::fuzz {
namespace {

TEST(ScenarioFaults, AMeshCannotBeEndlessWithNoTriangles) {
    const std::string mesh = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0)" + repeated(", 0", 1999) +
                             R"(]}], "nodes": [{"mesh": 0})" + repeated(", {}", 1999) +
                             R"(], "meshes": [{"primitives": [{"attributes": {}})" +
                             repeated(R"(, {"attributes": {}})", 999) + "]}]}";
    EXPECT_THAT(refusal("mesh", mesh), HasSubstr("more than the 500000 triangles"));
}

TEST(ScenarioFaults, WhatIsQuotedOfAMeshIsUtf8) {
    EXPECT_THAT(refusal("mesh", replaced(seed("mesh"), "2.0", "\xFF")), HasSubstr("not a whole glTF"));
}

}  // namespace
}  // namespace berm::fuzz
