// Point files, LandXML, ASCII grids, and the sidecars of images.
#include <fmt/format.h>

#include <cmath>

#include "app/files/input_error.hpp"
#include "app/files/pieces.hpp"
#include "app/files/sources.hpp"
#include "app/site/esri_grid.hpp"
#include "app/site/grid_blocks.hpp"
#include "app/site/landform.hpp"
#include "app/site/photo_reader.hpp"
#include "app/site/readers.hpp"
#include "app/site/survey_bytes.hpp"
#include "app/site/survey_facts.hpp"
#include "app/site/volumes.hpp"
#include "tests/fuzz/readers/reader.hpp"

namespace berm::fuzz {
namespace {

using namespace std::string_literals;

const std::string kTiff = "II*\0h"s, kHeightmap = "\x89PNGh", kPhoto = "\x89PNG"s + "c";  // see no_gdal.cpp

// A line for each of 4 by 3 points, 4 m apart. The pattern has the number, east, north and height.
std::string rows(const char* pattern, double east = 0, double north = 0, double spacing = 4) {
    std::string text;
    for (int k = 0; k < 12; ++k) {
        const int i = k % 4, j = k / 4;
        text +=
            fmt::format(fmt::runtime(pattern), k + 1, east + spacing * i, north + spacing * j, 100 + 0.125 * (k % 5));
    }
    return text;
}

Texts pointSeeds() {
    std::string wide = "\xFF\xFE";
    for (const char letter : "X\tY\tZ\r\n" + rows("{1}\t{2}\t{3}\r\n")) wide += {letter, '\0'};
    return {
        rows("{1} {2} {3}\n"),
        rows("{0},{2:.3f},{1:.3f},{3:.3f},\"top, of bank\"\n", 431000, 5401000) + "13,0,0,-9999\nTotal: 13 points\n",
        "# Units: US survey feet, EPSG:2232\nPoint;Easting (ft);Northing (ft);H\xF6he\n" +
            rows("P{0};{1},50;{2},25;99,5\n"),
        "lon|lat|z\n" + rows("{1:.5f}|{2:.5f}|{3}\n", 8.1, 48.7, 1e-4),
        "Pt No X (mm) Y (mm) RL\n" + rows("{0} {1:.2f}m {2:.2f}m {3:.2f}m\n", 5000, 9000, 4000),
        wide};
}

std::string landXml(const std::string& inside) {
    return "<?xml version=\"1.0\" encoding=\"ISO-8859-2\"?>\n<LandXML>\n" + inside + "</LandXML>\n";
}

Texts landXmlSeeds() {
    const auto surface = [](const std::string& inside) {
        return "<Surfaces><Surface name=\"Pad &#65;\">\n" + inside + "</Surface><Surface/></Surfaces>\n";
    };
    const std::string points = "<Pnts>\n" + rows("<P id=\"{0}\">{2} {1} {3}</P>\n") + "</Pnts>\n";
    const std::string named = "<CgPoints>\n" + rows("<CgPoint name=\"a{0}\">{2},{1},{3}</CgPoint>\n") + "</CgPoints>\n";
    return {landXml(surface(
                "<Definition>" + points +
                "<Faces>\n<F>1 2 5</F>\n<F>2 3 7 6</F>\n<F>3 4 12</F>\n<F i=\"1\">5 6 9</F>\n</Faces></Definition>\n")),
            landXml("<Units><Imperial linearUnit=\"USSurveyFoot\" elevationUnit=\"meter\"/></Units>\n"
                    "<CoordinateSystem name=\"Grid\" epsgCode=\"2232\"/>\n" +
                    surface("<Definition>" + points + "</Definition>\n")),
            landXml("<Units><Metric linearUnit=\"kilometer\" elevationUnit=\"meter\"/></Units>\n" + named),
            landXml(named + surface("<Definition><Pnts>\n" + rows("<P id=\"b{0}\" pntRef=\"a{0}\"/>\n") +
                                    "</Pnts></Definition>\n")),
            landXml(surface("<SourceData><Breaklines><Breakline><PntList3D>\n" + rows("{2} {1} {3}\n") +
                            "</PntList3D></Breakline></Breaklines>\n"
                            "<Contour elev=\"101\"><PntList2D>1 1 <!-- --> 2 3</PntList2D></Contour></SourceData>\n"))};
}

std::string grid(const std::string& place, int columns, int lines, const char* between) {
    std::string text = fmt::format("ncols {}\nnrows {}\n{}NODATA_value -9999\n", columns, lines, place);
    for (int k = 1; k <= columns * lines; ++k)
        text += fmt::format("{:.2f}{}", k == 9 ? -9999 : 100 + 0.05 * (k % 5), k % columns == 0 ? "\n" : between);
    return text;
}

Texts gridSeeds() {
    return {grid("xllcorner 0\nyllcorner 0\ncellsize 2\n", 7, 5, " "),
            "A title\n" + grid("xllcenter 8.1\nyllcenter 48.7\ndx 0.0001\ndy 0.0002\n", 4, 3, ", "),
            grid("xllcorner 431000\nyllcorner 5401000\ncellsize 0,5\n", 66, 2, ";")};
}

Texts sidecarSeeds() {
    return {"0.5\n0\n0\n-0.5\n0.25\n8.75\n", "0,5\n0,1\n0,1\n-0,5\n0\n8\n",
            "<PAMDataset><SRS>EPSG:25832</SRS><GeoTransform>0, 0.5, 0, 9, 0, -0.5</GeoTransform>\n"
            "<PAMRasterBand band=\"1\"><UnitType>cm</UnitType><NoDataValue>103</NoDataValue>\n"
            "<Scale>2</Scale><Offset>10</Offset></PAMRasterBand></PAMDataset>\n"};
}

// Whatever is accepted must come back from a recording.
void checkRecorded(const SurveyFile& survey) {
    Pieces pieces;
    describeInPieces(survey, "survey", pieces);
    Lattice lattice;
    require(surveyFromPieces("survey", pieces, lattice).format == survey.format, "a survey can be recorded");
}

// As `berm site` does.
void use(const SurveyFile& survey) {
    const SurveyFacts facts = factsOf(survey);
    require(std::isfinite(facts.area + facts.box.size().x + facts.box.size().y), "a survey has a size");
    require(facts.lowest >= kHeightLimits.x && facts.highest <= kHeightLimits.y, "heights are within their limits");
    for (const auto& [name, value] : describeSurvey(survey, facts)) requireUtf8(value);
    for (const Texts* sentences : {&survey.assumed, &survey.surfaces, &facts.warnings}) {
        for (const std::string& sentence : *sentences) requireUtf8(sentence);
    }
    checkRecorded(survey);
    if (survey.raster && survey.raster->lattice().count() > 100'000) return;

    const Landform ground(survey);
    const SiteBox box = ground.box();
    std::vector<double> heights = ground.sample({13, 9, box.low, box.size() / Vec2(12, 8)}).heights;
    heights.push_back(ground.heightAt(box.middle()));
    for (const double height : heights)
        require(!(height < facts.lowest - 1 || height > facts.highest + 1), "the surface keeps to the file's heights");
    if (survey.raster) survey.raster->overview(8, {});
    if (survey.raster && survey.georeference.unit == LengthUnit::degree) return;  // it would be cut in a million pieces
    require(std::isfinite(measureVolumes(ground, Landform(survey, ground)).cut), "volumes are finite");
}

// In memory, where nothing else can be opened.
SourcesGiven only(std::map<std::string, std::string> files) {
    return SourcesGiven(std::make_shared<const Sources>(Sources{.files = std::move(files)}));
}

template <auto reader>
void readAs(const std::string& input) {
    const SourcesGiven given = only({{"in/survey", input}});
    looksLikeSurvey("in/survey");
    use(reader("in/survey", {}, {}));
}

void readSidecar(const std::string& input) {
    const std::string ending = input.starts_with('<') ? ".aux.xml" : ".wld";
    const SourcesGiven given =
        only({{"in/a.tif", kTiff}, {"in/a.png", kHeightmap}, {"in/a.jpg", kPhoto}, {"in/a" + ending, input}});
    try {
        Texts notes;
        const SiteBox site{{0, 0}, {12, 9}};
        readPhoto("in/a.jpg", {.system = "EPSG:25832"}, site, 16, site, notes);
    } catch (const InputError& error) {
        requireUtf8(error.what());
    }
    use(input.size() % 2 == 0 ? readSurvey("in/a.tif") : readSurvey("in/a.png", {.heightScale = 0.1}));
}

}  // namespace

void writeSurveys() {
    written("points.csv", pointSeeds()[0]);
    written("design.xml", landXmlSeeds()[0]);
    written("ground.asc", gridSeeds()[0]);
    written("slope.tif", kTiff);
    written("photo.png", kPhoto);
}

std::vector<Reader> surveyReaders() {
    constexpr auto kText = Reader::Form::text;
    return {
        {"points", kText, pointSeeds, readAs<readSurvey>,
         "|Easting|Northing|Elevation|Latitude|Longitude|Height|Point|Code|X (Northing)|(km)|(deg)|ftUS|Units: "
         "|vertical"
         "|EPSG:4326|EPSG:25832|PROJCS[|NaN|NULL|-9999|9999|1,234|1.234,5|1'234|=\"1\"|//|end|\xC2\xA0|\xE2\x88\x92"},
        {"landxml", kText, landXmlSeeds, readAs<readLandXml>,
         "|<!DOCTYPE a [<!ENTITY b \"c\">]>|<![CDATA[1]]>|&#x10FFFF;|&#xD800;|&#0;|NaN|mile|inch|millimeter|foot|x:"
         "|epsgCode=\"4326\"|urn:ogc:25832|ogcWktCode=\"a\"|desc=\"EPSG:4326\"|i=\"true\"|GBK|UTF-7|<F>1 1 1</F>"},
        {"grid", kText, gridSeeds, readAs<readAsciiGrid>,
         "|xllcentre|byteorder|nan|inf|-inf|null|1.#IND|-32768|-3.4028235e38|9999|255|\"|=|\r"},
        {"sidecar", kText, sidecarSeeds, readSidecar, "|EPSG:4326|EPSG:2232|nan|inf|feet|US survey foot|&#xD800;"},
    };
}

}  // namespace berm::fuzz
