// What the gallery shows, as assets/gallery.json lists it. docs/contributor/rendering.md describes the file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "render/common/devices.hpp"
#include "render/common/shot.hpp"

namespace berm {

struct Exhibit {
    std::string name;  // of its file, less the extension
    std::string section, caption;

    std::string scenario;  // as `berm run` takes it
    std::string soil;      // in place of the scenario's; may be empty
    double time = 0;       // for which the demo operator has worked, s
    Shot shot;
    std::optional<Quality> quality;  // in place of the gallery's

    // At most one of these lies over the scene.
    std::string page;                         // of the menu
    std::optional<std::size_t> controlsPage;  // as ControlsPages::Page numbers them
    std::optional<std::size_t> inspectorTab;  // as Inspector::Tab does
    bool instructor = false;                  // the instructor's panel
    bool guidance = false;                    // its display
    bool editor = false;                      // the editor, with the scenario open, which must be a shipped exercise
    std::optional<Vec2> click;                // with the inspector: where, in shares of the picture from its top left

    double seconds = 0;  // if it is an animation, its length
    bool tile = false;   // it is also the picture of a menu's tile
};

// Exhibits side by side, for the manual.
struct Montage {
    std::string name;
    std::vector<std::string> exhibits;
    int across = 1;
};

struct Exhibition {
    std::vector<Exhibit> exhibits;
    std::vector<Montage> plates;
};

// Throws an InputError.
Exhibition readExhibition(const JsonValue& top);

Scenario scenarioOf(const Exhibit& exhibit);

}  // namespace berm
