// Pages laid out with no window, each over the scene that it would have, for pictures.
#pragma once

#include <array>
#include <string_view>

#include "app/ui/widgets.hpp"
#include "physics/world/model.hpp"
#include "physics/world/snapshot.hpp"
#include "render/common/shot.hpp"

namespace berm {

// "play" is the quiet display, and "key" the same with the key to the controls. "damaged" is the main menu just after
// it has set aside a damaged file of settings. "own-site" is the importer with the example, and "own-site-file" the
// page of its ground.
inline constexpr std::array<std::string_view, 15> kPageNames{
    "home",    "machines", "sites", "soils", "weathers", "scenarios", "settings",     "damaged",
    "attract", "play",     "key",   "pause", "question", "own-site",  "own-site-file"};

struct PagePicture {
    std::shared_ptr<const Model> model;
    std::vector<Snapshot> snapshots;  // in order
    Shot shot;
    ImDrawData* panels = nullptr;  // lasts until `ui` is next used
};

// The demo operator first works for so many seconds. Throws std::invalid_argument for a name that is not above.
PagePicture posePage(Ui& ui, std::string_view name, PixelSize size, double seconds, int screens = 1);

}  // namespace berm
