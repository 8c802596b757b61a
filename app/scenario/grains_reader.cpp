#include "app/scenario/grains_reader.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "app/scenario/prop_reader.hpp"
#include "physics/shaped/grain_shape.hpp"

namespace berm {
namespace {

std::shared_ptr<const dem::GrainShape> readShape(const JsonValue& value) {
    if (!value.isObject())
        return dem::namedShape(dem::kShapeNames.at(value.choice({dem::kShapeNames.begin(), dem::kShapeNames.end()})));
    value.allowKeys({"pieces"});
    std::vector<Convex> pieces;
    for (const JsonValue& piece : value["pieces"].items(1, dem::kMostAtoms)) pieces.push_back(readPiece(piece));
    try {
        return dem::makeGrainShape(Solid(std::move(pieces)));
    } catch (const std::invalid_argument& fault) {
        value["pieces"].fail(fmt::format("make no grain: {}", fault.what()));
    }
}

}  // namespace

std::shared_ptr<const StatedGrains> readStatedGrains(const JsonValue& value) {
    value.allowKeys({"shape", "friction", "rolling_resistance", "cohesion", "youngs_modulus", "restitution",
                     "surface_energy", "solid_fraction"});
    const auto number = [&](std::string_view key, const Range& range) {
        const std::optional<JsonValue> given = value.find(key);
        return given ? std::optional(given->number(range)) : std::nullopt;
    };
    const std::optional<JsonValue> shape = value.find("shape");
    for (const std::string_view key : {"restitution", "surface_energy"}) {
        if (!shape && value.find(key)) value[key].fail("is only for grains with a shape, which may be \"sphere\"");
    }
    if (shape && value.find("rolling_resistance")) value["rolling_resistance"].fail("is only for grains with no shape");
    return std::make_shared<const StatedGrains>(
        StatedGrains{.shape = shape ? readShape(*shape) : nullptr,
                     .friction = number("friction", {0, 2, ""}),
                     .rollingResistance = number("rolling_resistance", {0, 2, ""}),
                     .cohesion = number("cohesion", {0, 1e8, "Pa"}),
                     .youngsModulus = number("youngs_modulus", {1e5, 1e12, "Pa"}),
                     .restitution = number("restitution", {0.01, 1, ""}),
                     .surfaceEnergy = number("surface_energy", {0, 1e6, "J/m^2"}),
                     .solidFraction = number("solid_fraction", {0.4, 0.64, ""})});
}

}  // namespace berm
