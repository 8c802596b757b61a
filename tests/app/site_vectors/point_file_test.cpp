#include <random>

#include "app/site/survey_text.hpp"
#include "tests/app/site_vectors/vector_files.hpp"

namespace berm {
namespace {

class PointFile : public VectorFiles {
protected:
    PointFile() : VectorFiles(readPointFile) {}
};

// `row` may name {p}, {e}, {n} and {z}.
std::string rowsOf(const std::vector<Vec3>& points, const std::string& row) {
    std::string text;
    int number = 0;
    for (const Vec3& point : points) {
        text += fmt::format(fmt::runtime(row + "\n"), fmt::arg("p", ++number), fmt::arg("e", point.x),
                            fmt::arg("n", point.y), fmt::arg("z", point.z));
    }
    return text;
}

std::string lopsided(const std::string& row = "{p},{n:.3f},{e:.3f},{z:.3f},GND") {
    return rowsOf(lopsidedSite(), row);
}

std::string xyz(const std::vector<Vec3>& points) {
    return rowsOf(points, "{e:.3f} {n:.3f} {z:.3f}");
}

// Rows run from north to south, a metre apart.
template <class Height>
std::vector<Vec3> gridOf(int columns, int rows, const Height& height) {
    std::vector<Vec3> points;
    for (int j = rows - 1; j >= 0; --j) {
        for (int i = 0; i < columns; ++i) points.emplace_back(i, j, height(i, j));
    }
    return points;
}

TEST(SurveyNumbers, AreReadAsPeopleWriteThem) {
    for (const char* text : {"1234.5", "1234,5", "+1234.5", "1,234.5", "1.234,5", "1 234,5", "1'234.5", "1\u00A0234,50",
                             "1.2345E+3", "1,2345e3"}) {
        EXPECT_EQ(readNumber(text), 1234.5) << text;
    }
    EXPECT_EQ(readNumber("\u22121.234.567"), -1234567);
    EXPECT_EQ(readNumber("1,234"), 1.234);
    EXPECT_EQ(readNumber("1,234", ','), 1234);
    EXPECT_EQ(readNumber("1.234", '.'), 1234);
    EXPECT_EQ(readNumber("0.234", '.'), 0.234);
    for (const char* text :
         {"", "-", ",", "1,2,3", "12 34", "1.2.3", "1,23.4", "inf", "nan", "1e999", "0x10", "5m", "+-1"}) {
        EXPECT_FALSE(readNumber(text)) << text;
    }
}

TEST_F(PointFile, ALopsidedSiteIsNotTurned) {
    const SurveyFile survey = read(lopsided());
    expectLopsided(survey);
    EXPECT_EQ(survey.kind, SurveyFile::Kind::points);
    EXPECT_TRUE(says(joined(survey.assumed), {"PNEZD", "point, northing, easting, height", "columns"}));
    EXPECT_EQ(joined(survey.warnings), "");

    const std::string penzd = lopsided("{p},{e},{n},{z},GND");
    EXPECT_TRUE(says(joined(read(penzd).warnings), {"mirrored", "\"penz\""}));
    expectLopsided(read(penzd, {.columns = "PENZD"}));
    expectLopsided(read(lopsided("{z};7;{n};{e}"), {.columns = "z-yx"}));
    EXPECT_TRUE(says(refusal(penzd, {.columns = "pez"}), {"columns", "one each of"}));
}

TEST_F(PointFile, RowsFromNorthToSouthAreNotMirrored) {
    const auto slope = [](int i, int j) { return 0.01 * i + 0.1 * j; };
    for (const char* row : {"{e} {n} {z}", "{e},{n},{z},37", "{e} {n} {z:.2f} 120 90 60", "{e};{n};{z};{p}"}) {
        // Wider than the lines that are looked at first, with eastings that count up as point numbers do.
        const SurveyFile survey = read(rowsOf(gridOf(400, 4, slope), row));
        EXPECT_NEAR(heightOn(*survey.tin, {300, 3}), 3.3, 1e-9) << row;
        EXPECT_NEAR(heightOn(*survey.tin, {10, 0}), 0.1, 1e-9) << row;
        EXPECT_TRUE(says(joined(survey.assumed), {"x y z"}));
    }
}

TEST_F(PointFile, TheFootIsTheOneThatTheHeaderOrTheUserNames) {
    const std::string rows = "6000000,2000000,100\n6000100,2000000,100\n6000000,2000050,110\n";
    const auto west = [&](const std::string& header, const SurveyOptions& options = {}) {
        return boxOf(*read(header + rows, options).tin).low.x;
    };
    EXPECT_NEAR(west("Easting (ft),Northing (ft),Elevation (ft)\n"), 1828800, 1e-6);
    EXPECT_NEAR(west("Easting (US survey feet),Northing (US survey feet),Z\n"), 1828803.6576, 1e-4);
    EXPECT_NEAR(west("X_ftUS,Y_ftUS,Z_ftUS\n"), 1828803.6576, 1e-4);
    EXPECT_NEAR(west("Units: US feet\nE,N,Z\n"), 1828803.6576, 1e-4);
    EXPECT_NEAR(west("E,N,Z\nft,ft,ft\n"), 1828800, 1e-6);
    EXPECT_NEAR(west("Orange County, units: feet\n"), 1828800, 1e-6);
    EXPECT_NEAR(west("Topo of lot 7 (US survey feet)\n"), 1828803.6576, 1e-4);
    EXPECT_NEAR(west(R"(# CoordinateSystem: PROJCS["Site",GEOGCS["NAD83",DATUM["North_American_Datum_1983",)"
                     R"(SPHEROID["GRS 1980",6378137,298.257222101]],PRIMEM["Greenwich",0],)"
                     R"(UNIT["degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],)"
                     R"(PARAMETER["false_easting",6000000],UNIT["US survey foot",0.304800609601219]])"
                     "\n"),
                1828803.6576, 1e-4);
    EXPECT_NEAR(boxOf(*read(lopsided("{p}\t{n:.2f}'\t{e:.2f}'\t{z:.2f}'")).tin).size().x, 30.48, 1e-6);
    EXPECT_NEAR(west("# EPSG:2227\n"), 1828803.6576, 1e-4);
    EXPECT_NEAR(west("E [ft],N [ft],Z [ft]\n", {.unit = LengthUnit::usFoot}), 1828803.6576, 1e-4);
    EXPECT_NEAR(west("X (mm),Y (mm),Z (mm)\n"), 6000, 1e-9);
    EXPECT_NEAR(read("E (ft),N (ft),Z\n" + rows).tin->points[0].z, 30.48, 1e-9);
    EXPECT_NEAR(read("E (ft),N (ft),Z (m)\n" + rows).tin->points[0].z, 100, 1e-9);
}

TEST_F(PointFile, LatitudeAndLongitudeAreLaidFlat) {
    const SurveyFile survey = read(
        "Name,Easting,Northing,Lat,Lon,Altitude\na,,,60,10,5\nb,,,60,10.002,5\n"
        "c,,,60.001,10,6\nd,,,60.001,10.002,6\nlost,,,0,0,0\n");
    EXPECT_EQ(survey.georeference.unit, LengthUnit::degree);
    // At 60 degrees on WGS 84, a degree is 55,800 m east and 111,412 m north.
    EXPECT_NEAR(boxOf(*survey.tin).high.x, 111.6, 0.01);
    EXPECT_NEAR(boxOf(*survey.tin).high.y, 111.41, 0.01);

    const SurveyFile bare = read("10 60 5\n10.002 60 5\n10 60.001 6\n");
    EXPECT_NEAR(boxOf(*bare.tin).high.x, 111.6, 0.01);
    EXPECT_TRUE(says(joined(bare.assumed), {"look like degrees", "latitude 60.0000"}));
    EXPECT_TRUE(says(refusal("40 -105 5\n40.002 -105 5\n40 -105.001 6\n"), {"no latitude", "columns"}));
}

TEST_F(PointFile, EveryWayOfSavingItGivesOneSite) {
    const std::string plain = lopsided(), european = everywhere(everywhere(plain, ",", ";"), ".", ",");
    const auto grouped = [&](const std::string& text, const std::string& mark) {
        return everywhere(everywhere(text, "5401", "5" + mark + "401" + mark), "431", "431" + mark);
    };
    const std::vector<std::string> forms{
        european,
        "sep=;\r\n" + everywhere(european, "\n", "\r\n"),
        everywhere(european, ";", " "),
        everywhere(european, ";", "\t"),
        everywhere(plain, ",", "|"),
        everywhere(plain, ",", " , "),
        everywhere(plain, ",", "\t\t"),
        everywhere(plain, "\n", "\r"),
        everywhere(plain, "\n", ",,\n,,,,\n\n") + "\x1A",
        plain.substr(0, plain.size() - 1),
        "\xEF\xBB\xBF" + plain,
        inUtf16(plain, false, true),
        inUtf16(plain, true, true),
        inUtf16(plain, false, false),
        "Survey of the north field, east side\nDate,2024,05,01\n\nP,N,E,Z,D\n" + plain + "Total: 121 points\n",
        "Job 12, north field\n# exported 2024 05 01\n" + plain,
        "121\n" + lopsided("{e} {n} {z:.2f} -1203 10 20 30"),
        grouped(european, "."),
        grouped(european, " "),
        grouped(everywhere(plain, ",", "\t"), ","),
        grouped(lopsided(R"("{p}","{n:.3f}","{e:.3f}","{z:.3f}")"), ","),
        everywhere(lopsided(R"({p},"{n:.3f}","{e:.3f}","{z:.3f}")"), ".", ","),
        lopsided(R"("{p},{n},{e},{z},GND")"),
        lopsided(R"(CP-{p},{n},{e},{z},"oak, 12"" wide")"),
        lopsided(R"({p},{n},{e},{z},12" pipe, top of 3,4,5)"),
        lopsided("{p},{n},{e},{z},\"two\nlines\""),
        lopsided("  {p:5} {n:14.4f} {e:14.4f} {z:9.4f} edge of road"),
        lopsided("{p},GND,{n},{e},{z}"),
        lopsided(",{p},{n},{e},{z}"),
        lopsided("{e:.9e},{n:.9e},{z:.9e}"),
        lopsided("{e},{n},{z},TOP OF BANK"),
        lopsided("{e} {n} {z} 255"),
        "POINT,Easting,NORTHING,elev.,Code\n" + lopsided("{p},{e},{n},{z},GND"),
        "RL;Y;X\n" + lopsided("{z};{n};{e}"),
        "N,X,Y,Z\n" + lopsided("{p},{e},{n},{z}"),
        "//X Y Z R G B\n121\n" + lopsided("{e} {n} {z} 1 2 3"),
        "# y, x, z\n" + lopsided("{n} {e} {z}"),
        "# E N Z\n" + lopsided("{p} {e} {n} {z}"),
        "#,E,N,Z\n" + lopsided("{p},{e},{n},{z}"),
        "Point Number Easting (m) Northing (m) Height (m)\n" + lopsided("{p} {e} {n} {z}"),
        "Nr;Hochwert;Rechtswert;H\xF6he\n" + lopsided("{p};{n};{e};{z}"),
        "Punto,Este,Norte,Cota\n" + lopsided("{p},{e},{n},{z}"),
        "OBJECTID,POINT_Y,POINT_X,grid_code\n" + lopsided("{p},{n},{e},{z}"),
        "Name,Longitude,Latitude,Ellipsoidal height,Easting RMS,Easting,Northing,Elevation\n" +
            lopsided("a{p},8.1,48.7,130,0.01,{e},{n},{z}"),
        "ID,Easting NAD83,Northing NAD83,Elevation NAVD88\n" + lopsided("{p},{e},{n},{z}"),
        "Northing_MGA56,Easting_MGA56,RL_AHD\n" + lopsided("{n},{e},{z}"),
        "ID,SP_East,SP_North,NAVD88\n" + lopsided("{p},{e},{n},{z}"),
        "ID,mE,mN,mAOD\n" + lopsided("{p},{e},{n},{z}"),
        "Point,X (Northing),Y (Easting),Z\n" + lopsided("{p},{n},{e},{z}"),
        "Point,X(N),Y(E),Z(H)\n" + lopsided("{p},{n},{e},{z}"),
        "X,Y,Z,fid,elev\n" + lopsided("{e},{n},0,{p},{z}"),
        "OID_,pointid,grid_code,POINT_X,POINT_Y\n" + lopsided("{p},{p},{z},{e},{n}"),
        "Easting,Northing,Code,Ground surface\n" + lopsided("{e},{n},200,{z}"),
        "Job 12, north field, east side\n" + plain,
        lopsided("{p},200,{n},{e},{z}"),
        lopsided(" 05 {p} 7001 {n:.3f} {e:.3f} {z:.3f}"),
        lopsided("{p},{n:.3f}m,{e:.3f}m,{z:.3f}m,GND"),
        lopsided("'{p}','{n:.3f}','{e:.3f}','{z:.3f}'"),
        "P,N,E,Z,D\n" + replaced(plain, "\n50,", "\nP,N,E,Z,D\n50,"),
    };
    for (const std::string& form : forms) {
        SCOPED_TRACE(form.substr(0, 120));
        EXPECT_NO_THROW(expectLopsided(read(form)));
    }
}

TEST_F(PointFile, ASmallLocalSurveyIsToldFromXyz) {
    EXPECT_EQ(boxOf(*read("7,0,0,5\n3,0,100,5\n9,40,100,6\n4,40,0,6").tin).size(), Vec2(100, 40));
    EXPECT_EQ(boxOf(*read("0,0,5,1\n100,0,5,2\n100,40,6,3\n0,40,6,4").tin).size(), Vec2(100, 40));
    EXPECT_EQ(boxOf(*read("0,0,5\n100,0,5\n100,40,6").tin).size(), Vec2(100, 40));
    EXPECT_EQ(boxOf(*read("0,000;0,000;5,000\n100,000;0,000;5,000\n100,000;40,000;6,125").tin).size(), Vec2(100, 40));
}

TEST_F(PointFile, AnAmbiguousFileIsRefusedWithTheWayOut) {
    EXPECT_TRUE(says(refusal(everywhere(lopsided(), ".", ",")), {"site.any:1:", "ambiguous", "semicolons", "columns"}));
    EXPECT_TRUE(says(refusal("P,N,E,Z,D\n" + everywhere(lopsided(), ".", ",")), {"site.any:2:", "ambiguous"}));
    EXPECT_TRUE(says(refusal(everywhere(everywhere(lopsided(), "5401", "5,401,"), "431", "431,")), {"ambiguous"}));
    EXPECT_TRUE(says(refusal("950\t900\t5\n1,050\t900\t5\n950\t990\t6\n"), {"site.any:2:", "\"1,050\"", "thousands"}));
    EXPECT_TRUE(
        says(refusal("Point,Easting,Northing\n" + lopsided("{p},{e},{n}")), {"site.any:1:", "height", "columns"}));
    EXPECT_TRUE(says(refusal("Easting,Northing,Depth\n" + lopsided("{e},{n},{z}")), {"site.any:1:", "columns"}));
}

TEST_F(PointFile, ABadRowIsRefusedWithItsLine) {
    const std::string plain = lopsided(), row = "50,5401020.000,431040.000,81.650,GND";
    for (const char* bad :
         {"50,5401020.000,431O40.000,81.650,GND", "50,5401020.000,431040.000", "50,,431040,81.65,GND",
          "50,5401020.000,431040.000,GND", "the instrument was moved here", "50,5401020,431040,1e999"}) {
        EXPECT_TRUE(says(refusal(replaced(plain, row, bad)), {"site.any:50:"})) << bad;
    }
    EXPECT_TRUE(says(refusal(replaced(plain, "431000.000", "43l000")), {"site.any:1:", "easting", "\"43l000\""}));
    EXPECT_TRUE(says(refusal(replaced(plain, "81.650", "81650")), {"height", "81650", "no_data"}));
    EXPECT_TRUE(says(refusal(replaced(xyz(lopsidedSite()), "80.450\n", "80.450 ")), {"site.any:2:", "3 columns"}));
    EXPECT_TRUE(says(refusal("Dear all,\nthe survey follows.\n"), {"site.any:1:", "has no points"}));
    EXPECT_TRUE(says(refusal(""), {"has no points"}));
    EXPECT_TRUE(says(refusal("1,2,3\n4,5,6\n"), {"three or more"}));
    EXPECT_TRUE(says(refusal("0,0,3\n1,0.333,6\n2,0.667,6\n3,1,1\n"), {"one line"}));
}

TEST_F(PointFile, AFileCutAnywhereInItsLastNumbersIsRefused) {
    for (const std::string& whole : {xyz(lopsidedSite()), lopsided(), lopsided("A{p};{n:.2f};{e:.2f};{z:.2f}")}) {
        const std::size_t lastRow = whole.rfind('\n', whole.size() - 2) + 1;
        const std::size_t end = whole.find_last_of("0123456789");
        for (std::size_t size = lastRow + 1; size <= end; ++size) {
            EXPECT_TRUE(says(refusal(whole.substr(0, size)), {"site.any:121:"}))
                << whole.substr(lastRow, size - lastRow);
        }
    }
}

TEST_F(PointFile, TooManyPointsAreRefusedBeforeAnyIsRead) {
    std::string text = "x\n";
    while (text.size() < 2 * (kMostSurveyPoints + 1000)) text += text;
    EXPECT_TRUE(says(refusal(text), {"site.any:1000", "at most 10000000 points"}));
}

TEST_F(PointFile, AFillerLeavesAHoleAndNoPit) {
    const auto inHole = [](int i, int j) { return i >= 8 && i <= 11 && j >= 3 && j <= 5; };
    const std::string text =
        rowsOf(gridOf(21, 11, [&](int i, int j) { return inHole(i, j) ? 7777.0 : 50; }), "{e},{n},{z}");
    for (const char* filler : {"-9999", "-9999.000", "-999", "-99999", "-3.4028235e38", "-32768", "", "NaN"}) {
        SCOPED_TRACE(filler);
        const SurveyFile survey = read(everywhere(text, "7777", filler));
        EXPECT_EQ(survey.tin->points.size(), 21U * 11 - 12);
        EXPECT_EQ(survey.leftOut, 12);
        EXPECT_TRUE(std::isnan(heightOn(*survey.tin, {9.5, 4})));
        // The hole spans 5 by 4 cells, less half a cell at each corner where the diagonal allows.
        EXPECT_NEAR(planArea(*survey.tin), 200 - 19, 1.001);
        EXPECT_NEAR(volumeAboveZero(*survey.tin), 50 * planArea(*survey.tin), 1e-6);
        EXPECT_TRUE(says(joined(survey.warnings), {"12 points", "line 114"}));
    }
    EXPECT_EQ(read(text, {.noData = 7777}).leftOut, 12);
    EXPECT_TRUE(says(joined(read(text).warnings), {"wild", "height 7777", "no_data"}));
    // Among heights like it, it is a height.
    EXPECT_EQ(read("0,0,-998\n9,0,-999\n0,9,-1001\n").leftOut, 0);
    EXPECT_NEAR(planArea(*read("0,0,1\n9,0,1\n0,9,1\n9,9,1\n4,5,-9999\n").tin), 81, 1e-9);
}

TEST_F(PointFile, WildPointsAreNamed) {
    const SurveyFile strays = read(lopsided() + "900,0,0,0,\nBM1,5401900,431700,95,benchmark\n");
    expectLopsided(strays);
    EXPECT_TRUE(says(joined(strays.warnings), {"point 900 on line 122", "point \"BM1\" on line 123", "longest_edge"}));
    EXPECT_EQ(read(lopsided() + "BM1,5401900,431700,95\n", {.longestEdge = 2000}).tin->points.size(), 122U);

    const SurveyFile spike = read(replaced(lopsided(), "431040.000,81.650", "431040.000,91.650"));
    EXPECT_TRUE(says(joined(spike.warnings), {"point 50 on line 50 (height 91.65)"}));
    EXPECT_EQ(joined(read("0,0,0\n60,0,0\n60,60,0\n0,60,0\n30,30,15\n").warnings), "");  // a stockpile
}

TEST_F(PointFile, TheFirstOfRepeatedPointsIsTheSurface) {
    EXPECT_EQ(joined(read(lopsided() + lopsided()).warnings), "");
    const SurveyFile survey = read(lopsided() + "200,5401020,431040,81.9\n");
    EXPECT_NEAR(heightOn(*survey.tin, {431040, 5401020}), 81.65, 1e-9);
    EXPECT_TRUE(says(joined(survey.warnings), {"point 200 on line 122"}));
}

TEST_F(PointFile, ABayIsLeftOpenButASparseDesignKeepsItsFaces) {
    std::vector<Vec3> ell = gridOf(61, 61, [](int, int) { return 5.0; });
    std::erase_if(ell, [](const Vec3& point) { return point.x > 10 && point.y > 10; });
    const SurveyFile survey = read(xyz(ell));
    EXPECT_NEAR(planArea(*survey.tin), 1100, 13);  // faces up to 7 m long stay in its corner
    EXPECT_TRUE(says(joined(survey.assumed), {"turns inward", "longest_edge"}));
    EXPECT_NEAR(planArea(*read(xyz(ell), {.longestEdge = 1.5}).tin), 1100.5, 1e-6);
    EXPECT_NEAR(planArea(*read(xyz(ell), {.longestEdge = 100}).tin), 1100 + 1250, 1e-6);
    EXPECT_TRUE(says(refusal(xyz(ell), {.longestEdge = 0.5}), {"longest_edge", "no faces"}));

    const std::string corners = "-400 -400 1\n400 -400 1\n400 400 2\n-400 400 2\n";
    EXPECT_NEAR(planArea(*read(corners).tin), 640000, 1e-6);
    EXPECT_NEAR(planArea(*read(corners + xyz(gridOf(20, 20, [](int, int) { return 0.5; }))).tin), 640000, 1e-6);

    std::vector<Vec3> sections = gridOf(6, 21, [](int, int) { return 5.0; });
    for (Vec3& point : sections) point.x *= 25;
    EXPECT_NEAR(planArea(*read(xyz(sections)).tin), 125 * 20, 1e-6);
}

TEST_F(PointFile, ScatteredPointsAreJoinedAsDelaunaySays) {
    std::mt19937 random(1);  // NOLINT: the same points each time
    std::vector<Vec3> points{{0, 0, 0}, {50, 0, 0}, {50, 50, 0}, {0, 50, 0}};
    for (int k = 0; k < 300; ++k) points.emplace_back(1 + random() % 48000 / 1e3, 1 + random() % 48000 / 1e3, 0);
    const SurveyFile survey = read(xyz(points));
    const Tin& tin = *survey.tin;
    EXPECT_EQ(tin.faces.size(), 2 * points.size() - 2 - 4);  // Euler's count, with four on the hull
    EXPECT_NEAR(planArea(tin), 2500, 1e-6);
    const auto lifted = [](const Vec3& step) { return Vec3(step.x, step.y, square(step.x) + square(step.y)); };
    double deepest = 0;  // of any point in a face's circle
    for (const auto& [a, b, c] : tin.faces) {
        for (const Vec3& point : tin.points) {
            const Vec3 normal = glm::cross(lifted(tin.points[b] - point), lifted(tin.points[c] - point));
            deepest = std::max(deepest, glm::dot(lifted(tin.points[a] - point), normal));
        }
    }
    EXPECT_LT(deepest, 1e-6);
}

TEST_F(PointFile, AFarSiteIsTheSameAsAtTheOrigin) {
    const Vec2 far(21500000, 6780000);
    std::vector<Vec3> points = gridOf(30, 30, [](int i, int j) { return 20 + std::sin(i * j); });
    for (Vec3& point : points) point *= Vec3(0.1, 0.1, 1);
    const SurveyFile near = read(xyz(points));
    for (Vec3& point : points) point += Vec3(far, 0);
    const SurveyFile moved = read(xyz(points));
    EXPECT_EQ(moved.tin->faces, near.tin->faces);
    EXPECT_NEAR(planArea(*moved.tin), 2.9 * 2.9, 1e-6);
    EXPECT_NEAR(volumeAboveZero(*moved.tin), volumeAboveZero(*near.tin), 1e-5);
    EXPECT_NEAR(heightOn(*moved.tin, far + Vec2(1.234, 2.171)), heightOn(*near.tin, {1.234, 2.171}), 1e-6);
}

TEST_F(PointFile, ProgressRisesToOneAndMayEndTheReading) {
    const std::string text = xyz(gridOf(130, 130, [](int, int) { return 1.0; }));
    std::vector<double> shares;
    read(text, {}, [&](double share) { shares.push_back(share); });
    ASSERT_GE(shares.size(), 3U);
    EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()));
    EXPECT_EQ(shares.back(), 1);
    EXPECT_THROW(read(text, {}, [](double) { throw std::range_error("stop"); }), std::range_error);
}

}  // namespace
}  // namespace berm
