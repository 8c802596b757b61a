#include "app/sheet/sheet.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/sheet/statics.hpp"
#include "app/sheet/trials.hpp"

namespace berm {
namespace {

double groundPressure(const MachineModel& model) {
    double area = 0;
    for (const Track& track : model.tracks) area += track.length * track.width;
    return model.mass() * kGravity / area;
}

std::vector<Figure> generalFigures(const MachineModel& model) {
    std::vector<Figure> figures{{"mass_t", model.mass() / 1000, "Mass", "t", 2}};
    figures.push_back({"engine_kw", model.powertrain.engine.power / 1000, "Engine", "kW", 0});
    if (!model.tracks.empty() && model.tyres.empty()) {
        figures.push_back({"ground_pressure_kpa", groundPressure(model) / 1000, "Ground pressure", "kPa", 0});
    }
    if (!model.tools.empty()) {
        const ToolShape& tool = model.tools[0].shape;
        figures.push_back({"tool_width", tool.width, tool.sides ? "Bucket's width" : "Blade's width", "m", 2});
        if (tool.sides) figures.push_back({"bucket_struck", tool.width * sideArea(tool), "Bucket, struck", "m³", 2});
    }
    if (model.bed) {
        const Vec3& size = model.bed->shape.size;
        figures.push_back({"bed_struck", size.x * size.y * size.z, "Body, struck", "m³"});
    }
    return figures;
}

}  // namespace

std::vector<SheetSection> makeSheet(const MachineModel& model) {
    std::vector<SheetSection> sheet{{"General", generalFigures(model)},
                                    {"Working range", rangeFigures(model)},
                                    {"Forces", forceFigures(model)},
                                    {"Times, for the whole stroke", timeFigures(model)},
                                    {"Travel and swing", travelFigures(model)}};
    std::erase_if(sheet, [](const SheetSection& section) { return section.figures.empty(); });
    return sheet;
}

std::string sheetText(const std::vector<SheetSection>& sheet) {
    std::string text;
    for (const SheetSection& section : sheet) {
        text += fmt::format("\n{}\n", section.title);
        for (const Figure& figure : section.figures) {
            if (std::isinf(figure.value)) {
                text += fmt::format("  {:40}stalls, or takes over a minute\n", figure.label);
                continue;
            }
            text += fmt::format("  {:40}{:8.{}f} {}\n", figure.label, figure.value, figure.decimals, figure.unit);
        }
    }
    return text;
}

}  // namespace berm
