// The tables, and how a file of an earlier release comes to have them.
#pragma once

#include <span>
#include <string_view>

#include "app/records/database.hpp"

namespace berm {

// The SQL that takes version k to version k + 1. A released step is never changed: a change is a new step.
std::span<const std::string_view> schemaSteps();

// Runs the steps that are due, all or none. Throws, and writes nothing, if the file is newer or another program's.
void upgradeSchema(Connection& connection, std::span<const std::string_view> steps = schemaSteps());

// Copies every row that can still be read into a new database. Throws if the file is from a newer Berm.
void salvage(const std::filesystem::path& damaged, Connection& fresh);

}  // namespace berm
