// A coordinate system's units in Berm's terms.
#pragma once

#include <optional>

#include "app/site/gdal_module.hpp"
#include "app/site/georeference.hpp"

namespace berm {

struct KnownSystem {
    SystemFacts facts;
    std::optional<LengthUnit> unit;        // none if Berm has no such unit
    std::optional<LengthUnit> heightUnit;  // none also if it names none

    bool local() const { return facts.kind == SystemFacts::Kind::local; }
    bool geographic() const { return facts.kind == SystemFacts::Kind::geographic; }
};

// `text` is as for describeSystem(). Throws an InputError that says only what is wrong with it.
KnownSystem lookUpSystem(const std::string& text);

// "metres", "US survey feet" and so on.
const char* unitInWords(LengthUnit unit);

}  // namespace berm
