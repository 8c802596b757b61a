// Gives the program an input past each limit in docs/limits.md.
#include <fmt/format.h>

#include <array>
#include <functional>
#include <map>
#include <set>

#include "app/files/text_file.hpp"
#include "tests/app/cli/program.hpp"
#include "tests/fuzz/faults.hpp"
#include "tests/fuzz/forgeries.hpp"

namespace berm::fuzz {
namespace {

using Make = std::function<void(const ScratchFolder&)>;

struct Limit {
    std::string row;  // how its first cell begins
    std::int64_t most = 0;
    std::string message;  // with {} for that figure
    std::string arguments;
    Make make;  // the file "in", and any others
};

Make text(const std::function<std::string()>& contents) {
    return [=](const ScratchFolder& folder) { folder.write("in", contents()); };
}

Make text(const std::string& contents) {
    return text([=] { return contents; });
}

// It takes no room on the disk.
Make sparse(const std::string& start, std::uintmax_t megabytes, const std::string& name = "in") {
    return [=](const ScratchFolder& folder) {
        std::filesystem::resize_file(folder.write(name, start), (megabytes << 20U) + 1);
    };
}

Make both(const Make& first, const Make& second) {
    return [=](const ScratchFolder& folder) {
        first(folder);
        second(folder);
    };
}

std::string listOf(const std::string& item, std::int64_t count) {
    return "[" + repeated(item + ",", count - 1) + item + "]";
}

std::string membersOf(const std::string& value, std::int64_t count) {
    std::string members;
    for (std::int64_t k = 0; k < count; ++k) members += fmt::format("{}\"m{}\": {}", k == 0 ? "" : ",", k, value);
    return members;
}

// The pattern's @ becomes a list of one item too many.
Limit list(const std::string& row, std::int64_t most, const std::string& pattern,
           const std::string& arguments = "check in") {
    return {row, most, " to {} items", arguments, text([=] { return replaced(pattern, "@", listOf("0", most + 1)); })};
}

// And here a number that is too large by one.
Limit number(const std::string& row, std::int64_t most, const std::string& pattern,
             const std::string& arguments = "check in") {
    return {row, most, " to {}", arguments, text(replaced(pattern, "@", std::to_string(most + 1)) + "\n")};
}

std::string ground(const std::string& terrain) {
    return R"({"format": 1, "terrain": {)" + terrain + "}}";
}

std::string site(const std::string& more) {
    return R"({"format": 1, "terrain": {"size": [30, 30]}, )" + more + "}";
}

constexpr const char* kBody = R"({"mass": 900, "centre": [0, 0, 1], "size": [1, 1, 1])";

// The least that is a machine, with more keys at its top and in its body.
std::string machine(const std::string& more, const std::string& inBody = "") {
    return fmt::format(R"({{"format": 1, "name": "M", "levers": ["drive"], "paints": {{"p": {{"colour": [1, 1, 1]}}}},
        "power_kw": 9, "eye": {{"body": "b", "at": [0, 0, 1]}}, "bodies": {{"b": {}{}}}}}{}}})",
                       kBody, inBody, more);
}

std::vector<Limit> ofScenarios() {
    const std::string truck = R"("machines": [{"model": "truck", "at": [15, 15])";
    const auto worksite = [](const std::string& inside) { return site(R"("worksite": {)" + inside + "}"); };
    const auto exercise = [&](const std::string& inside) {
        return site(truck + R"(}], "exercise": {)" + inside + "}");
    };
    const auto step = [&](const std::string& key) {
        return exercise(R"("steps": [{"do": "wait", "prompt": "", "seconds": 1, ")" + key + "\": @}]");
    };
    const std::string rig = R"("rigs": [{"tool": {"width": 1, "profile": [[0, 0], [1, 0]]}, "path": )";
    std::string layers;
    for (const char* soil : {"clay", "topsoil", "dry-sand", "sand-1", "sand-2", "dirt-2", "dirt-3", "gravel-1"})
        layers += fmt::format(R"({}{{"soil": "{}", "thickness": 0.1}})", layers.empty() ? "" : ",", soil);
    return {
        {"Size of a JSON", 64, "at most {} MB", "check in", sparse("{", 64)},
        {"Values", 2'000'000, "at most {} values", "check in", text([] { return listOf(listOf("0", 1024), 2000); })},
        {"Depth of its", 32, "at most {} deep", "check in", text(repeated("[", 33))},
        number("Duration", 86'400, site(R"("duration": @)")),
        number("Duration", 86'400, site(rig + R"([{"t": @}]}])")),
        number("Duration", 86'400,
               exercise(R"("steps": [{"do": "wait", "prompt": "", "seconds": 1}], "time_limit": @)")),
        {"Duration", 86'400, " to {}", "run blade --out out --duration 86401", text("")},
        number("Side of flat", 10'000, ground(R"("size": [@, 9])")),
        {"Cells along", 100'000, "1 to {}", "check in", text(ground(R"("size": [1001, 9], "cell": 0.01)"))},
        {"Samples", 50'000'000, "at most {} samples", "check in", text(ground(R"("size": [708, 708], "shapes": [])"))},
        number("Depth of soil", 200, ground(R"("size": [9, 9], "depth": @)")),
        number("`particle_budget`", 200'000, site(R"("particle_budget": @)")),
        {"Soils", 10'000, "at most {} entries", "check in",
         text([] { return site("\"soils\": {" + membersOf("0", 10'001) + "}"); })},
        list("Layers", 64, ground(R"("size": [9, 9], "layers": @)")),
        {"Layers", 8, "may have {} different", "check in",
         text(ground(R"("size": [9, 9], "layers": [)" + layers + "]"))},
        list("Machines", 16, site(R"("machines": @)")),
        list("Machines", 16, site(R"("rigs": @)")),
        list("Machines", 16, site(R"("beds": @)")),
        list("Blocks", 64, site(R"("blocks": @)")),
        list("Blocks", 1000, site(R"("props": @)")),
        number("Blocks", 1000, site(R"("props": [{"rock": 1, "scatter": {"count": @, "region": [0, 0, 9, 9]}}])")),
        list("Pieces", 32, site(R"("props": [{"pieces": @}])")),
        list("Pieces", 64, site(R"("props": [{"pieces": [{"corners": @}]}])")),
        list("Entries", 500'000, site(rig + "@}]")),
        list("Entries", 500'000, site(truck + R"(, "controls": @}])")),
        list("Points of a tool", 16, site(R"("rigs": [{"tool": {"width": 1, "profile": @}}])")),
        list("Shapes of the", 64, ground(R"("size": [9, 9], "shapes": @)")),
        list("Shapes of the", 64, site(R"("design": @)")),
        list("Points of an", 200, site(R"("design": [{"outline": @}])")),
        list("Points of an", 200, worksite(R"("people": [{"route": @}])")),
        list("People", 64, worksite(R"("people": @)")),
        list("People", 64, worksite(R"("services": @)")),
        list("People", 32, worksite(R"("lines": @)")),
        list("Cones", 1000, worksite(R"("cones": @)")),
        list("Cones", 1000, worksite(R"("stakes": @)")),
        list("Cones", 200, worksite(R"("paint": @)")),
        list("Cones", 512, worksite(R"("defects": @)")),
        list("Steps of", 200, exercise(R"("steps": @)")),
        list("Paragraphs", 32, exercise(R"("briefing": @)")),
        list("Paragraphs", 32, step("hazards")),
        list("Paragraphs", 32, step("markers")),
    };
}

std::vector<Limit> ofMachines() {
    const auto mesh = [](const std::string& contents) {
        return both(text(machine("", R"(, "mesh": "m.gltf")")),
                    [=](const ScratchFolder& folder) { folder.write("m.gltf", contents); });
    };
    const std::string gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], )";
    std::string chain;
    for (int k = 1; k < 70; ++k) chain += fmt::format(R"({{"children": [{}]}},)", k);
    const std::string hinged = kBody + std::string(R"(, "hinge": {"body": "b", "at": [0, 0, 0], "axis": "y"}})");
    const std::string shapes = R"({"box": [1, 1, 1], "paint": "p", "repeat": {"count": 64, "step": [0, 0, 0]}})";
    const std::string pump = R"({"flow_l_min": 9, "relief": 1e7})";
    return {
        {"Bodies", 32, "the {} bodies", "check in",
         text(replaced(machine(""), "[1, 1, 1]}}}", "[1, 1, 1]}, " + membersOf(hinged, 32) + "}}"))},
        {"Bodies", 32, "at most {} entries", "check in",
         text(machine(", \"cylinders\": {" + membersOf("0", 33) + "}"))},
        {"Bodies", 32, "at most {} entries", "check in", text(machine(", \"motors\": {" + membersOf("0", 33) + "}"))},
        list("Levers", 16, replaced(machine(""), R"(["drive"])", "@")),
        {"Levers", 4, "the {} pumps", "check in", text(machine(", \"pumps\": {" + membersOf(pump, 5) + "}"))},
        {"Levers", 8, " to {} items", "check in", text([] {
             return replaced(shipped("assets/machines/truck.json"), "\"forward_km_h\": [",
                             "\"forward_km_h\": [1, 2, 3, ");
         })},
        list("Tracks", 4, machine(R"(, "tracks": @)")),
        list("Tracks", 8, machine(R"(, "tyres": @)")),
        list("Tracks", 8, machine(R"(, "loops": @)")),
        list("Tracks", 8, machine(R"(, "other_tools": @)")),
        list("Shapes of a body", 500, machine("", R"(, "shapes": @)")),
        {"Shapes of a body", 5000, "the {} pieces", "check in",
         text(machine("", ", \"shapes\": " + listOf(shapes, 79)))},
        list("Corners", 64, machine("", R"(, "shapes": [{"prism": @, "width": 1, "paint": "p"}])")),
        list("Guards", 32, machine("", R"(, "guards": @)")),
        list("Guards", 32, machine(R"(, "lights": @)")),
        list("Guards", 4, machine(R"(, "cab": {"mirrors": @})")),
        {"Paints", 10'000, "at most {} entries", "check in",
         text([] { return replaced(machine(""), "\"p\":", membersOf("0", 10'000) + ", \"p\":"); })},
        {"Size of a glTF", 64, "to {} MB", "check in", both(mesh(""), sparse("{", 64, "m.gltf"))},
        {"Size of a glTF", 64, "at most {} deep", "check in", mesh(repeated("[", 65))},
        {"Size of a glTF", 64, "at most {} deep", "check in", mesh(gltf + "\"nodes\": [" + chain + "{}]}")},
        {"Triangles", 500'000, "the {} triangles", "check in",
         both(sparse("", 6, "m.bin"), mesh(gltf + R"("nodes": [{"mesh": 0}],
           "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
           "accessors": [{"bufferView": 0, "componentType": 5126, "count": 500003, "type": "VEC3"}],
           "bufferViews": [{"buffer": 0, "byteLength": 6291456}], "buffers": [{"uri": "m.bin", "byteLength": 6291457}]})"))},
        {"Side of a mesh", 4096, "at most {} pixels", "check in",
         both([](const ScratchFolder& folder) { folder.write("m.png", pngOf(4097, 1)); },
              mesh(gltf + R"("images": [{"uri": "m.png"}]})"))},
    };
}

std::vector<Limit> ofSurveys() {
    const std::string info = "site info in", most = "at most {} ";
    const std::string draped = "check site.json";
    const Make drape = [](const ScratchFolder& folder) {
        folder.write("site.json", ground(R"("size": [9, 9], "photo": "in")"));
    };
    return {
        {"Size of an ASCII", 700, most + "MB", info, sparse("ncols 2\n", 700)},
        {"Size of an ASCII", 50'000'000, "at most {}", info,
         text("ncols 7072 nrows 7072 xllcorner 0 yllcorner 0 cellsize 1\n0")},
        {"Size of a LandXML", 1000, most + "MB", info, sparse("<LandXML>", 1000)},
        {"Size of a LandXML", 1000, most + "MB", info, sparse("1,2,3\n", 1000)},
        {"Points; faces", 10'000'000, most + "points", info, text([] { return repeated("1\n", 10'000'400); })},
        {"Points; faces", 10'000'000, most + "points", info, text([] { return repeated("<P></P>", 10'000'001); })},
        {"Points; faces", 20'000'000, most + "faces", info, text([] { return repeated("<F></F>", 20'000'001); })},
        {"Cells of a GeoTIFF", 100'000, "{} a side", info, text(tiffOf(100'001, 2, 16))},
        {"Cells of a GeoTIFF", 2'500'000'000, "{} in all", info, text(tiffOf(50'001, 50'001, 8))},
        {"One strip", 512, "is {} MB", info, text(tiffOf(17'000, 17'000, 16))},
        {"Pixels of a PNG", 70'000'000, "{} in all", info, text(pngOf(8400, 8400))},
        {"Pixels of a photo", 500'000, "{} a side", draped, both(drape, text(tiffOf(500'001, 2, 8)))},
        {"Pixels of a photo", 20'000'000'000, "{} in all", draped, both(drape, text(tiffOf(141'500, 141'500, 8)))},
        {"Size of a world", 16, most + "MB", info, both(text(tiffOf(2, 2, 16)), sparse("1", 16, "in.wld"))},
        {"Size of a world", 16, most + "MB", info, both(text(tiffOf(2, 2, 16)), sparse("<", 16, "in.aux.xml"))},
    };
}

constexpr const char* kPipe = "run demo --out out --operator pipe < in";

std::vector<Limit> ofTheRest() {
    const std::string play = "play demo --bindings in", import = "records import in";
    const std::string tooLong = std::string(201, 'a') + "\"}\n";
    return {
        {"Size of a recording", 4000, "at most {} MB", "check in", sparse(rec::fileStart(), 4000)},
        {"Size of a recording", 2000, "at most {} MB", "check in", text([] {
             return rec::fileStart() + headOf(2) + repeated(forgedChunk(rec::kFile, 1'050'000'000, 40'000), 2);
         })},
        {"Layouts", 64, " to {} items", play, text([] {
             return replaced(shipped("assets/bindings.json"), "\"layouts\": [", "\"layouts\": [" + repeated("0,", 62));
         })},
        list("Layouts", 16, R"({"format": 1, "levers": @})", play),
        list("Layouts", 8, R"({"format": 1, "gentle": {"label": "", "keys": @}})", play),
        list("Devices", 32, R"({"format": 1, "devices": @})"),
        list("Devices", 256, R"({"format": 1, "devices": [{"name": "", "guid": "", "axes": @}]})"),
        list("Devices", 1024, R"({"format": 1, "devices": [], "rebindings": @})"),
        {"Length of a line", 65'536, "at most {} bytes", kPipe, text(std::string(65'537, ' ') + "\n")},
        number("Steps in", 5'184'000, R"({"do": "step", "steps": @})", kPipe),
        {"Heights", 1'000'000, "at most {} are", kPipe,
         text(R"({"do": "look", "heights": {"columns": 1001, "rows": 1000}})")},
        {"Length of an `id`", 200, "at most {} bytes", kPipe, text(R"({"do": "look", "id": ")" + tooLong)},
        {"Length of an `id`", 200, "at most {} bytes", kPipe, text(R"({"do": "save", "name": ")" + tooLong)},
        {"Jobs", 100'000, "at most {}", "batch blade --out out --sweep 'duration=1:1000:1;terrain.depth=1:101:1'",
         text("")},
        {"Size of a class", 8, "at most {} MB", import, sparse("Name\n", 8)},
        {"Size of a class", 20'000, "{} rows", import, text([] { return repeated("Ada\n", 20'001); })},
        {"Length of a trainee", 100, "{} characters", import, text("Name\n" + std::string(101, 'a'))},
        list("Pictures", 1000, R"({"format": 1, "sections": {"a": @}})", "gallery --out out --list in"),
        {"`--threads`", 256, " to {}", "run blade --out out --threads 257", text("")},
        {"`--threads`", 8192, " to {}", "run blade --out out --size 8193x100", text("")},
    };
}

using Group = std::vector<Limit> (*)();
constexpr std::array<Group, 4> kGroups{ofScenarios, ofMachines, ofSurveys, ofTheRest};

class Limits : public Program {
protected:
    void expectRefused(Group group) {
        for (const Limit& limit : group()) {
            SCOPED_TRACE(fmt::format("{}: {}", limit.row, limit.most));
            limit.make(folder);
            const Outcome outcome =
                berm(limit.arguments, "BERM_CONFIG_DIR=config BERM_DATA_DIR=data DISPLAY= WAYLAND_DISPLAY=");
            const bool piped = limit.arguments == kPipe;
            EXPECT_EQ(outcome.status, piped ? 0 : 2);
            EXPECT_THAT(piped ? outcome.out : outcome.err,
                        HasSubstr(fmt::format(fmt::runtime(limit.message), limit.most)));
            EXPECT_LT(peakMegabytes(RUSAGE_CHILDREN), 700);
            shell("rm -rf in* out");
        }
    }
};

TEST_F(Limits, OfScenarios) {
    expectRefused(ofScenarios);
}

TEST_F(Limits, OfMachines) {
    expectRefused(ofMachines);
}

TEST_F(Limits, OfSurveys) {
    expectRefused(ofSurveys);
}

TEST_F(Limits, OfTheRest) {
    expectRefused(ofTheRest);
}

TEST_F(Limits, WhatIsNoRecordingIsNotReadToItsEnd) {
    sparse("a film", 3000)(folder);
    expectRefusal("replay in --out out", "is not a recording");
    expectRefusal("replay /dev/zero --out out", "is a device");
    EXPECT_LT(peakMegabytes(RUSAGE_CHILDREN), 700);
}

// The numbers in a row's second cell, by its first.
std::map<std::string, std::set<std::int64_t>> documented() {
    const std::string page = readTextFile(BERM_LIMITS, 1);
    std::istringstream lines(page.substr(page.find("|---", page.find("## Sizes"))));
    std::map<std::string, std::set<std::int64_t>> rows;
    for (std::string line; std::getline(lines, line) && !line.empty();) {
        const std::size_t bar = line.find('|', 1);
        std::string cell = line.substr(bar + 1, line.find('|', bar + 1) - bar - 1);
        std::erase(cell, ',');
        std::istringstream words(cell);
        for (std::string word; words >> word;) {
            if (std::isdigit(word[0]) != 0) rows[line.substr(2, bar - 2)].insert(std::stoll(word));
        }
    }
    return rows;
}

TEST_F(Limits, ThoseThatAreTriedAreThoseInTheManual) {
    const auto rows = documented();
    std::map<std::string, std::set<std::int64_t>> tried;
    for (const Group group : kGroups) {
        for (const Limit& limit : group()) {
            const auto row = rows.lower_bound(limit.row);
            tried[row != rows.end() && row->first.starts_with(limit.row) ? row->first : limit.row].insert(limit.most);
        }
    }
    EXPECT_THAT(tried, testing::ContainerEq(rows));
}

}  // namespace
}  // namespace berm::fuzz
