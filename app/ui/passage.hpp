#pragma once

#include "app/ui/widgets.hpp"

namespace berm {

// A passage in the column, which the focus can rest on so that a long one scrolls. `width` is the column's.
void layOutPassage(Ui& ui, float width, const std::string& text, ImU32 colour = ink::kText, bool small = false);

}  // namespace berm
