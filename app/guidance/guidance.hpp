// The guidance of one run of a scenario. It follows snapshots, on whichever thread draws, and never touches the world.
#pragma once

#include <memory>

#include "app/scenario/scenario.hpp"
#include "app/ui/panels.hpp"
#include "physics/world/snapshot.hpp"
#include "render/shot.hpp"

namespace berm {

class Guidance {
public:
    explicit Guidance(const Scenario& scenario);
    ~Guidance();
    Guidance(const Guidance&) = delete;
    Guidance& operator=(const Guidance&) = delete;

    // Back to the ground as it was loaded.
    void restart();

    // Give it every snapshot, in order.
    void accept(const Snapshot& snapshot);
    const Readings& readings() const;  // of the last

    // These read the status's seat, switches, guidance and view.

    // Gives a shot the colours on the ground, and the readout for the cab's monitor.
    void addTo(Shot& shot, const PlayStatus& status) const;

    // The figures and sections go at the left, and the plan at the right. What does not fit is left out. With `key`,
    // the display names its own keys.
    void draw(const Ui& ui, const PanelRoom& room, const PlayStatus& status, const ControlsKey* key = nullptr);

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
