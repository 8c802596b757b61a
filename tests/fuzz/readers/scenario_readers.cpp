// Scenarios, and the files that they name.
#include <fmt/format.h>
#include <stb_image_write.h>

#include <array>
#include <cmath>

#include "app/batch/json_nodes.hpp"
#include "app/files/bytes.hpp"
#include "app/files/data_folder.hpp"
#include "app/files/input_error.hpp"
#include "app/files/sources.hpp"
#include "app/menu/site_file.hpp"
#include "app/operator/choice.hpp"
#include "app/scenario/cab_reader.hpp"
#include "app/scenario/gltf_reader.hpp"
#include "app/scenario/grain_scenario.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/scenario/machine_file.hpp"
#include "app/scenario/soil_file.hpp"
#include "app/training/attempt.hpp"
#include "app/training/score.hpp"
#include "tests/fuzz/readers/reader.hpp"

namespace berm::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSoil = R"({"density": 1600, "friction_deg": 33, "cohesion": 4000, "dilatancy_deg": 5,
  "youngs_modulus": 5e6, "swell": 0.25, "compression_index": 0.1, "look": {"grain": "loam"},
  "grains": {"shape": {"pieces": [{"box": [1, 0.8, 0.6]}]}, "friction": 0.4}})";

constexpr const char* kRig = R"({"tool": {"width": 0.6, "profile": [[0, 0], [0.4, 0], [0.5, 0.4]], "sides": true},
  "path": [{"t": 0, "at": [1, 1, -0.1], "rake_deg": 40}, {"t": 1, "at": [2, 1, -0.2]}]})";

// It reads far faster with two shapes to a body.
std::string plainMachine(const std::string& text) {
    JsonNode top = requireJson(text);
    for (JsonNode& body : batch::memberOf(top, "bodies")->children) {
        if (JsonNode* shapes = batch::memberOf(body, "shapes"); shapes != nullptr && shapes->children.size() > 2)
            shapes->children.resize(2);
    }
    return batch::asJson(top);
}

void takeSteps(const Scenario& scenario, OperatorKind kind = OperatorKind::script) {
    for (const std::string& note : scenario.notes) requireUtf8(note);
    if (scenario.model->site->cell < 0.05) return;  // allowed, and slow
    World world(scenario.model, 1);
    std::optional<Attempt> attempt;
    if (scenario.exercise) attempt.emplace(scenario.exercise, world);
    const std::unique_ptr<Operator> driver = makeOperator(kind, scenario);
    Controls controls;
    for (int step = 0; step < 2; ++step) {
        driver->work(world, controls);
        world.step(controls);
        if (attempt) attempt->observe(world);
    }
    double sum = world.readings().moved;
    for (const ToolReading& tool : world.readings().tools) sum += glm::length(tool.pose.position + tool.force);
    for (const MachineReading& machine : world.readings().machines) sum += glm::length(machine.position);
    for (const PropReading& prop : world.readings().props) sum += glm::length(prop.pose.position);
    require(std::isfinite(sum), "the world is finite after two steps");
    if (attempt) requireJson(scoreJson(attempt->score(world), false));
}

Texts scenarioSeeds() {
    const auto on = [](const char* terrain, const std::string& more) {
        return fmt::format(R"({{"format": 1, "terrain": {{{}}}, {}}})", terrain, more);
    };
    Texts seeds{
        on(R"("size": [4, 3], "soil": "loam", "layers": [{"soil": "clay", "thickness": 0.1}])",
           fmt::format(R"("soils": {{"loam": {}}}, "rigs": [{}], "gravity": [0, 0, -9], "weather": {{"hour": 7}})",
                       kSoil, kRig)),
        on(R"("size": [6, 6], "cell": 0.2, "shapes": [{"at": [3, 3], "radius": 1, "level": 0.5, "side_deg": 30}])",
           R"("blocks": [{"size": [1, 1, 1], "mass": 900, "at": [1, 1]}], "output": {"window": [0, 0, 2, 2]},
              "beds": [{"size": [2, 1, 0.5], "path": [{"t": 0, "at": [4, 1, 1], "tip_deg": 0}]}],
              "props": [{"pipe": {"length": 1, "diameter": 0.4}, "at": [5, 5]}, {"barrier": 1, "at": [1, 5]},
                        {"pieces": [{"corners": [[0, 0, 0], [0.5, 0, 0], [0, 0.5, 0], [0, 0, 0.5]]}], "at": [3, 5]},
                        {"rock": 0.3, "scatter": {"count": 2, "region": [0, 0, 6, 6], "depth": [0.2, 1]}}])"),
        on(R"("size": [6, 6])",
           R"("worksite": {"people": [{"route": [[1, 1], [5, 1]]}], "stakes": [{"at": [2, 2]}], "cones": [[3, 3]],
              "paint": [{"line": [[1, 1], [2, 2]]}], "services": [{"kind": "gas", "path": [[0, 1, 1], [6, 1, 1]]}],
              "lines": [{"from": [0, 0], "to": [6, 6]}]})"),
        on(R"("file": "ground.asc", "cell": 0.5, "photo": "photo.png")", R"("design": "design.xml")"),
        on(R"("file": "points.csv", "cell": 0.5, "crop": [0, 0, 9, 7], "read": {"columns": "xyz", "longest_edge": 9})",
           R"("design": [{"file": "ground.asc", "offset": -0.5, "outline": [[1, 1], [8, 1], [8, 6]]}])"),
        on(R"("file": "slope.tif", "cell": 0.5, "read": {"pixel": 0.5, "corner": [0, 0], "crs": "EPSG:25832"})",
           R"("design": {"file": "ground.asc", "read": {"crs": "EPSG:2232"}}, "soils": "soils.json", "continuum": {})")};
    seeds.back().insert(seeds.back().find("\"cell\""), R"("soil": "loam", )");
    for (const char* folder : {"scenarios", "scenarios/grains"}) {
        for (std::string& text : shippedIn(folder)) seeds.push_back(std::move(text));
    }
    return seeds;
}

// As `berm check` and then `berm run` do.
void readAnyScenario(const std::string& input) {
    const JsonValue top = JsonValue::read(writtenAsJson(input));
    const Scenario scenario = readTiltedScenario(top);
    if (Vec2(scenario.model->gravity) == Vec2(0)) takeSteps(scenario);
    if (scenario.model->grain > 0) readGrainScenario(top, false, {.continuum = top.find("continuum").has_value()});
}

// On coarser ground, and with plain machines.
Texts exerciseSeeds() {
    Texts seeds;
    for (const std::string& text : shippedIn("scenarios/exercises")) {
        JsonNode top = requireJson(text);
        for (JsonNode& machine : batch::memberOf(top, "machines")->children)
            batch::memberOf(machine, "model")->text += ".json";
        if (JsonNode* cell = batch::memberOf(*batch::memberOf(top, "terrain"), "cell")) cell->number = 0.25;
        seeds.push_back(batch::asJson(top));
    }
    return seeds;
}

void readExercise(const std::string& input) {
    takeSteps(readScenario(JsonValue::read(writtenAsJson(input))), OperatorKind::demo);
}

Texts machineSeeds() {
    Texts seeds = shippedIn("assets/machines");
    for (std::size_t k = 1; k < seeds.size(); ++k) seeds[k] = plainMachine(seeds[k]);
    seeds.push_back(plainMachine(seeds[0]));
    seeds.push_back(shipped("scenarios/roller/roller.json"));
    return seeds;
}

Scenario field(const std::string& more) {
    return readScenario(JsonValue::parse(
        fmt::format(R"({{"format": 1, "terrain": {{"size": [30, 30], "cell": 0.25}}{}}})", more), "field.json"));
}

void readMachine(const std::string& input) {
    static const Scenario empty = field("");
    Scenario scenario = empty;
    const auto model = std::make_shared<Model>(*empty.model);
    model->machines.push_back({.model = readMachineFile(writtenAsJson(input)), .at = {15, 15}});
    scenario.model = model;
    std::vector<LeverMove>& script = scenario.scripts.emplace_back();
    for (std::size_t lever = 0; lever < model->machines[0].model->levers.size(); ++lever)
        script.push_back({0, lever, 1});
    takeSteps(scenario);
}

Texts cabSeeds() {
    return {shipped("assets/cabs/excavator.json"), shipped("assets/cabs/mini-excavator.json")};
}

void readCabFile(const std::string& input) {
    static const std::shared_ptr<const MachineModel> machine = readMachineFile("excavator.json");
    writtenAsJson(input);
    readCab(JsonValue::parse(R"("input.json")", "machine.json"), *machine);
}

Texts soilSeeds() {
    return {shipped("assets/soils/site.json"), fmt::format(R"({{"format": 1, "soils": {{"loam": {}}}}})", kSoil)};
}

void readSoilLibrary(const std::string& input) {
    static const Scenario digging = field(fmt::format(R"(, "rigs": [{}])", kRig));
    const SoilLibrary soils = readSoilFile(JsonValue::read(writtenAsJson(input)));
    if (soils.empty()) return;
    Scenario scenario = digging;
    const auto model = std::make_shared<Model>(*digging.model);
    model->soil = soils.begin()->second;
    scenario.model = model;
    takeSteps(scenario);
}

Texts siteSeeds() {
    Texts seeds;
    for (const std::string& text : shippedIn("assets/sites")) {
        JsonNode top = requireJson(text);
        if (JsonNode* cell = batch::memberOf(*batch::memberOf(top, "terrain"), "cell")) cell->number = 1;
        seeds.push_back(batch::asJson(top));
    }
    return seeds;
}

void readSite(const std::string& input) {
    static const std::shared_ptr<const MachineModel> machine = readMachineFile("loader.json");
    static const Soil soil = shippedSoils().at("clay");
    const JsonValue top = JsonValue::read(writtenAsJson(input));
    if (input.size() % 2 == 0) return checkSiteFile(top);
    takeSteps(putOnSite(top, machine, soil).scenario);
}

// Four corners, their places in the picture, six indices, and a PNG.
std::string meshBuffer() {
    const std::array<float, 20> reals{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 1};
    const std::array<std::uint16_t, 6> indices{0, 1, 2, 0, 2, 3};
    std::string bytes(reinterpret_cast<const char*>(reals.data()), sizeof reals);
    bytes.append(reinterpret_cast<const char*>(indices.data()), sizeof indices);
    const auto append = [](void* to, void* from, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(from), size);
    };
    stbi_write_png_to_func(append, &bytes, 2, 2, 4, reals.data(), 8);
    bytes.resize(256);
    return bytes;
}

Texts meshSeeds() {
    const auto gltf = [](const char* buffer) {
        return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
          "nodes": [{"children": [1], "rotation": [0, 0, 0, 1], "scale": [1, 2, -1], "translation": [0, 1, 0]},
                    {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}],
          "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0},
                                     {"attributes": {"POSITION": 0, "NORMAL": 0, "COLOR_0": 0}, "mode": 5}]}],
          "materials": [{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 0},
                         "baseColorFactor": [1, 1, 1, 0.5], "metallicFactor": 0}}],
          "textures": [{"source": 0}], "images": [{"bufferView": 1, "mimeType": "image/png"}], "extensionsRequired": [],
          "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "normalized": false},
                        {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
                        {"bufferView": 0, "byteOffset": 80, "componentType": 5123, "count": 6, "type": "SCALAR"}],
          "bufferViews": [{"buffer": 0, "byteLength": 92, "byteStride": 0}, {"buffer": 0, "byteOffset": 92, "byteLength": 164}],
          "buffers": [{"byteLength": 256)" +
               std::string(buffer) + "}]}";
    };
    std::string json = gltf("");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    rec::ByteWriter binary{"glTF"};
    for (const std::size_t number : {std::size_t{2}, 28 + json.size() + 256, json.size()}) binary.fixed(number, 4);
    binary.bytes += "JSON" + json;
    binary.fixed(256, 4);
    return {gltf(R"(, "uri": "mesh.bin")"), binary.bytes + std::string("BIN\0", 4) + meshBuffer()};
}

void readMesh(const std::string& input) {
    static const std::string buffer = meshBuffer();
    const SourcesGiven given(
        std::make_shared<const Sources>(Sources{.files = {{"mesh", input}, {"mesh.bin", buffer}}}));
    for (const ImportedMesh::Piece& piece : readGltf("mesh").pieces) {
        for (const std::uint32_t index : piece.indices) {
            const ImportedMesh::Corner& corner = piece.corners.at(index);
            require(std::isfinite(glm::length(corner.point + corner.normal + corner.colour)), "a mesh is finite");
        }
    }
}

}  // namespace

void writeEquipment() {
    for (const char* folder : {"scenarios", "scenarios/exercises", "scenarios/roller", "assets/sites"}) {
        for (const fs::path& file : sourceFilesIn(dataFolder() / folder)) {
            if (file.extension() == ".asc" || file.extension() == ".glb") written(file.filename(), shipped(file));
        }
    }
    for (const std::string& name : shippedNames("assets/machines"))
        written(name + ".json", plainMachine(shipped("assets/machines/" + name + ".json")));
    written("soils.json", soilSeeds()[1]);
    written("blade.json", shipped("scenarios/blade.json"));
}

std::vector<Reader> scenarioReaders() {
    constexpr auto kJson = Reader::Form::json;
    return {{"scenario", kJson, scenarioSeeds, readAnyScenario},
            {"exercise", kJson, exerciseSeeds, readExercise},
            {"machine", kJson, machineSeeds, readMachine},
            {"cab", kJson, cabSeeds, readCabFile},
            {"soils", kJson, soilSeeds, readSoilLibrary},
            {"site", kJson, siteSeeds, readSite},
            {"mesh", kJson, meshSeeds, readMesh, "|\"sparse\"|\"uri\"|data:application/octet-stream;base64,|%00"}};
}

}  // namespace berm::fuzz
