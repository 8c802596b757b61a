#include "app/menu/catalogue.hpp"

#include <gmock/gmock.h>

#include <set>

#include "app/files/data_folder.hpp"
#include "app/files/input_error.hpp"
#include "app/menu/site_file.hpp"
#include "app/scenario/equipment_reader.hpp"
#include "physics/machine/machine_model.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Catalogue, EveryMachineStandsOnEverySiteAndTheDemoOperatorCanWorkIt) {
    const Catalogue catalogue("");
    EXPECT_THAT(catalogue.notes, testing::IsEmpty());
    std::size_t turn = 0;
    for (const MenuEntry& site : catalogue.sites) {
        for (const MenuEntry& machine : catalogue.machines) {
            const MenuEntry& soil = catalogue.soils[turn++ % catalogue.soils.size()];
            SCOPED_TRACE(machine.id + " on " + site.id + " of " + soil.id);
            const Outing outing = catalogue.outing(Choice{machine.id, site.id, soil.id, "night"});
            const Model& model = *outing.scenario.model;
            EXPECT_EQ(model.machines.at(0).model, machine.machine);
            EXPECT_EQ(model.soil.name, soil.id);
            EXPECT_GT(outing.scenario.weather.hour, 20);
            EXPECT_LE(overhang(model.machines[0], *model.site), 0);
            EXPECT_FALSE(model.machines.size() > 1 && startInEachOther(model.machines[0], model.machines[1]));
            EXPECT_NE(makeDemoOperator(model, 0), nullptr);
        }
    }
}

TEST(Catalogue, TheActsNameOnlyWhatThereIs) {
    const Catalogue catalogue("");
    const auto known = [](const std::vector<MenuEntry>& entries, const std::string& id) {
        EXPECT_TRUE(id.empty() || entryFor(entries, id).id == id) << id;
    };
    for (const Act& act : catalogue.acts) {
        known(catalogue.scenarios, act.scenario);
        known(catalogue.machines, act.choice.machine);
        known(catalogue.sites, act.choice.site);
        known(catalogue.soils, act.choice.soil);
        known(catalogue.weathers, act.choice.weather);
    }
}

TEST(Catalogue, TheUsersOwnFilesAreOfferedAndABadOneIsLeftOutWithANote) {
    const ScratchFolder folder;
    folder.write("sites/field.json",
                 R"({"format": 1, "name": "Our field", "terrain": {"size": [30, 20]}, "start": {"at": [15, 10]}})");
    folder.write("soils/ours.json",
                 R"({"format": 1, "soils": {"marl": {"density": 1900, "friction_deg": 28, "cohesion": 9000,
        "dilatancy_deg": 0, "youngs_modulus": 1e7, "swell": 0.3, "compression_index": 0.1}}})");
    folder.write("scenarios/test.json", R"({"format": 1, "name": "Our test", "terrain": {"size": [5, 5]}})");
    folder.write("machines/broken.json", R"({"format": 1, "wheels": 3})");
    std::filesystem::copy_file(dataFolder() / "assets/machines/loader.json", folder / "machines/ours.json");

    const Catalogue catalogue(folder.path());
    EXPECT_THAT(catalogue.notes, ElementsAre(AllOf(HasSubstr("broken.json"), HasSubstr("wheels"))));
    const Outing outing = catalogue.outing(Choice{"own/ours", "own/field", "own/marl"});
    const Model& model = *outing.scenario.model;
    EXPECT_EQ(model.name, "Our field");
    EXPECT_EQ(model.soil.density, 1900);
    EXPECT_EQ(model.machines.at(0).at, Vec2(15, 10));
    EXPECT_FALSE(model.machines[0].model->tyres.empty());
    EXPECT_EQ(Catalogue::outing(entryFor(catalogue.scenarios, "own/test")).scenario.model->name, "Our test");
    EXPECT_EQ(entryFor(catalogue.sites, "field").title, "Open field");
}

TEST(Catalogue, AStartOffTheSiteIsRefused) {
    const ScratchFolder folder;
    folder.write("sites/a.json", R"({"format": 1, "terrain": {"size": [30, 20]}, "start": {"at": [15, 25]}})");
    EXPECT_THAT([&] { Catalogue(folder.path()).outing(Choice{.site = "own/a"}); },
                testing::ThrowsMessage<InputError>(AllOf(HasSubstr("a.json:1: start.at"), HasSubstr("y 0 to 20"))));
}

TEST(Catalogue, AStartAtTheRimOrInsideTheLoaderIsNoted) {
    const ScratchFolder folder;
    folder.write("sites/a.json", R"({"format": 1, "terrain": {"size": [60, 40]}, "start": {"at": [30, 20]},
        "starts": {"dozer": {"at": [0, 20]}, "truck": {"at": [30, 20], "loaded_by": "excavator"}}})");
    const Catalogue catalogue(folder.path());
    const auto notes = [&](const char* machine) { return catalogue.outing(Choice{machine, "own/a"}).scenario.notes; };
    EXPECT_THAT(notes("excavator"), testing::IsEmpty());
    EXPECT_THAT(notes("dozer"), ElementsAre(AllOf(HasSubstr("starts.dozer"), HasSubstr("rim"))));
    EXPECT_THAT(notes("truck"), ElementsAre(HasSubstr("inside the other")));
}

TEST(SiteFile, IsCheckedToItsLastStart) {
    for (const MenuEntry& site : Catalogue("").sites) EXPECT_NO_THROW(checkSiteFile(JsonValue::read(site.file)));
    const auto refuses = [](const std::string& keys, const std::string& words) {
        const JsonValue top = JsonValue::parse(R"({"format": 1, "start": {"at": [5, 5]}, )" + keys + "}", "a.json");
        EXPECT_THAT([&] { checkSiteFile(top); }, testing::ThrowsMessage<InputError>(HasSubstr(words)));
    };
    const std::string ground = R"("terrain": {"size": [30, 20]}, )";
    refuses(R"("terrain": {"file": "gone.asc"})", "gone.asc");
    refuses(R"("terrain": {"size": [4, 4]})", "start.at");
    refuses(ground + R"("starts": {"dozer": {"at": [15, 25]}})", "starts.dozer.at");
    refuses(ground + R"("starts": {"truck": {"at": [15, 15], "loaded_by": "spade"}})", "spade");
    refuses(ground + R"("props": 7)", "props");
    refuses(ground + R"("about": 7)", "about");
}

}  // namespace
}  // namespace berm
