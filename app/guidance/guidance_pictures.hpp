// The guidance in a picture that is taken with no window, and has no other cards.
#pragma once

#include "app/guidance/guidance.hpp"

namespace berm {

class GuidancePictures {
public:
    explicit GuidancePictures(const Scenario& scenario, bool exam = false)
        : scenario_(scenario), exam_(exam), guidance_(scenario) {}

    // Give it every snapshot that the photographer is given.
    void accept(const Snapshot& snapshot) { guidance_.accept(snapshot); }

    // For the shot's seat. It adds to the shot as Guidance::addTo does. The cards last until `ui` is next used.
    ImDrawData* layOut(Ui& ui, Shot& shot, PixelSize size);

private:
    Scenario scenario_;
    bool exam_;
    Guidance guidance_;
};

}  // namespace berm
