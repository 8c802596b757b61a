// The reports' pictures, as inline SVG.
#pragma once

#include <string>
#include <vector>

#include "app/records/entries.hpp"

namespace berm::html {

std::string scoreDial(int total, bool passed);

// Nothing if there are no points.
std::string progressChart(const std::vector<ProgressPoint>& points);
std::string sparkline(const std::vector<ProgressPoint>& points);

// The steps and the faults along the attempt's time.
std::string timeline(const Score& score);

using Phases = decltype(Cycle::phases);
Phases meanPhases(const std::vector<Cycle>& cycles);
double sumOf(const Phases& phases);

// A column for each cycle; in a long attempt, for the mean of a few.
std::string cycleChart(const std::vector<Cycle>& cycles);
std::string phaseBar(const Phases& phases, double fullScale);
std::string phaseKey();

bool hasMap(const Score& score);

// North is up. A large one has a scale, a north arrow and coordinates.
std::string mapPicture(const CutFillMap& map, bool large);
std::string mapKey(bool againstDesign);

}  // namespace berm::html
