// The pieces that the records' pages draw for themselves.
#pragma once

#include "app/records/entries.hpp"
#include "app/ui/widgets.hpp"

namespace berm::office {

// A row of a list: a user's text, a smaller remark beside it, and a figure at the right.
struct ListRow {
    std::string text, remark, figure;
    ImU32 colour = ink::kDim;  // of the figure
};
bool drawRow(Ui& ui, const ListRow& row);

// A paragraph of the column that may hold a user's text.
void drawWords(Ui& ui, const std::string& text, float width, ImU32 colour = ink::kDim);

void drawProgress(Ui& ui, const Box& box, const std::vector<ProgressPoint>& points);

// The total, and a bar for each part.
void drawMarks(Ui& ui, const Box& box, const AttemptEntry& attempt);

ImU32 colourOf(const AttemptEntry& attempt);

}  // namespace berm::office
