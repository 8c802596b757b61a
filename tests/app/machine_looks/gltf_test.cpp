#include <gmock/gmock.h>
#include <stb_image_write.h>

#include "app/files/data_folder.hpp"
#include "app/files/input_error.hpp"
#include "app/scenario/gltf_reader.hpp"
#include "app/scenario/machine_file.hpp"
#include "tests/app/scratch_folder.hpp"
#include "tests/render/pictures.hpp"

namespace berm {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// A square of side 1 that faces glTF's front. Its node doubles it, turns it to face up, and its parent lifts it by 5.
const std::string kSquare = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
  "nodes": [{"name": "stand", "translation": [0, 5, 0], "children": [1]},
            {"name": "top", "mesh": 0, "translation": [0, 0, 1], "rotation": [-0.70710678, 0, 0, 0.70710678], "scale": [2, 2, 2]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.7, 0.9, 1], "metallicFactor": 0.1,
                                          "roughnessFactor": 0.9, "baseColorTexture": {"index": 0}}}],
  "textures": [{"source": 0}], "images": [{"uri": "halves.png"}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"},
                {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"}],
  "bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12}, {"buffer": 0, "byteOffset": 48, "byteLength": 6}],
  "buffers": [{"uri": "square.bin", "byteLength": 56}]})";

template <class Number, std::size_t Count>
std::string bytesOf(const std::array<Number, Count>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), sizeof numbers};
}

std::string squareBuffer(float corner = 1, std::uint8_t index = 3) {
    return bytesOf(std::array<float, 12>{0, 0, 0, 1, 0, 0, 1, corner, 0, 0, 1, 0}) +
           bytesOf(std::array<std::uint8_t, 8>{0, 1, 2, 0, 2, index});
}

std::string squareGlb() {
    std::string json = replaced(kSquare, R"("uri": "square.bin", )", "");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto size = static_cast<std::uint32_t>(json.size());
    return "glTF" + bytesOf(std::array{2U, 28 + size + 56, size}) + "JSON" + json +
           bytesOf(std::array{56U, 0x004E4942U}) + squareBuffer();
}

// The image is red in its upper half and blue in its lower.
class Files : public ScratchFolder {
public:
    Files() {
        write("square.bin", squareBuffer());
        std::array<std::uint8_t, 48> rgb{};
        for (std::size_t k = 0; k < 16; ++k) rgb[3 * k + (k < 8 ? 0 : 2)] = 255;
        stbi_write_png((*this / "halves.png").string().c_str(), 1, 16, 3, rgb.data(), 3);
    }

    ImportedMesh::Piece piece(const std::string& bytes, const GltfChoice& choice = {}) const {
        return readGltf(write("a.gltf", bytes), choice).pieces.at(0);
    }

    std::string complaint(const std::string& bytes) const {
        try {
            piece(bytes);
        } catch (const InputError& error) {
            return error.what();
        }
        return "none";
    }
};

// It is level, faces up and has these opposite corners.
void expectSquare(const ImportedMesh::Piece& piece, const Vec3& low, const Vec3& high) {
    Vec3 least(kInfinity), most(-kInfinity), area(0);
    for (std::size_t k = 0; k < piece.indices.size(); ++k) {
        const auto at = [&](std::size_t n) { return piece.corners.at(piece.indices[n]).point; };
        least = glm::min(least, at(k));
        most = glm::max(most, at(k));
        if (k % 3 == 0) area += glm::cross(at(k + 1) - at(k), at(k + 2) - at(k)) / 2.0;
        EXPECT_NEAR(piece.corners[piece.indices[k]].normal.z, 1, 1e-6);
    }
    EXPECT_LT(glm::distance(least, low) + glm::distance(most, high), 1e-6);
    EXPECT_NEAR(area.z, (high.x - low.x) * (high.y - low.y), 1e-6);
}

TEST(Gltf, ASquareLandsWhereItsNodesPutIt) {
    const Files files;
    for (const std::string& bytes : {kSquare, squareGlb(), replaced(kSquare, R"("indices": 2)", R"("mode": 6)")})
        expectSquare(files.piece(bytes), {-1, 0, 5}, {1, 2, 5});
    expectSquare(files.piece(replaced(kSquare, "[2, 2, 2]", "[-2, 2, 2]")), {-1, -2, 5}, {1, 0, 5});
    expectSquare(files.piece(replaced(kSquare, R"("translation": [0, 5, 0])",
                                      R"("matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 3,4,0,1])")),
                 {-1, 3, 4}, {1, 5, 4});
    expectSquare(files.piece(kSquare, {"top", {{10, 0, 0}}, 0.5}), {9, 0, 0}, {10, 1, 0});
    EXPECT_EQ(files.piece(replaced(kSquare, R"("indices": 2, )", "")).indices.size(), 3);
}

TEST(Gltf, ItsMaterialComesWithIt) {
    const ImportedMesh::Piece piece = Files().piece(squareGlb());
    EXPECT_EQ(piece.corners[0].colour, Vec3(0.8, 0.7, 0.9));
    EXPECT_EQ(Vec2(piece.metal, piece.roughness), Vec2(0.1, 0.9));
    EXPECT_THAT(piece.image->texels.back(), testing::ElementsAre(0, 0, 255, 255));
}

TEST(Gltf, AFileThatIsCutShortAnywhereIsRefused) {
    const Files files;
    for (const std::string& whole : {kSquare, squareGlb()}) {
        for (std::size_t size = 0; size < whole.size(); size += size < 30 ? 1 : 13)
            ASSERT_THAT(files.complaint(whole.substr(0, size)), HasSubstr("a.gltf: ")) << size;
    }
    files.write("halves.png", files.read("halves.png").substr(0, 40));
    EXPECT_THAT(files.complaint(kSquare), HasSubstr("images[0]"));
    files.write("square.bin", squareBuffer().substr(0, 20));
    EXPECT_THAT(files.complaint(kSquare), HasSubstr("square.bin"));
}

TEST(Gltf, NonsenseIsRefusedByName) {
    const Files files;
    const auto with = [&](const std::string& piece, const std::string& wrong) {
        return files.complaint(replaced(kSquare, piece, wrong));
    };
    EXPECT_THAT(with(R"("count": 4)", R"("count": 4000000000)"), HasSubstr("accessors[0]"));
    EXPECT_THAT(with(R"("byteOffset": 48)", R"("byteOffset": 52)"), HasSubstr("accessors[2]"));
    EXPECT_THAT(with(R"("POSITION": 0)", R"("POSITION": 9)"), HasSubstr("a.gltf: "));
    EXPECT_THAT(with(R"("mesh": 0)", R"("mesh": 3)"), HasSubstr("meshes[3]"));
    EXPECT_THAT(with(R"("mesh": 0, )", ""), HasSubstr("no triangles"));
    EXPECT_THAT(with("[1]}", "[0]}"), HasSubstr("tree"));
    EXPECT_THAT(with("[2, 2, 2]", "[2000, 2000, 2000]"), HasSubstr("scale"));
    EXPECT_THAT(with(R"("scenes")", R"("extensionsRequired": ["KHR_draco_mesh_compression"], "scenes")"),
                HasSubstr("draco"));
    EXPECT_THAT(
        with(R"("scenes")", R"("extras": )" + std::string(9999, '[') + std::string(9999, ']') + R"(, "scenes")"),
        HasSubstr("nested"));
    EXPECT_THAT(with("halves.png", "gone.png"), HasSubstr("images[0]"));
    files.write("square.bin", squareBuffer(1, 4));
    EXPECT_THAT(files.complaint(kSquare), HasSubstr("index"));
    files.write("square.bin", squareBuffer(std::numeric_limits<float>::quiet_NaN()));
    EXPECT_THAT(files.complaint(kSquare), HasSubstr("not a number"));
}

TEST(Gltf, ItReadsNothingOutsideItsFolder) {
    const Files files;
    const std::string bare = replaced(kSquare, R"(, "baseColorTexture": {"index": 0})", "");
    files.write("inner/own.bin", squareBuffer());
    const auto read = [&](const std::string& uri) {
        readGltf(files.write("inner/b.gltf", replaced(bare, "square.bin", uri)));
    };
    EXPECT_NO_THROW(read("own.bin"));
    for (const std::string& uri :
         {std::string("../square.bin"), (files / "square.bin").generic_string(), std::string("file:own.bin")})
        EXPECT_THROW(read(uri), InputError) << uri;
}

const std::string kSled = R"({
  "format": 1, "name": "Sled", "power_kw": 5, "levers": [], "paints": {"green": {"colour": [0, 1, 0]}}, "lights": [],
  "bodies": {"sled": {"mass": 100, "centre": [0, 0, 1], "size": [1, 1, 1],
                      "shapes": [{"box": [6, 6, 0.1], "at": [0, 0, 3], "paint": "green"}], "mesh": "a.gltf"}},
  "eye": {"body": "sled", "at": [-9, 0, 1]}})";

TEST(Gltf, AMachineFileSaysWhichMeshIsWrong) {
    const Files files;
    const auto complaint = [&](const std::string& text) -> std::string {
        try {
            readMachineFile(files.write("sled.json", text));
        } catch (const InputError& error) {
            return error.what();
        }
        return "none";
    };
    EXPECT_THAT(complaint(kSled), AllOf(HasSubstr("sled.json:4: bodies.sled.mesh"), HasSubstr("a.gltf")));
    files.write("a.gltf", squareGlb().substr(0, 99));
    EXPECT_THAT(complaint(kSled), AllOf(HasSubstr("bodies.sled.mesh"), HasSubstr("cut short")));
    files.write("a.gltf", kSquare);
    EXPECT_THAT(complaint(replaced(kSled, R"("a.gltf")", R"({"file": "a.gltf", "node": "lid"})")),
                HasSubstr(R"(no node named "lid")"));
    EXPECT_EQ(
        readMachineFile(dataFolder() / "scenarios/roller/roller.json")->appearance->bodies.at(2).mesh.pieces.size(), 1);
}

class Imported : public Pictures {};

// The square runs back from x = 3 to -3 as its image runs down, under where the green box would be.
TEST_P(Imported, MeshesStandInForABodyAToolAndABed) {
    const Files files;
    files.write("a.gltf", kSquare);
    const std::string mesh = R"({"file": "a.gltf", "node": "top", "scale": 3, "at": [3, -3, 2]})";
    const std::string small = R"("mesh": {"file": "a.gltf", "node": "top", "at": [1, -1, 0]}})";
    const std::string text = replaced(
        replaced(kSled, R"("a.gltf")", mesh), R"("eye")",
        R"("tool": {"body": "sled", "at": [0, 0, 0], "shape": {"width": 2, "profile": [[0, 0], [1, 0]], "friction_deg": 20}, )" +
            small + R"(, "bed": {"body": "sled", "at": [0, 0, 0], "size": [2, 2, 1], "friction_deg": 20, )" + small +
            R"(, "eye")");
    Model model = *sets::bareSite(40);
    model.machines = {{readMachineFile(files.write("sled.json", text))}};
    Photographer& photographer = open(std::make_shared<const Model>(model));
    const Vec3 at(20, 20, 0), tool = at + Vec3(0, 5, 1), bed = at + Vec3(0, -5, 1);
    const Snapshot snapshot{.readings = {.tools = {{.pose = {tool}}},
                                         .machines = {{.position = at, .parts = {{at}}}},
                                         .beds = {{.pose = {bed}}}}};
    photographer.accept(snapshot);
    const Picture picture = photographer.take(View::top);
    for (const auto& [centre, reach] : {std::pair{at + Vec3(0, 0, 2), 1.5}, {tool, 0.5}, {bed, 0.5}}) {
        const Vec3 front = colourAt(picture, pixelOf(centre + Vec3(reach, 0, 0), View::top, snapshot));
        const Vec3 back = colourAt(picture, pixelOf(centre - Vec3(reach, 0, 0), View::top, snapshot));
        EXPECT_GT(front.r, std::max(front.g, front.b) + 50);
        EXPECT_GT(back.b, std::max(back.r, back.g) + 50);
    }
}

INSTANTIATE_TEST_SUITE_P(Light, Imported, testing::Values(Quality::light));

}  // namespace
}  // namespace berm
