#include "app/scenario/json_reader.hpp"

#include <gmock/gmock.h>

#include "tests/app/scenario/refusal.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

using testing::HasSubstr;

JsonValue parse(const std::string& text) {
    return JsonValue::parse(text, "a.json");
}

std::string parseError(const std::string& text) {
    return refusal([&] { parse(text); });
}

TEST(JsonReader, AnErrorGivesFileLinePathRuleAndValue) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        std::string text;
        for (const char* line : {R"({"soils": [)", R"({"c": 1},)", R"({"c": -5)", "", "}]}"})
            text.append(line).append(end);
        const JsonValue soil = parse(text)["soils"].items(2, 2)[1];
        EXPECT_EQ(refusal([&] {
                      soil["c"].number({0, 100, "Pa"});
                  }),
                  "a.json:3: soils[1].c must be a number from 0 to 100 Pa, got -5");
        EXPECT_EQ(refusal([&] { soil["phi"]; }), R"(a.json:3: soils[1] needs the key "phi")");
    }
}

TEST(JsonReader, GettersRefuseOtherTypes) {
    const JsonValue top = parse(R"({"text": "7", "half": 2.5, "none": null, "pair": [1, 2], "yes": true})");
    EXPECT_THAT(refusal([&] { top["text"].number({0, 9}); }), HasSubstr(R"(without quotes, got "7")"));
    EXPECT_THAT(refusal([&] { top["yes"].number({0, 9}); }), HasSubstr("got true"));
    EXPECT_THAT(refusal([&] { top["half"].integer(0, 9); }), HasSubstr("a whole number from 0 to 9, got 2.5"));
    EXPECT_THAT(refusal([&] { top.numberOr("none", {0, 9}, 1); }), HasSubstr("got null"));
    EXPECT_THAT(refusal([&] { top["pair"].vec3({0, 9}); }), HasSubstr("a list of 3 numbers from 0 to 9, got [1, 2]"));
    EXPECT_THAT(refusal([&] { top["pair"].find("x"); }), HasSubstr("pair must be an object"));
    EXPECT_THAT(refusal([&] { top["half"].boolean(); }), HasSubstr("true or false"));
    EXPECT_EQ(top["pair"].vec2({1, 2}), Vec2(1, 2));
    EXPECT_EQ(top.integerOr("absent", 0, 9, 4), 4);
}

TEST(JsonReader, AnUnknownKeySuggestsTheNearestOnlyIfOneIsNear) {
    const auto complaint = [](const std::string& key) {
        return refusal([&] { parse("{\"" + key + "\": 1}").allowKeys({"t", "width", "friction_deg"}); });
    };
    EXPECT_THAT(complaint("widht"), HasSubstr(R"(widht is not a known key; did you mean "width"?)"));
    EXPECT_THAT(complaint("WIDTH"), HasSubstr(R"(did you mean "width"?)"));
    EXPECT_THAT(complaint("friction"), HasSubstr(R"(did you mean "friction_deg"?)"));
    EXPECT_THAT(complaint("colour"), HasSubstr("not a known key; allowed: t, width or friction_deg"));
}

TEST(JsonReader, SyntaxErrorsSayWhereAndWhat) {
    EXPECT_THAT(parseError("{\"a\": 1,\n\"a\": 2}"), HasSubstr(R"(a.json:2: the key "a" is given twice)"));
    EXPECT_THAT(parseError("{\"a\": 1\n\"b\": 2}"), testing::AllOf(HasSubstr("a.json:2:"), HasSubstr("','")));
    EXPECT_THAT(parseError(R"({"a": [1, 2,]})"), HasSubstr("remove the comma"));
    EXPECT_THAT(parseError(R"({"a": 1,})"), HasSubstr("remove the comma"));
    EXPECT_THAT(parseError("{'a': 1}"), HasSubstr("double quotes"));
    EXPECT_THAT(parseError(R"({"a": "C:\site"})"), HasSubstr("backslash"));
    EXPECT_THAT(parseError(R"({"a": 1e999})"), HasSubstr("too large"));
    EXPECT_THAT(parseError(R"({"a": [0.5m, 2]})"), HasSubstr(R"(found "0.5m")"));
    EXPECT_THAT(parseError("{} {}"), HasSubstr("end of input"));
    EXPECT_THAT(parseError(" \n"), HasSubstr("empty"));
}

TEST(JsonReader, AbsurdFilesAreRefusedInAFewWords) {
    EXPECT_THAT(parseError(std::string(1'000'000, '[')), HasSubstr("at most 32 deep"));
    std::string values = "[";
    for (int k = 0; k < 2'000'001; ++k) values += "0,";
    EXPECT_THAT(parseError(values), HasSubstr("at most 2000000 values"));
    const std::string message =
        refusal([] { parse("{\"\\u001b[2J" + std::string(9999, 'x') + "\": 1}").allowKeys({"a"}); });
    EXPECT_LT(message.size(), 200U);
    EXPECT_EQ(message.find('\x1b'), std::string::npos);
}

TEST(JsonReader, ReadsFilesAsEditorsSaveThem) {
    const ScratchFolder folder;
    const auto nameIn = [&](const std::string& bytes) {
        return JsonValue::read(folder.write("a.json", bytes))["name"].text();
    };
    EXPECT_EQ(nameIn("\xEF\xBB\xBF{\"name\": \"\xC3\x85s\"}"), "\xC3\x85s");
    EXPECT_EQ(nameIn("{\"name\": \"\xC5s\"}"), "\xC3\x85s");  // Latin-1
    EXPECT_EQ(nameIn("// a note\n{\"name\": /* another */ \"a//b\"}"), "a//b");

    std::string little, big;
    for (const char16_t unit : std::u16string(u"\uFEFF{\"name\": \"\u00C5\u571F\U0001F69C\"}")) {
        little += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
        big += {static_cast<char>(unit >> 8U), static_cast<char>(unit & 0xFFU)};
    }
    EXPECT_EQ(nameIn(little), "\xC3\x85\xE5\x9C\x9F\xF0\x9F\x9A\x9C");
    EXPECT_EQ(nameIn(big), nameIn(little));
}

TEST(JsonReader, SaysWhyAFileCannotBeRead) {
    const ScratchFolder folder;
    const auto complaint = [](const std::filesystem::path& file) { return refusal([&] { JsonValue::read(file); }); };
    EXPECT_THAT(complaint(folder / "absent.json"), HasSubstr("absent.json: cannot be opened"));
    EXPECT_THAT(complaint(folder.path()), HasSubstr("is a folder"));
    EXPECT_THAT(complaint(folder.write("a.json", std::string("{}\0junk", 7))), HasSubstr("not a text file"));
    std::filesystem::resize_file(folder / "a.json", 65U << 20U);
    EXPECT_THAT(complaint(folder / "a.json"), HasSubstr("at most 64 MB"));
}

}  // namespace
}  // namespace berm
