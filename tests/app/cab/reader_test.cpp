#include <gmock/gmock.h>

#include "app/scenario/cab_reader.hpp"
#include "render/cab/cab_meshes.hpp"
#include "tests/app/cab/seated.hpp"

namespace berm::render {
namespace {

std::shared_ptr<const CabModel> cabFrom(const std::string& text) {
    return readCab(JsonValue::parse(R"({"cab": )" + text + "}", "mine.json")["cab"], {.bodies = {{"frame"}}});
}

TEST(CabReader, AMistakeNamesTheFileTheKeyAndWhatIsAllowed) {
    using testing::HasSubstr;
    for (const auto& [text, key, allowed] :
         {std::tuple{R"("lodaer")", "cab", "loader"},
          {"3", "cab", "the name of a cab"},
          {R"({"shell": {"width": 0.2}})", "cab.shell.width", "0.8"},
          {R"({"mirors": []})", "mirors", "mirrors"},
          {R"({"monitor": [0, 0, 0]})", "cab.monitor", "ahead of the eye"},
          {R"({"rear_camera": {"body": "tail", "at": [0, 0, 1]}})", "rear_camera.body", "frame"}}) {
        const std::string& wrong = text;
        EXPECT_THAT([&] { cabFrom(wrong); }, testing::ThrowsMessage<InputError>(testing::AllOf(
                                                 HasSubstr("mine.json:1"), HasSubstr(key), HasSubstr(allowed))));
    }
}

TEST(CabReader, CabsAtTheLimitsMakeSoundMeshes) {
    MachineModel machine = Seated("loader").machine;
    for (
        const char* text :
        {R"({"shell": {}})",
         R"({"floor": -0.9, "shell": {"front": 0.6, "back": -0.5, "pillar": -0.4, "width": 0.8, "front_width": 0.6, "roof": 0.3, "rake": 0.29,
              "knee": -0.9, "waist": -0.9, "dash": -0.2, "skirt": 0.01}, "mirrors": [{"at": [1, 0, 0], "from": [1, 0, 0]}]})",
         R"({"floor": -2, "shell": {"front": 3, "back": -3, "width": 4, "front_width": 0.6, "roof": 2, "rake": 0, "knee": -0.2}})"}) {
        machine.cab = cabFrom(text);
        for (const bool fine : {false, true}) {
            const CabMeshes meshes(machine, *machine.cab, fine);
            for (const CabMeshes::Shared& mesh :
                 {meshes.outside, meshes.inside, meshes.glass, meshes.driver, meshes.wiper}) {
                for (const Vertex& vertex : mesh->vertices) {
                    ASSERT_LT(glm::length(vertex.position), 6) << text;
                    ASSERT_NEAR(glm::length(vertex.normal), 1, 1e-3) << text;
                }
            }
        }
    }
}

TEST(CabMeshes, TheLightPresetsAreSmall) {
    for (const std::string name : kMachines) {
        const Seated seat(name);
        const auto triangles = [&](bool fine) {
            const CabMeshes meshes(seat.machine, *seat.machine.cab, fine);
            std::size_t indices = 0;
            for (const auto& mesh : {meshes.outside, meshes.inside, meshes.glass, meshes.driver})
                indices += mesh->indices.size();
            for (const auto& mesh : meshes.handles) indices += mesh->indices.size();
            return indices / 3;
        };
        EXPECT_LT(triangles(false), 4500) << name;
        EXPECT_LT(triangles(true), 30000) << name;
        RecordProperty(name, std::to_string(triangles(false)) + " and " + std::to_string(triangles(true)));
    }
}

}  // namespace
}  // namespace berm::render
