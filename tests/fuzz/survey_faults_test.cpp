#include "app/site/volumes.hpp"
#include "tests/fuzz/faults.hpp"

namespace berm::fuzz {
namespace {

using namespace std::string_literals;

std::string tin(const std::string& points, const std::string& faces) {
    return "<LandXML><Surfaces><Surface><Definition><Pnts>" + points + "</Pnts><Faces>" + faces +
           "</Faces></Definition></Surface></Surfaces></LandXML>";
}

TEST(SurveyFaults, TextThatOnlyLooksLikeUtf8IsNotPassedOn) {
    for (const std::string letter : {"\xC0\xB0", "\xE0\x80\x80", "\xED\xA0\x80", "\xF8\x80\x80\x80"})
        EXPECT_EQ(refusal("points", "Plot " + letter + "\n" + seed("points")), "");
    EXPECT_THAT(refusal("grid", "\xFF\xFEn\0\x00\xDC"s), HasSubstr("is not a header key"));
}

TEST(SurveyFaults, AnXmlEscapeThatIsNoLetterIsNotPassedOn) {
    EXPECT_EQ(refusal("landxml", replaced(seed("landxml"), "&#65;", "&#xD800;")), "");
    EXPECT_THAT(refusal("landxml", replaced(seed("landxml"), "1 2 5", "1 2 &#x7FFFFF;")),
                HasSubstr("a face names point"));
    EXPECT_EQ(refusal("sidecar", replaced(seed("sidecar", 2), ">cm<", ">yard&#xD800;<")), "");
}

TEST(SurveyFaults, ANearlyUprightFaceGivesNoHeightBeyondItsCorners) {
    EXPECT_EQ(refusal("landxml", tin("<P>0 0 0</P><P>8 0 0</P><P>4 12 0</P>"
                                     "<P>0 6.0000005 0</P><P>8 6.0000005 0</P><P>4 6.000000501 9</P>"
                                     "<P>0 12 0</P>",
                                     "<F>4 5 6</F><F>1 3 7</F>")),
              "");
}

TEST(SurveyFaults, ALineOfMillionsOfFieldsIsNotKeptAsFields) {
    EXPECT_EQ(refusal("points", "0,0,1" + repeated(",,", 10'000'000) + "\n9,0,1\n0,9,1\n"), "");
}

// Each took hours.
TEST(SurveyFaults, WorkDoesNotGrowAsTheSquareOfTheFile) {
    EXPECT_THAT(refusal("points", repeated("1.1m", 500'000)), HasSubstr("has no points"));
    const std::string far = "<CgPoint name='a'>" + std::string(8'000'000, ' ') + "0 0 0</CgPoint></LandXML>";
    EXPECT_THAT(refusal("landxml", replaced(tin(repeated("<P pntRef='a'/>", 100'000), ""), "</LandXML>", far)),
                HasSubstr("on one line"));
}

TEST(SurveyFaults, AWorldFileMustPutTheImageOnEarth) {
    EXPECT_THAT(refusal("sidecar", "1e308\n1e-308\n-1e308\n1e-308\n0.0\n0\n"), HasSubstr("a size and a place"));
    EXPECT_EQ(refusal("sidecar", "1\n1\n1\n1.000000000001\n0\n0\n"), "");  // sheared nearly flat
    EXPECT_THAT(refusal("sidecar", "0.5\n0\n0\n2147483648\n0.5\n0\n"), HasSubstr("its cells are"));
    EXPECT_THAT(refusal("sidecar", "0\n251\n1e-300\n0\n255\n0\n"), HasSubstr("its cells have no size"));
}

TEST(SurveyFaults, TilesThatOnlyTouchAreNotCutIntoBillionsOfPieces) {
    const ScratchFolder folder;
    const auto tile = [&](const std::string& west, const std::string& south) {
        return readSurvey(folder.write("tile.asc", "ncols 30000 nrows 2 xllcorner " + west + " yllcorner " + south +
                                                       " cellsize 1\n" + repeated("5 ", 60'000) + "\n"));
    };
    SurveyFile other = tile("0.3", "1.9999999999999");
    const Landform ground(tile("0", "0"));
    EXPECT_EQ(measureVolumes(ground, Landform(std::move(other), ground)).method, "in pieces of 0.0312 m");
}

}  // namespace
}  // namespace berm::fuzz
