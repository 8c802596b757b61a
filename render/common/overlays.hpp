// What is laid over the scene for those who look inside the model.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "physics/core/math.hpp"
#include "render/common/view.hpp"

namespace berm {

enum class Overlay { wedges, planes, aggregates, forces, speed, size, fluid, compaction, section };

struct OverlayName {
    Overlay overlay;
    std::string_view name;  // on the command line
    std::string_view title;
};

inline constexpr std::array<OverlayName, 9> kOverlays{{{Overlay::wedges, "wedges", "Wedges"},
                                                       {Overlay::planes, "planes", "Failure planes"},
                                                       {Overlay::aggregates, "aggregates", "Aggregates"},
                                                       {Overlay::forces, "forces", "Contact forces"},
                                                       {Overlay::speed, "speed", "Particles by speed"},
                                                       {Overlay::size, "size", "Particles by size"},
                                                       {Overlay::fluid, "fluid", "Fluidized mass"},
                                                       {Overlay::compaction, "compaction", "Compaction"},
                                                       {Overlay::section, "section", "Section"}}};

// The upright plane of a section. It follows the working tool, and runs along its heading, until it is moved.
struct SectionPlace {
    std::optional<Vec2> through;  // a fixed point of it, in local axes
    double heading = 0;           // rad: from the tool's, or from +x if there is a fixed point
    double offset = 0;            // to the left, m
};

// What was clicked.
struct Selection {
    enum class Kind { none, cell, zone };

    Kind kind = Kind::none;
    int i = 0, j = 0;  // of a cell
    int tool = 0;      // of a zone
    bool operator==(const Selection&) const = default;
};

class Overlays {
public:
    SectionPlace section;
    Selection selection;
    Vec2 covered{0};  // the shares of the screen that panels hide, at its right and its bottom

    // With none of the usual ones of any view.
    static constexpr Overlays bare() {
        Overlays overlays;
        overlays.off_ = ~0U;
        return overlays;
    }

    constexpr bool has(Overlay overlay) const { return (on_ & bit(overlay)) != 0; }
    constexpr bool any() const { return on_ != 0; }

    // Particles have one colour, so speed and size each switch the other off.
    constexpr Overlays& set(Overlay overlay, bool on = true) {
        if (on && (overlay == Overlay::speed || overlay == Overlay::size))
            on_ &= ~(bit(Overlay::speed) | bit(Overlay::size));
        on_ = on ? on_ | bit(overlay) : on_ & ~bit(overlay);
        off_ = on ? off_ & ~bit(overlay) : off_ | bit(overlay);
        return *this;
    }

    // What a view shows: the zones view adds wedges, planes, aggregates and forces, bar those that were switched off.
    constexpr Overlays in(View view) const {
        Overlays shown = *this;
        if (view == View::zones) {
            shown.on_ |=
                ~off_ & (bit(Overlay::wedges) | bit(Overlay::planes) | bit(Overlay::aggregates) | bit(Overlay::forces));
        }
        return shown;
    }

private:
    static constexpr unsigned bit(Overlay overlay) { return 1U << static_cast<unsigned>(overlay); }

    unsigned on_ = 0, off_ = 0;
};

}  // namespace berm
