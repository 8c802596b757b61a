#include <gtest/gtest.h>

#include <cstring>

#include "render/common/in_parallel.hpp"
#include "render/plan/rough_mesh.hpp"
#include "render/plan/textures.hpp"
#include "render/vulkan/draw_list.hpp"

namespace berm::render {
namespace {

constexpr Technique kSolid{}, kOther{.order = 1}, kGlass{.layer = Layer::blended};

std::shared_ptr<const Mesh> fan(int triangles, float mark = 0) {
    Mesh mesh;
    for (int k = 0; k < triangles + 2; ++k)
        mesh.add({.position = {k % 2, k % 3 == 0 ? 1 : 0, 0}, .cover = {mark, k, 0, 0}});
    for (int k = 0; k < triangles; ++k) mesh.addTriangle(0, k + 1, k + 2);
    return std::make_shared<const Mesh>(std::move(mesh));
}

class Meshes : public testing::Test {
protected:
    // Reads a mesh back as the device would, through its indices.
    bool holds(const Mesh& mesh) const {
        const MeshStore::Stored& stored = store[&mesh];
        for (std::size_t k = 0; k < mesh.indices.size(); ++k) {
            std::uint32_t index = 0;
            Vertex vertex;
            std::memcpy(&index, &block.at((stored.firstIndex + k) * sizeof(index)), sizeof(index));
            std::memcpy(&vertex, &block.at((stored.first + index) * sizeof(Vertex)), sizeof(Vertex));
            if (vertex.cover != mesh.vertices[mesh.indices[k]].cover) return false;
        }
        return stored.indexCount == mesh.indices.size();
    }

    std::vector<std::byte> block;
    int blocks = 0;
    MeshStore store{[this](std::size_t bytes) {
        ++blocks;
        block.assign(bytes, std::byte{0});
        return block.data();
    }};
};

TEST_F(Meshes, EachIsSentOnceAndTheRoomOfOldOnesIsUsedAgain) {
    Dice dice(1);
    std::vector<Draw> draws(40);
    for (Draw& draw : draws) draw = {&kSolid, fan(900, dice())};
    store.store(draws);
    EXPECT_EQ(store.store(draws), 0);
    // Six times the block's size goes through it.
    for (int frame = 0; frame < 800; ++frame) {
        const int triangles = static_cast<int>(dice(1, 2000));
        draws.at(static_cast<std::size_t>(dice(0, 39.9F))).mesh = fan(triangles, dice());
        ASSERT_EQ(store.store(draws), (triangles + 2) * sizeof(Vertex) + 3 * sizeof(std::uint32_t) * triangles);
    }
    EXPECT_EQ(blocks, 1);
    for (const Draw& draw : draws) EXPECT_TRUE(holds(*draw.mesh));
}

TEST_F(Meshes, TheBlockGrowsAndKeepsWhatIsInUse) {
    std::vector<Draw> draws{{&kSolid, fan(10, 1)}};
    store.store(draws);
    draws.push_back({&kSolid, fan(200'000, 2)});
    store.store(draws);
    EXPECT_GT(blocks, 1);
    EXPECT_TRUE(holds(*draws[0].mesh) && holds(*draws[1].mesh));
}

TEST_F(Meshes, AViewTakesWhatItSeesInOneCallForEachTechnique) {
    FramePlan plan;
    const auto add = [&](const Technique& technique, double ahead, unsigned shown = kEverywhere) {
        plan.draws.push_back(
            {.technique = &technique, .mesh = fan(10), .instance = plan.place({{ahead, 0, 0}}), .shown = shown});
    };
    for (int k = 0; k < 100; ++k) add(k % 3 == 0 ? kGlass : k % 3 == 1 ? kOther : kSolid, 10 + k);
    add(kSolid, -10);
    add(kSolid, 10, kShadows);
    store.store(plan.draws);
    DrawList list(plan, store);
    const Frustum ahead(Camera().matrix(1), Vec3(0));

    PassStats seen, shadows;
    const std::vector<Batch> batches = list.pick(ahead, kOnScreens, false, seen);
    ASSERT_EQ(batches.size(), 3);
    EXPECT_EQ(batches[0].like->technique, &kSolid);
    EXPECT_EQ(batches[2].like->technique, &kGlass);
    EXPECT_EQ(seen.meshes, 100);
    EXPECT_EQ(seen.triangles, 1000);
    EXPECT_EQ(list.instances().at(list.commands().at(batches[1].firstCommand + 1).firstInstance).position.x, 14);
    EXPECT_EQ(list.pick(ahead, kNearShadows, true, shadows).size(), 2);
    EXPECT_EQ(shadows.meshes, 66 + 1);
}

TEST(RoughMesh, KeepsTheVolumeOfADrumWithFewerFacesAndDropsABolt) {
    Mesh mesh;
    addShape(mesh, {.kind = Shape::Kind::cylinder, .size = {2, 1, 0}});
    addShape(mesh, {.kind = Shape::Kind::cylinder, .pose = {{0.35, 0.55, 0.35}}, .size = {0.01, 0.01, 0}});
    const Mesh rough = roughened(mesh, 0.1F);
    double volume = 0;
    for (std::size_t k = 0; k < rough.indices.size(); k += 3) {
        const auto at = [&](std::size_t n) { return rough.vertices[rough.indices[k + n]].position; };
        volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
    }
    EXPECT_NEAR(volume, kPi, 0.1 * kPi);
    EXPECT_LT(rough.indices.size(), mesh.indices.size() * 2 / 3);
}

TEST(InParallel, DoesEachPieceOnceAndPassesOnAFailure) {
    std::vector<int> done(1000);
    inParallel(
        done.size(), [&](std::size_t k) { ++done[k]; }, 4);
    EXPECT_EQ(done, std::vector(1000, 1));
    EXPECT_THROW(inParallel(
                     1001, [&](std::size_t k) { ++done.at(k); }, 4),
                 std::out_of_range);
}

TEST(Textures, TouchingAPartGivesTheMipmapsThatTouchingAllDoes) {
    Texture part({200, 96}, Texture::Sampling::tiled);
    Dice dice(2);
    part.touchAll();
    const std::uint64_t before = part.revision();
    for (int k = 0; k < 11 * 9; ++k) part.set(59 + k % 11, 71 + k / 11, glm::vec4(dice()));
    part.touch({59, 71}, {70, 80});
    EXPECT_EQ(part.blocksTouchedSince(before), (std::vector<glm::ivec2>{{0, 64}, {64, 64}}));
    EXPECT_TRUE(part.blocksTouchedSince(part.revision()).empty());

    Texture whole = part;
    whole.touchAll();
    ASSERT_EQ(part.levelCount(), 8);
    for (int level = 0; level < 8; ++level) EXPECT_EQ(part.texels(level), whole.texels(level)) << level;
    EXPECT_EQ(part.texels(1)[36 * 100 + 30][0],
              (part.at(60, 72)[0] + part.at(61, 72)[0] + part.at(60, 73)[0] + part.at(61, 73)[0] + 2) / 4);
}

}  // namespace
}  // namespace berm::render
