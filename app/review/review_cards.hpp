// Draws the parts of the replay screen. Boxes are in the Ui's ems.
#pragma once

#include <span>

#include "app/recording/marks.hpp"
#include "app/recording/understudy.hpp"
#include "app/ui/widgets.hpp"

namespace berm {

// A line along which a recording's time runs.
struct Timeline {
    Box box;
    double duration = 0;  // s

    float xOf(double time) const;
    double timeAt(float x) const;

    // The mark that a mouse at this place points at, if any.
    const TimeMark* markAt(std::span<const TimeMark> marks, ImVec2 mouse) const;

    void draw(const Ui& ui, std::span<const TimeMark> marks, double time, const Understudy::Status& check,
              bool focused) const;
};

void drawReviewButton(const Ui& ui, const Ui::Spot& spot, const std::string& text, bool enabled, bool main);

// At the top left: whose attempt it is, the step that they were on, and the score.
void drawReviewHeading(Ui& ui, const Recording& recording, double time);

// These stand on `bottom`, at the left and the right. The second shows what the operator's hands were doing.
void drawMarkCard(Ui& ui, const TimeMark& mark, float bottom);
void drawLeversCard(const Ui& ui, const MachineModel& machine, const MachineReading& reading, float bottom);

// In the middle of the screen.
void drawProgressCard(const Ui& ui, const std::string& text, double share);

}  // namespace berm
