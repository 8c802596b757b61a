#include "app/gallery/gallery.hpp"

#include <gmock/gmock.h>
#include <stb_image.h>
#include <webp/mux.h>

#include <algorithm>
#include <set>

#include "app/files/data_folder.hpp"
#include "app/menu/catalogue.hpp"
#include "app/scenario/soil_file.hpp"
#include "app/scenario/weather_reader.hpp"
#include "physics/machine/machine_model.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

Exhibition listOf(const std::string& pictures, const std::string& plates = "") {
    return readExhibition(JsonValue::parse(
        R"({"format": 1, "sections": {"A & B": [)" + pictures + R"(]}, "plates": [)" + plates + "]}", "list.json"));
}

TEST(Gallery, ShowsEveryMachineSoilWeatherViewAndOverlay) {
    const std::vector<Exhibit> exhibits =
        readExhibition(JsonValue::read(dataFolder() / "assets/gallery.json")).exhibits;
    const auto shown = [&](const auto& test) { return std::any_of(exhibits.begin(), exhibits.end(), test); };
    for (const View view : kViews)
        EXPECT_TRUE(shown([&](const Exhibit& e) { return e.shot.view == view; })) << viewName(view);
    for (const OverlayName& entry : kOverlays) {
        EXPECT_TRUE(shown([&](const Exhibit& e) { return e.shot.overlays.has(entry.overlay); })) << entry.name;
    }
    for (const NamedWeather& named : namedWeathers()) {
        EXPECT_TRUE(shown([&](const Exhibit& e) { return e.shot.weather == named.weather; })) << named.name;
    }
    for (const auto& soil : shippedSoils())
        EXPECT_TRUE(shown([&](const Exhibit& e) { return e.soil == soil.first; })) << soil.first;

    std::set<std::string> outside, inside;
    for (const Exhibit& exhibit : exhibits) {
        if (!exhibit.section.starts_with("Machines") && exhibit.shot.view != View::cab) continue;
        const Scenario scenario = scenarioOf(exhibit);
        const std::vector<PlacedMachine>& machines = scenario.model->machines;
        if (exhibit.shot.view == View::cab)
            inside.insert(machines.at(exhibit.shot.adjustment.seat.value_or(0)).model->name);
        for (const PlacedMachine& machine : machines) outside.insert(exhibit.name + " " + machine.model->name);
    }
    const Catalogue catalogue("");
    for (const auto& machine : catalogue.machines) {
        EXPECT_TRUE(outside.contains(machine.id + " " + machine.machine->name) &&
                    inside.contains(machine.machine->name))
            << machine.id;
    }
}

TEST(Gallery, EveryTileOfTheMenuHasItsPicture) {
    for (const TilePicture& tile : tilePictures())
        EXPECT_TRUE(std::filesystem::exists(dataFolder() / "assets/pictures" / tile.file)) << tile.file;
}

TEST(Gallery, WritesPicturesPlatesAnAnimationAndTheirPage) {
    const ScratchFolder folder;
    const Exhibition exhibition =
        listOf(R"({"name": "my-a", "caption": "<a>"}, {"name": "b", "caption": "", "view": "top"},
        {"name": "left-out", "caption": ""}, {"name": "my-film", "caption": "", "t": 1, "seconds": 0.25, "view": "orbit"})",
               R"({"name": "my-pair", "of": ["my-a", "b"], "across": 2})");
    EXPECT_EQ(makeGallery(exhibition, {folder.path(), {"my-"}, {160, 90}, {Quality::light}, 1}), 4);
    const std::string page = folder.read("index.html");
    EXPECT_THAT(page, testing::AllOf(HasSubstr("my-a.jpg"), HasSubstr("my-film.webp"), HasSubstr("&#60;a&#62;"),
                                     Not(HasSubstr("left-out"))));

    PixelSize size;
    int channels = 0;
    ASSERT_EQ(stbi_info((folder.path() / "manual/my-pair.jpg").string().c_str(), &size.width, &size.height, &channels),
              1);
    EXPECT_EQ(size, (PixelSize{160, 43}));

    const std::string bytes = folder.read("pictures/my-film.webp");
    const std::vector<std::uint8_t> film(bytes.begin(), bytes.end());
    const WebPData data{film.data(), film.size()};
    WebPMux* mux = WebPMuxCreate(&data, 0);
    int frames = 0;
    WebPMuxNumChunks(mux, WEBP_CHUNK_ANMF, &frames);
    WebPMuxDelete(mux);
    EXPECT_EQ(frames, 3);
}

TEST(Gallery, RefusesAListThatItCannotFollow) {
    const auto refused = [](const char* words) { return ThrowsMessage<InputError>(HasSubstr(words)); };
    EXPECT_THAT([] { listOf(R"({"name": "../a", "caption": ""})"); }, refused("letters, digits and hyphens"));
    EXPECT_THAT([] { listOf(R"({"name": "a", "caption": ""}, {"name": "a", "caption": ""})"); }, refused("twice"));
    EXPECT_THAT([] { listOf(R"({"name": "a", "caption": "", "soil": "cheese"})"); }, refused("a shipped soil"));
    EXPECT_THAT([] { listOf(R"({"name": "a", "caption": ""})", R"({"name": "p", "of": ["b"]})"); },
                refused("list.json"));
    const ScratchFolder folder;
    EXPECT_THAT(
        [&] {
            makeGallery(listOf(R"({"name": "a", "caption": ""})"), {folder.path(), {"nothing"}});
        },
        refused("--only"));
}

}  // namespace
}  // namespace berm
