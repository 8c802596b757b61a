#include <map>

#include "app/site/writers.hpp"
#include "app/site/xml_file.hpp"
#include "tests/app/site_vectors/vector_files.hpp"

namespace berm {
namespace {

class LandXml : public VectorFiles {
protected:
    LandXml() : VectorFiles(readLandXml) {}

    std::string written(const Tin& tin, const Georeference& to, const std::string& name = "As built") const {
        writeLandXml(tin, to, name, folder_ / "out.xml");
        return folder_.read("out.xml");
    }
};

constexpr const char* kMetres = R"(<Metric linearUnit="meter"/>)";

// Three lines come before the body.
std::string document(const std::string& body, const std::string& units = kMetres) {
    return "<?xml version=\"1.0\"?>\n<LandXML xmlns=\"http://www.landxml.org/schema/LandXML-1.2\">\n<Units>" + units +
           "</Units>\n" + body + "</LandXML>\n";
}

std::string surface(const std::string& name, const std::string& points, const std::string& faces) {
    return fmt::format(
        "<Surfaces><Surface name=\"{}\"><Definition surfType=\"TIN\"><Pnts>\n{}</Pnts><Faces>\n{}"
        "</Faces></Definition></Surface></Surfaces>\n",
        name, points, faces);
}

// Point k, from 0, is on line 5 + k. `point` may name {id}, {e}, {n} and {z}.
std::string pointsOf(const std::vector<Vec3>& points,
                     const std::string& point = R"(<P id="{id}">{n:.3f} {e:.3f} {z:.3f}</P>)", long long step = 1) {
    std::string text;
    for (std::size_t k = 0; k < points.size(); ++k) {
        text += fmt::format(fmt::runtime(point + "\n"), fmt::arg("id", 1 + step * k), fmt::arg("e", points[k].x),
                            fmt::arg("n", points[k].y), fmt::arg("z", points[k].z));
    }
    return text;
}

// For the lopsided site, from line 127. `cell` names its corners anticlockwise.
std::string facesOf(const std::string& cell = "<F>{0} {1} {2}</F><F>{0} {2} {3}</F>", long long step = 1) {
    std::string text;
    for (int k = 0; k < 110; ++k) {
        const auto id = [&](int on) { return 1 + step * (k + on); };
        if (k % 11 < 10) text += fmt::format(fmt::runtime(cell + "\n"), id(0), id(11), id(12), id(1));
    }
    return text;
}

std::string lopsided(const Vec2& corner = kLopsidedCorner) {
    return document(surface("Ground", pointsOf(lopsidedSite(corner)), facesOf()));
}

std::string triangle(const std::string& name, double height) {
    return surface(name, pointsOf({{6e6, 2e6, height}, {6e6 + 1000, 2e6, height}, {6e6, 2e6 + 500, height}}),
                   "<F>1 2 3</F>");
}

TEST_F(LandXml, ALopsidedSiteIsNotTurned) {
    const SurveyFile survey = read(lopsided());
    expectLopsided(survey);
    EXPECT_EQ(survey.tin->faces.size(), 200U);
    EXPECT_TRUE(says(joined(survey.assumed), {"northing first", "axes"}));
    EXPECT_EQ(joined(survey.warnings), "");

    const std::string swapped =
        document(surface("", pointsOf(lopsidedSite(), R"(<P id="{id}">{e} {n} {z}</P>)"), facesOf()));
    EXPECT_TRUE(says(joined(read(swapped).warnings), {"easting came first", "axes"}));
    expectLopsided(read(swapped, {.eastingFirst = true}));
}

TEST_F(LandXml, AFarSiteKeepsItsPrecision) {
    const Vec2 far(21500000.123, 6780000.456);
    const SurveyFile survey = read(lopsided(far));
    expectLopsided(survey, far);
    EXPECT_NEAR(volumeAboveZero(*survey.tin), volumeAboveZero(*read(lopsided(Vec2(0))).tin), 1e-3);
    expectLopsided(read(written(*survey.tin, survey.georeference)), far);
}

TEST_F(LandXml, EachUnitHasItsOwnLength) {
    const auto first = [&](const std::string& units, const SurveyOptions& options = {}) {
        return read(document(triangle("", 100), units), options).tin->points[0];
    };
    const std::string foot = R"(<Imperial linearUnit="foot"/>)";
    EXPECT_NEAR(first(foot).x, 1828800, 1e-6);
    EXPECT_NEAR(first(foot).z, 30.48, 1e-9);
    EXPECT_NEAR(first(foot, {.unit = LengthUnit::usFoot}).x, 1828803.6576, 1e-4);
    const Vec3 survey = first(R"(<Imperial linearUnit="USSurveyFoot" elevationUnit="feet"/>)");
    EXPECT_NEAR(survey.x, 1828803.6576, 1e-4);
    EXPECT_NEAR(survey.z, 30.480061, 1e-6);
    EXPECT_NEAR(first(R"(<Imperial linearUnit="foot" elevationUnit="meter"/>)").z, 100, 1e-9);
    EXPECT_TRUE(
        says(joined(read(document(triangle("", 1), R"(<Imperial linearUnit="foot" elevationUnit="meter"/>)")).assumed),
             {"elevationUnit", "height_unit"}));
    EXPECT_NEAR(first(R"(<Imperial linearUnit="inch"/>)").x, 152400, 1e-6);
    EXPECT_NEAR(first(R"(<Metric linearUnit="millimeter"/>)").x, 6000, 1e-9);
    EXPECT_NEAR(first(R"(<Metric linearUnit="millimeter"/>)").z, 0.1, 1e-9);
    EXPECT_FALSE(read(document(triangle("", 1), "")).georeference.unitStated);
    EXPECT_TRUE(
        says(refusal(document(triangle("", 1), R"(<Metric linearUnit="rod"/>)")), {"site.any:3:", "\"rod\"", "meter"}));
}

TEST_F(LandXml, EveryWayOfWritingItGivesOneSite) {
    const std::string plain = lopsided(), points = pointsOf(lopsidedSite());
    const auto with = [](const std::string& listed, const std::string& faces) {
        return document(surface("", listed, faces));
    };
    std::string prefixed = everywhere(everywhere(plain, "<", "<lx:"), "<lx:/", "</lx:");
    prefixed = replaced(replaced(prefixed, "<lx:?", "<?"), "xmlns", "xmlns:lx");
    const std::vector<std::string> forms{
        prefixed,
        everywhere(plain, "\n", ""),
        everywhere(plain, "\n", "\r\n\t"),
        "\xEF\xBB\xBF\n" + plain,
        inUtf16(plain, false, true),
        inUtf16(plain, true, false),
        inUtf16(plain, false, false),
        everywhere(everywhere(plain, "Pnts", "PNTS"), "LandXML", "landxml"),
        with(everywhere(points, ".", ","), facesOf()),
        with(pointsOf(lopsidedSite(), R"(<P id="{id}">{n},{e},{z}</P>)"), facesOf()),
        with(pointsOf(lopsidedSite(), "<P id=' {id} '>\n{n}\t{e} <!-- level -->{z}\n</P>"), facesOf()),
        with(pointsOf(lopsidedSite(), R"(<P id="{id}"><![CDATA[{n} {e} {z}]]></P>)"), facesOf()),
        with(pointsOf(lopsidedSite(), R"(<P id="{id}">{n} {e} {z}</P>)", 1000003),
             facesOf("<F>{0} {1} {2}</F><F>{0} {2} {3}</F>", 1000003)),
        with(pointsOf(lopsidedSite(), R"(<P id="p{id}">{n} {e} {z}</P>)"), facesOf("<F>p{0} p{1} p{2} p{3}</F>")),
        with(points.substr(points.find("<P id=\"60\"")) + points.substr(0, points.find("<P id=\"60\"")), facesOf()),
        with(points, facesOf("<F>{2} {1} {0}</F><F i=\"0\">{0} {2} {3}</F>")),
        with(points, facesOf("<F>{0} {1} {3} {2}</F>")),
        with(points, facesOf() + R"(<F i="1">1 11 121</F></Faces><Faces><F i="true">1 111 121</F>)"),
    };
    for (const std::string& form : forms) {
        SCOPED_TRACE(form.substr(0, 300));
        EXPECT_NO_THROW(expectLopsided(read(form)));
    }
}

TEST_F(LandXml, InvisibleFacesAndFillersLeaveHoles) {
    const SurveyFile hidden = read(replaced(lopsided(), "<F>", "<F i=\"1\">"));
    EXPECT_EQ(hidden.tin->faces.size(), 199U);
    EXPECT_NEAR(planArea(*hidden.tin), 3980, 1e-6);

    const SurveyFile filled = read(replaced(lopsided(), "431040.000 81.650", "431040.000 -9999"));
    EXPECT_EQ(filled.tin->points.size(), 120U);
    EXPECT_NEAR(planArea(*filled.tin), 4000 - 6 * 20, 1e-6);
    EXPECT_TRUE(says(joined(filled.warnings), {"-9999", "point 50 on line 54"}));

    const SurveyFile flat = read(replaced(lopsided(), "<F>", "<F>1 2 3</F><F>5 5 6</F><F>"));
    expectLopsided(flat);
    EXPECT_TRUE(says(joined(flat.warnings), {"no area", "2"}));
}

TEST_F(LandXml, ASurfaceIsChosenByNameOrNumber) {
    const std::string file = document(surface("Empty", "", "") + triangle("EG &amp; topo", 1) + triangle("Design", 2));
    const SurveyFile survey = read(file);
    EXPECT_EQ(survey.surfaces, (std::vector<std::string>{"Empty", "EG & topo", "Design"}));
    EXPECT_EQ(survey.surface, 1U);
    EXPECT_TRUE(says(joined(survey.assumed), {"3 \"Design\"", "\"EG & topo\" is read", "surface"}));
    EXPECT_EQ(read(file, {.surface = "design"}).tin->points[0].z, 2);
    EXPECT_EQ(read(file, {.surface = "3"}).tin->points[0].z, 2);
    EXPECT_TRUE(says(refusal(file, {.surface = "4"}), {"\"4\"", "2 \"EG & topo\""}));
    EXPECT_TRUE(says(refusal(file, {.surface = "Empty"}), {"site.any:4:", "no points"}));
}

TEST_F(LandXml, NamesAreReadInTheDeclaredEncoding) {
    const auto nameIn = [&](const std::string& encoding, const std::string& name) {
        return read(replaced(document(triangle(name, 1)), "?>", " encoding=\"" + encoding + "\"?>")).surfaces[0];
    };
    EXPECT_EQ(nameIn("ISO-8859-1", "Yl\xE4pinta"), "Yläpinta");
    EXPECT_EQ(nameIn("windows-1251", "\xC7\xE5\xEC\xEB\xFF"), "Земля");
    EXPECT_EQ(nameIn("UTF-8", "Yläpinta"), "Yläpinta");
    EXPECT_EQ(nameIn("no-such", "Yl\xE4pinta"), "Yläpinta");
}

TEST_F(LandXml, PointsWithNoFacesAreTriangulated) {
    const std::string list = pointsOf(lopsidedSite(), "{n} {e} {z}");
    const std::vector<std::string> bodies{
        surface("", pointsOf(lopsidedSite()), ""),
        "<Surfaces><Surface><SourceData><DataPoints><PntList3D>" + list +
            "</PntList3D></DataPoints></SourceData></Surface></Surfaces>",
        "<CgPoints>" + pointsOf(lopsidedSite(), R"(<CgPoint name="{id}">{n} {e} {z}</CgPoint>)") +
            R"(<CgPoints name="group"><CgPoint pntRef="1"/></CgPoints></CgPoints>)"};
    for (const std::string& body : bodies) {
        const SurveyFile survey = read(document(body));
        expectLopsided(survey);
        EXPECT_TRUE(says(joined(survey.assumed), {"triangulated"}));
    }
    const SurveyFile contours = read(document(
        R"(<Surfaces><Surface><SourceData><Contours><Contour elev="1"><PntList2D>0 0 0 100</PntList2D></Contour>)"
        R"(<Contour elev="3"><PntList2D>40 0 40 100</PntList2D></Contour></Contours></SourceData></Surface></Surfaces>)"));
    EXPECT_NEAR(heightOn(*contours.tin, {70, 10}), 1.5, 1e-9);
}

TEST_F(LandXml, AFaultIsRefusedWithItsLine) {
    const std::string plain = lopsided();
    EXPECT_TRUE(says(refusal(replaced(plain, "<F>2 13 14", "<F>2 13 999")), {"site.any:128:", "point \"999\""}));
    EXPECT_TRUE(says(refusal(replaced(plain, "<F>2 13 14", "<F>2 13")), {"site.any:128:", "three points"}));
    EXPECT_TRUE(says(refusal(replaced(plain, "id=\"50\"", "id=\"7\"")), {"site.any:54:", "repeated", "line 11"}));
    EXPECT_TRUE(says(refusal(replaced(plain, "431040.000 81.650", "431040.000")), {"site.any:54:", "a height"}));
    EXPECT_TRUE(says(refusal(replaced(plain, "431040.000 81.650", "431040.000 8l.65")), {"site.any:54:", "\"8l.65\""}));
    EXPECT_TRUE(
        says(refusal(replaced(plain, "431040.000 81.650</P>", "431040.000 81.650</Q>")), {"site.any:54:", "XML"}));
    EXPECT_TRUE(says(refusal(everywhere(plain, "<F>", "<F i=\"1\">")), {"site.any:4:", "invisible"}));
    EXPECT_TRUE(says(refusal(document("<Alignments/>")), {"site.any:2:", "no surface"}));
    EXPECT_TRUE(says(refusal("<kml/>"), {"site.any:1:", "not LandXML"}));
}

TEST_F(LandXml, AFileCutAnywhereIsRefused) {
    const std::string whole = document(triangle("Ground", 1));
    for (std::size_t size = whole.find("<Units"); size < whole.size() - 1; ++size) {
        const std::string part = whole.substr(0, size);
        const auto line = std::count(part.begin(), part.end() - 1, '\n') + 1;
        EXPECT_TRUE(says(refusal(part), {fmt::format("site.any:{}:", line), "cut short"})) << part;
    }
}

TEST_F(LandXml, TooManyFacesAreRefusedAtTheFirstTooMany) {
    const std::array<XmlFile::Limit, 1> limits{{{"F", 10, "faces"}}};
    try {
        const XmlFile xml(folder_.write("big.xml", lopsided()), limits);
        ADD_FAILURE() << "it was read";
    } catch (const InputError& error) {
        EXPECT_TRUE(says(error.what(), {"big.xml:132:", "at most 10 faces"}));
    }
}

TEST_F(LandXml, NoEntityIsExpandedAndNoOtherFileOpened) {
    const std::string other = folder_.write("other.dtd", "<!ENTITY e \"from outside\">").string();
    const auto with = [](const std::string& doctype) {
        return replaced(document(triangle("&e;", 1)), "?>\n", "?>\n" + doctype);
    };
    for (const std::string& entity : {std::string("\"inside\""), fmt::format("SYSTEM \"{}\"", other)}) {
        EXPECT_TRUE(says(refusal(with(fmt::format("<!DOCTYPE LandXML [<!ENTITY e {}>]>", entity))),
                         {"site.any:2:", "entities"}));
    }
    EXPECT_EQ(read(with("<!DOCTYPE LandXML SYSTEM \"" + other + "\">")).surfaces[0], "&e;");
}

TEST_F(LandXml, WhatIsWrittenIsInTheSourcesUnitsAndSystem) {
    const SurveyFile source = read(document("<CoordinateSystem epsgCode=\"2227\"/>" + triangle("", 100),
                                            R"(<Imperial linearUnit="USSurveyFoot"/>)"));
    const std::string text = written(*source.tin, source.georeference, "Cut & \"fill\" <1>");
    EXPECT_TRUE(says(text, {"linearUnit=\"USSurveyFoot\"", "epsgCode=\"2227\"", "<F>1 2 3</F>",
                            "<P id=\"2\">2000000.00000 6001000.00000 100.00000</P>"}));
    const SurveyFile again = read(text);
    EXPECT_EQ(again.surfaces[0], "Cut & \"fill\" <1>");
    EXPECT_EQ(again.georeference.system, source.georeference.system);
    EXPECT_THROW(written({}, {}), InputError);
}

TEST_F(LandXml, ASiteInDegreesIsWrittenInUtm) {
    Georeference degrees = describeSystem("EPSG:4326");
    degrees.layFlat({9, 0}, {9.001, 0.001});
    const std::string text = written({{{0, 0, 5}, {100, 0, 5}, {0, 40, 6}}, {{0, 1, 2}}}, degrees);
    EXPECT_TRUE(says(text, {"epsgCode=\"32632\""}));
    // Zone 32's middle meridian is at 9 degrees and 500 km, where its scale is 0.9996.
    EXPECT_LT(glm::length(read(text).tin->points[1] - Vec3(500099.96, 0, 5)), 0.001);
}

TEST(GridTin, IsWithinTheToleranceWithNoCracksAndKeepsHoles) {
    HeightGrid grid{.columns = 75, .rows = 42, .first = {100, 200}, .spacing = {0.5, 0.25}};
    for (int j = 0; j < grid.rows; ++j) {
        for (int i = 0; i < grid.columns; ++i) {
            const double heap = std::max(0.0, 1 - std::hypot(i - 20, j - 15) / 6);
            grid.heights.push_back(i == 50 && j == 30 ? std::nan("") : 0.02 * i + 2e-5 * j * j + heap);
        }
    }
    const Tin tin = tinOf(grid, 0.002);
    EXPECT_LT(tin.faces.size(), 74U * 41 * 2 / 4);
    EXPECT_NEAR(planArea(tin), (74 * 41 - 2) * 0.125, 1e-9);
    for (int j = 0; j < grid.rows; ++j) {
        for (int i = 0; i < grid.columns; ++i) {
            const double height = heightOn(tin, grid.lattice().place(i, j));
            ASSERT_TRUE(std::isnan(grid.at(i, j)) ? std::isnan(height) : std::abs(height - grid.at(i, j)) <= 0.002);
        }
    }
    // Edges that only one face has make up the rim and the hole's diamond, and so there is no crack.
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
    for (const auto& face : tin.faces) {
        EXPECT_GT(signedArea(tin.points[face[0]], tin.points[face[1]], tin.points[face[2]]), 0);
        for (std::size_t k = 0; k < 3; ++k) ++uses[std::minmax(face[k], face[(k + 1) % 3])];
    }
    double open = 0;
    for (const auto& [edge, count] : uses) {
        if (count != 2) open += glm::length(Vec2(tin.points[edge.first] - tin.points[edge.second]));
    }
    EXPECT_NEAR(open, 2 * (37 + 10.25) + 4 * std::hypot(0.5, 0.25), 1e-9);

    std::fill(grid.heights.begin(), grid.heights.end(), 3.0);
    EXPECT_EQ(tinOf(grid).faces.size(), 2U);
}

}  // namespace
}  // namespace berm
