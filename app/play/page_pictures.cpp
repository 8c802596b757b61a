#include "app/play/page_pictures.hpp"

#include <algorithm>
#include <random>
#include <stdexcept>
#include <thread>

#include "app/importer/importer.hpp"
#include "app/menu/menu.hpp"
#include "app/play/bindings_file.hpp"
#include "app/play/session.hpp"
#include "app/scenario/user_files.hpp"
#include "app/ui/panels.hpp"

namespace berm {
namespace {

constexpr std::array<Page, kPageNames.size()> kPages{Page::home,       Page::machines,  Page::sites,    Page::soils,
                                                     Page::weathers,   Page::scenarios, Page::settings, Page::home,
                                                     Page::attract,    Page::play,      Page::play,     Page::pause,
                                                     Page::askRestart, Page::campus,    Page::campus};
constexpr int kStepsToASnapshot = 4;

// What is said of a real file that stops short.
std::vector<std::string> notesOnADamagedFile() {
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("berm-" + std::to_string(std::random_device()()));
    writeWhole(folder / "settings.json", R"({"format": 1, "volume": )");
    PreferenceFile file(folder);
    file.load();
    std::filesystem::remove_all(folder);
    std::vector<std::string> notes = file.takeNotes();
    for (std::string& note : notes) {
        const std::size_t at = note.find(folder.string());
        if (at != std::string::npos) note.erase(at, folder.string().size() + 1);
    }
    return notes;
}

PlayStatus work(const Outing& outing, const Bindings& bindings, double seconds, PagePicture& picture) {
    Session session(
        {.scenario = outing.scenario, .bindings = bindings, .operatorKind = outing.operatorKind, .view = outing.view});
    const auto steps = static_cast<int>(std::lround(seconds * kStepsPerSecond));
    for (int left = steps; left > 0; --left) {
        if (left % kStepsToASnapshot == 0) picture.snapshots.push_back(session.takeSnapshot());
        session.tick({}, {});
    }
    picture.snapshots.push_back(session.takeSnapshot());
    return session.status();
}

std::map<Key, std::string> usKeyCaps() {
    std::map<Key, std::string> caps;
    for (const NamedKey& named : namedKeys()) caps[named.key] = named.name;
    return caps;
}

ImDrawData* poseImporter(Ui& ui, PixelSize size, int screens, bool ofFile) {
    Importer importer("", {});
    const auto press = [&](Nav nav) {
        ui.begin(size, {.nav = nav}, screens);
        importer.layOut(ui);
        return ui.end();
    };
    importer.openExample();
    ui.forgetFocus("importer");
    for (press(Nav::none); !importer.settled(); press(Nav::none))
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    press(ofFile ? Nav::accept : Nav::none);
    return press(Nav::none);
}

}  // namespace

PagePicture posePage(Ui& ui, std::string_view name, PixelSize size, double seconds, int screens) {
    const auto* found = std::find(kPageNames.begin(), kPageNames.end(), name);
    if (found == kPageNames.end()) throw std::invalid_argument("there is no page called " + std::string(name));
    const Page page = kPages.at(static_cast<std::size_t>(found - kPageNames.begin()));
    const bool inPlay = page == Page::play || page == Page::pause || page == Page::askRestart;

    Menu menu("", {.screens = screens});
    page == Page::attract ? menu.startAttract() : menu.goHome();
    const Outing outing = menu.takeOrders().show.value();
    if (inPlay) menu.close();
    if (page != menu.page()) menu.open(page);
    for (const std::string& note : name == "damaged" ? notesOnADamagedFile() : std::vector<std::string>())
        menu.warn(note);

    const Bindings bindings = loadShippedBindings();
    PagePicture picture{.model = outing.scenario.model,
                        .shot = {.view = outing.view, .weather = menu.weather, .screens = screens}};
    PlayStatus status = work(outing, bindings, seconds, picture);
    status.paused = page == Page::pause;
    status.driver = Driver::user;
    if (!inPlay && page != Page::attract) {
        picture.shot.view = kViewBehindMenu;
        picture.shot.adjustment = kLookBehindMenu;
        picture.shot.overlays.covered = kCoveredByMenu;
    }
    picture.shot.adjustment.seat = 0;

    menu.prepare(ui);
    if (page == Page::campus) {
        picture.panels = poseImporter(ui, size, screens, name == "own-site-file");
        return picture;
    }
    const Panels panels(bindings, usKeyCaps());
    // The first layout finds the focus, and the second scrolls to it.
    for (int pass = 0; pass < 2; ++pass) {
        ui.begin(size, {.elapsed = 1}, screens);
        menu.layOut(ui, {.status = inPlay ? &status : nullptr});
        if (page == Page::play || page == Page::pause) {
            panels.draw(ui, status,
                        {.key = name == "play" ? KeyPart::none : KeyPart::whole,
                         .menuWidth = status.paused ? Menu::kSideWidth : 0});
        }
        menu.drawMessages(ui);
        picture.panels = ui.end();
    }
    return picture;
}

}  // namespace berm
