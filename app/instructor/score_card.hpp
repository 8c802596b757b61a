#pragma once

#include "app/training/score.hpp"
#include "app/ui/widgets.hpp"

namespace berm {

// A score as it stands, with the latest faults that there is room for. The box is in the ems of the Ui's panels.
void drawScoreCard(const Ui& ui, const Box& box, const Score& score, bool over);

}  // namespace berm
