// Surveys as a recording holds them. docs/contributor/recording-format.md gives the format.
// Those that read throw rec::Unsound.
#pragma once

#include "app/files/pieces.hpp"
#include "app/site/survey_file.hpp"

namespace berm {

// Nothing is lost, and a packer finds much to save.
std::string gridBytes(const HeightGrid& grid);
HeightGrid gridFromBytes(std::string_view bytes);

// Adds all of it but a raster's heights, as pieces whose names begin with `name`.
void describeInPieces(const SurveyFile& survey, const std::string& name, Pieces& pieces);

// It has no raster yet. A grid's lattice goes into `lattice`.
SurveyFile surveyFromPieces(const std::string& name, const Pieces& pieces, Lattice& lattice);

}  // namespace berm
