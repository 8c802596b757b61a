// A site is a scenario with the machine and the soil left open. docs/engineer/scenarios.md describes its file.
#pragma once

#include "app/menu/outing.hpp"
#include "app/scenario/json_reader.hpp"

namespace berm {

// What a machine is built to do, which decides where on a site it starts.
enum class Trade { excavator, loader, dozer, truck };

Trade tradeOf(const MachineModel& machine);

// Checks the keys at the top of a site file. The rest is checked when it is used.
void checkSiteKeys(const JsonValue& top);

// Checks all of it, with every start. Throws an InputError.
void checkSiteFile(const JsonValue& top);

// Throws an InputError.
Outing putOnSite(const JsonValue& top, const std::shared_ptr<const MachineModel>& machine, const Soil& soil);

}  // namespace berm
