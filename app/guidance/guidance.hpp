// The guidance of one run of a scenario. It follows snapshots, on whichever thread draws, and never touches the world.
#pragma once

#include <memory>

#include "app/scenario/scenario.hpp"
#include "app/ui/panels.hpp"
#include "physics/world/snapshot.hpp"
#include "render/common/shot.hpp"

namespace berm {

class Guidance {
public:
    // If it `waitsForHint`, each frame has its pass hint, and so does not depend on the clock. Otherwise the hint is
    // planned on a thread of its own, and shows when it is ready.
    explicit Guidance(const Scenario& scenario, bool waitsForHint = false);
    ~Guidance();
    Guidance(const Guidance&) = delete;
    Guidance& operator=(const Guidance&) = delete;

    // Back to the ground as it was loaded.
    void restart();

    // Give it every snapshot, in order.
    void accept(const Snapshot& snapshot);
    const Readings& readings() const;  // of the last

    // These read the status's seat, switches, guidance and view.

    // Keeps the pass hint, or asks for another. Call it after new snapshots, and when the status changes.
    void follow(const PlayStatus& status);

    // Gives a shot the colours on the ground, the hint's ribbon, and the readout for the cab's monitor.
    void addTo(Shot& shot, const PlayStatus& status) const;

    // The figures and sections go at the left, and the plan at the right. What does not fit is left out. With `key`,
    // the display names its own keys.
    void draw(const Ui& ui, const PanelRoom& room, const PlayStatus& status, const ControlsKey* key = nullptr);

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
