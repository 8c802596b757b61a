// A machine's data sheet: the figures that its model achieves. docs/engineer/machines.md says how each is found.
#pragma once

#include <string>
#include <vector>

namespace berm {

struct MachineModel;

struct Figure {
    std::string key;   // for scripts. It ends in its unit, unless that is SI
    double value = 0;  // infinite for the time of a stroke that does not finish
    std::string label;
    std::string unit;  // as printed
    int decimals = 1;
};

struct SheetSection {
    std::string title;
    std::vector<Figure> figures;
};

// Only the sections and figures that the machine has the parts for.
std::vector<SheetSection> makeSheet(const MachineModel& model);

std::string sheetText(const std::vector<SheetSection>& sheet);

}  // namespace berm
