// The benchmarks' figures as text for people.
#pragma once

#include <string>
#include <string_view>

#include "app/bench/bed.hpp"
#include "app/bench/demo.hpp"

namespace berm {

// A table of beds: its heading, and one line for each run.
std::string bedHeading();
std::string bedLine(std::string_view engine, const StirredBed& bed, int threads, const BedResult& result);

std::string demoLines(std::string_view name, int threads, const DemoResult& result);

}  // namespace berm
