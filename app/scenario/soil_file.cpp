#include "app/scenario/soil_file.hpp"

#include "app/files/data_folder.hpp"
#include "app/scenario/grains_reader.hpp"
#include "physics/soil/soil_values.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostNamedSoils = 10'000;

StatedLook readLook(const JsonValue& value) {
    value.allowKeys({"grain", "damp", "turf"});
    StatedLook look;
    if (const auto grain = value.find("grain"))
        look.grain = static_cast<SoilGrain>(grain->choice({"sand", "gravel", "crushed", "clay", "loam"}));
    if (const auto damp = value.find("damp")) look.damp = damp->number({0, 1});
    if (const auto turf = value.find("turf")) look.turf = turf->boolean();
    return look;
}

Soil readSoil(const JsonValue& entry) {
    entry.allowKeys({"density", "friction_deg", "cohesion", "dilatancy_deg", "youngs_modulus", "swell",
                     "compression_index", "preconsolidation", "colour", "look", "grains", "source"});
    Soil soil;
    soil.name = entry.key();
    for (const SoilValue& value : kSoilValues) {
        const std::string key(value.key);
        if (value.field == &Soil::preconsolidation && !entry.find(key)) continue;
        soil.*value.field = value.toSi(entry[key].number({value.least, value.most, value.unit}));
    }
    if (const auto colour = entry.find("colour")) soil.colour = colour->vec3({0, 1});
    if (const auto look = entry.find("look")) soil.look = readLook(*look);
    if (const auto grains = entry.find("grains")) soil.grains = readStatedGrains(*grains);
    if (const auto source = entry.find("source"); source && !source->isText()) source->mustBe("text in double quotes");
    if (soil.dilatancy > soil.frictionAngle) {
        entry["dilatancy_deg"].mustBe("no more than friction_deg, which is the peak angle and includes it");
    }
    return soil;
}

}  // namespace

SoilLibrary readSoils(const JsonValue& soils) {
    if (soils.members().size() > kMostNamedSoils)
        soils.fail("may have at most " + std::to_string(kMostNamedSoils) + " entries");
    SoilLibrary library;
    for (const JsonValue& entry : soils.members()) library[entry.key()] = readSoil(entry);
    return library;
}

SoilLibrary readSoilFile(const JsonValue& top) {
    requireFormat(top, 1);
    top.allowKeys({"format", "soils"});
    return readSoils(top["soils"]);
}

SoilLibrary shippedSoils() {
    SoilLibrary library;
    for (const std::string& name : shippedNames("assets/soils")) {
        const JsonValue top = JsonValue::read(dataFolder() / "assets/soils" / (name + ".json"));
        SoilLibrary soils = readSoilFile(top);
        library.merge(soils);
        if (!soils.empty()) top["soils"][soils.begin()->first].fail("is also defined by another file in this folder");
    }
    return library;
}

}  // namespace berm
