// The reader of each format, for readSurvey(). Each throws an InputError that names the file, and the line if it has
// any.
#pragma once

#include "app/files/input_error.hpp"
#include "app/site/survey_file.hpp"

namespace berm {

SurveyFile readGeoTiff(const std::filesystem::path& file, const SurveyOptions& options, const OnProgress& progress);
SurveyFile readAsciiGrid(const std::filesystem::path& file, const SurveyOptions& options, const OnProgress& progress);
SurveyFile readHeightmap(const std::filesystem::path& file, const SurveyOptions& options, const OnProgress& progress);
SurveyFile readLandXml(const std::filesystem::path& file, const SurveyOptions& options, const OnProgress& progress);
SurveyFile readPointFile(const std::filesystem::path& file, const SurveyOptions& options, const OnProgress& progress);

// readAsciiGrid() throws this for a file that seems cut short within its last height. The other only warns of that.
struct DoubtfulEnd : InputError {
    using InputError::InputError;
};
SurveyFile readAsciiGridAsItIs(const std::filesystem::path& file, const SurveyOptions& options);

// Sets a survey's georeference, and says what was assumed. The options come first, then what the file `stated`, then a
// .prj file beside it. It covers `low` to `high` in its own numbers. Throws an InputError.
struct StatedReference {
    std::optional<LengthUnit> unit, heightUnit;
    std::string system;      // as for describeSystem(); one that is not known gets a warning, and is left out
    std::string systemName;  // if the file has only a name for it
    bool anyFoot = false;    // its heights are in "feet", and so in the same feet as the rest
};
void settleReference(SurveyFile& survey, const StatedReference& stated, const SurveyOptions& options, const Vec2& low,
                     const Vec2& high);

}  // namespace berm
