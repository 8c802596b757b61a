#include <gmock/gmock.h>

#include "app/scenario/shape_reader.hpp"
#include "app/scenario/trim.hpp"
#include "render/plan/baked_shade.hpp"

namespace berm::render {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::vector<Shape> shapesOf(const std::string& keys) {
    const Paints paints(JsonValue::parse(R"({"red": {"colour": [1, 0, 0]}})", "a.json"));
    std::vector<Shape> shapes;
    readShape(JsonValue::parse(R"({"paint": "red", )" + keys + "}", "a.json"), paints, shapes);
    return shapes;
}

Mesh meshOf(const std::vector<Shape>& shapes, Detail detail = Detail::fine) {
    Mesh mesh;
    for (const Shape& shape : shapes) addShape(mesh, shape, detail);
    return mesh;
}

// By the divergence theorem. It is the same about any point only if the mesh is closed, and positive if it faces out.
double volumeAbout(const Mesh& mesh, const Vec3& point) {
    double sum = 0;
    for (std::size_t k = 0; k < mesh.indices.size(); k += 3) {
        const auto corner = [&](std::size_t n) { return Vec3(mesh.vertices[mesh.indices[k + n]].position) - point; };
        sum += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
    }
    return sum;
}

// Chords stray 2 mm from a fine curve and 18 mm from a coarse one: under 1.5 % and 12 % of the area of a circle of
// radius 0.2 m, which is the tightest here.
void expectVolume(const std::string& keys, double volume) {
    SCOPED_TRACE(keys);
    for (const Detail detail : {Detail::fine, Detail::coarse}) {
        const Mesh mesh = meshOf(shapesOf(keys + R"(, "at": [1, 2, 3], "turn_deg": [20, 30, 40])"), detail);
        EXPECT_NEAR(volumeAbout(mesh, Vec3(0)) / volume, 1, detail == Detail::fine ? 0.015 : 0.12);
        EXPECT_NEAR(volumeAbout(mesh, Vec3(0)), volumeAbout(mesh, {7, -11, 13}), 1e-4);
        for (std::size_t k = 0; k < mesh.indices.size(); k += 3) {
            const auto at = [&](std::size_t n) { return mesh.vertices[mesh.indices[k + n]]; };
            const glm::vec3 facing = glm::cross(at(1).position - at(0).position, at(2).position - at(0).position);
            ASSERT_GE(glm::dot(facing, at(0).normal + at(1).normal + at(2).normal), -1e-6);
        }
    }
}

TEST(Shapes, LathesHaveTheVolumesOfPappus) {
    expectVolume(R"("lathe": [[1, 0], [0, 3]])", kPi);
    expectVolume(R"("lathe": [[0.5, 2], [0.5, -1]])", 0.75 * kPi);
    expectVolume(R"("lathe": [[1, 0], [2, 0], [1, 1], [1, 0]])", 0.5 * 2 * kPi * 4 / 3);
    expectVolume(R"("lathe": [[1, 0], [0, 3]], "mirror": true)", 2 * kPi);
}

TEST(Shapes, ABentTubeHasItsSectionTimesItsLength) {
    // A quadratic Bezier curve across a right angle, with legs of 1, is 1.623 long.
    expectVolume(R"("tube": [[0, 0, 0], [3, 0, 0], [3, 3, 0], [3, 3, 3]], "diameter": 0.4, "round": 1)",
                 0.04 * kPi * (5 + 2 * 1.623));
}

TEST(Shapes, RoundedAndTaperedSolidsHaveTheirVolumes) {
    // Steiner's formula, for a core of 1 x 2 x 3 m grown by 0.5 m.
    expectVolume(R"("box": [2, 3, 4], "bevel": 0.5)", 6 + 22 * 0.5 + kPi * 6 * 0.25 + kPi / 6);
    expectVolume(R"("prism": [[0, 0, 0.9], [2, 0], [2, 2, 0.9], [0, 2]], "width": 1)", 4 - 2 * 0.81 * (1 - kPi / 4));
    expectVolume(R"("prism": [[0, 0], [4, 0], [4, 2], [2, 2, 0.9], [2, 4], [0, 4]], "width": 0.5)",
                 0.5 * (12 + 0.81 * (1 - kPi / 4)));
    expectVolume(R"("prism": [[1, 0], [4, 0], [1, 2]], "width": 1, "taper": [2, 0.5])", 3 * 1.5);
    expectVolume(R"("box": [1, 1, 1], "repeat": {"count": 3, "step": [2, 0, 0]}, "mirror": true)", 6);
}

TEST(Shapes, ATwinIsAReflectionUnlessItIsText) {
    const auto middle = [](const Mesh& mesh, std::size_t first, std::size_t step) {
        Vec3 sum(0);
        for (std::size_t k = first; k < mesh.vertices.size(); k += step) sum += mesh.vertices[k].position;
        return sum / static_cast<double>(mesh.vertices.size());
    };
    const std::vector<Shape> tubes =
        shapesOf(R"("tube": [[0, 1, 0], [2, 3, 1]], "diameter": 0.1, "turn_deg": [10, 20, 30], "mirror": true)");
    EXPECT_LT(glm::distance(middle(meshOf({tubes.at(0)}), 0, 1) * Vec3(1, -1, 1), middle(meshOf({tubes.at(1)}), 0, 1)),
              1e-5);

    // The first stroke of an L is its upright, which is on the reader's left: toward -x from -y, and +x from +y.
    const std::vector<Shape> letter = shapesOf(R"("text": "L", "height": 1, "at": [0, -1, 0], "mirror": true)");
    const Vec3 right = middle(meshOf({letter.at(0)}), 0, 1), left = middle(meshOf({letter.at(1)}), 0, 1);
    EXPECT_LT(right.x, -0.3);
    EXPECT_LT(glm::distance(left, right * Vec3(-1, -1, 1)), 1e-5);
}

TEST(Shapes, EveryLetterKeepsToItsHeight) {
    for (const char letter : kLetters.substr(0, 36)) {
        float low = 0, high = 0;
        for (const Vertex& vertex : meshOf(lettering(std::string(1, letter), 1, {})).vertices) {
            low = std::min(low, vertex.position.z);
            high = std::max(high, vertex.position.z);
        }
        EXPECT_NEAR(high - low, 1, 0.1) << letter;
    }
}

TEST(Shapes, ChevronsCoverHalfTheirPlate) {
    double area = 0;
    for (const Shape& stripe : shapesOf(R"("chevrons": [2.24, 0.3])")) area += std::abs(signedArea(stripe.outline));
    EXPECT_NEAR(area, 2.24 * 0.3 / 2, 1e-9);  // each side is four whole periods of 0.28 m
}

TEST(Shapes, MistakesAreNamed) {
    const auto complaint = [](const std::string& keys) -> std::string {
        try {
            shapesOf(keys);
        } catch (const InputError& error) {
            return error.what();
        }
        return "none";
    };
    EXPECT_THAT(complaint(R"("lathe": [[1, 0], [-1, 1]])"), AllOf(HasSubstr("a.json"), HasSubstr("lathe[1][0]")));
    EXPECT_THAT(complaint(R"("lathe": [[1, 0], [1, 1]], "solid": true)"), HasSubstr("solid is only for a box"));
    EXPECT_THAT(complaint(R"("tube": [[0, 0, 0], [1, 0, 0]])"), HasSubstr("diameter"));
    EXPECT_THAT(complaint(R"("text": "Berm", "height": 1)"), HasSubstr("capital letters"));
    EXPECT_THAT(complaint(R"("box": [1, 1, 1], "pin": [1, 1])"), HasSubstr("must have one of"));
    EXPECT_THAT(complaint(R"("text": "888888888", "height": 1, "repeat": {"count": 64, "step": [0, 0, 1]})"),
                HasSubstr("5000"));
}

// Blended between the corners of the triangle at z = 0 that faces up there.
double shadeOnFloor(const Mesh& mesh, const Vec2& point) {
    for (std::size_t k = 0; k < mesh.indices.size(); k += 3) {
        const auto at = [&](std::size_t n) { return mesh.vertices[mesh.indices[k + n % 3]]; };
        if (at(0).normal.z < 0.9F || std::abs(at(0).position.z) > 1e-6F) continue;
        Vec3 weights(0);
        for (int n = 0; n < 3; ++n)
            weights[n] = signedArea({point, Vec2(at(n + 1).position), Vec2(at(n + 2).position)});
        if (std::min({weights.x, weights.y, weights.z}) < 0) continue;
        return glm::dot(weights, Vec3(at(0).cover.x, at(1).cover.x, at(2).cover.x)) / glm::dot(weights, Vec3(1));
    }
    return kInfinity;
}

TEST(BakedShade, TheFootOfAWallIsShadedAndTheOpenFloorIsNot) {
    Mesh mesh = meshOf({{.pose = {{0, 0, -0.1}}, .size = {4, 4, 0.2}}, {.pose = {{0, 0, 1}}, .size = {0.2, 4, 2}}},
                       Detail::coarse);
    const double volume = volumeAbout(mesh, {5, 6, 7});
    bakeShade(mesh, 0.15F);
    EXPECT_NEAR(volumeAbout(mesh, {5, 6, 7}), volume, 1e-4);
    for (const double y : {-0.9, 0.1, 1.2}) {
        EXPECT_NEAR(shadeOnFloor(mesh, {0.13, y}), 0.5, 0.2);  // a tall wall hides half the sky from its foot
        EXPECT_LT(shadeOnFloor(mesh, {1.3, y}), 0.13);
    }
}

}  // namespace
}  // namespace berm::render
