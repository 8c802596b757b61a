// Keeps the harnesses sound between runs of the fuzzer.
#include <gmock/gmock.h>

#include <set>

#include "tests/fuzz/readers/mutator.hpp"

namespace berm::fuzz {
namespace {

std::string cutShort(const std::string& bytes) {
    return bytes.substr(0, bytes.size() / 2);
}

class EachReader : public testing::TestWithParam<Reader> {};

TEST_P(EachReader, AcceptsItsSeedsAndOutlivesSomeMutants) {
    const Reader& reader = GetParam();
    const Texts seeds = seedsOf(reader);
    for (const std::string& seed : seeds) EXPECT_EQ(refusalOf(reader, seed), "") << seed.substr(0, 300);

    Mutator mutator(reader, seeds, cutShort);
    std::set<std::string> tried;
    std::string input = seeds.at(0);
    for (unsigned k = 0; k < 12; ++k) {
        input = mutator.mutated(k % 3 == 0 ? seeds[0] : input, k);
        EXPECT_NO_THROW(mutator.note(input, refusalOf(reader, input))) << input;
        tried.insert(input);
    }
    EXPECT_GT(tried.size(), 1);
}

INSTANTIATE_TEST_SUITE_P(Fuzz, EachReader, testing::ValuesIn(allReaders()), [](const auto& one) {
    std::string name(one.param.name);
    std::erase(name, '-');
    return name;
});

TEST(Fuzz, TheMutatorTriesTheEndsOfARangeThatARefusalNames) {
    const Reader& reader = readerNamed("cab");
    const std::string input = R"({"format": 1, "gaze_down_deg": 1000})";
    Mutator mutator(reader, {}, cutShort);
    mutator.note(input, refusalOf(reader, input));
    std::set<std::string> tried;
    for (unsigned k = 0; k < 50; ++k) tried.insert(mutator.mutated(input, k));
    EXPECT_THAT(tried, testing::IsSupersetOf(
                           {R"({"format": 1, "gaze_down_deg": -10})", R"({"format": 1, "gaze_down_deg": 45})"}));
}

TEST(Fuzz, NoInputLeadsOutOfTheScratchFolder) {
    for (const std::string name : {"/absent/soils.json", "../soils.json", "\\u002fabsent", "\\\\absent"}) {
        EXPECT_THAT(refusalOf(readerNamed("scenario"),
                              R"({"format": 1, "terrain": {"size": [1, 1]}, "soils": ")" + name + "\"}"),
                    testing::HasSubstr("outside the scratch folder"));
    }
}

}  // namespace
}  // namespace berm::fuzz
