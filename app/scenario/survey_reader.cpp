#include "app/scenario/survey_reader.hpp"

#include <fmt/core.h>

#include "app/files/sources.hpp"
#include "app/scenario/survey_options.hpp"
#include "app/site/grid_blocks.hpp"
#include "app/site/kept_raster.hpp"
#include "app/site/option_table.hpp"
#include "app/site/readers.hpp"
#include "app/site/survey_bytes.hpp"

namespace berm {
namespace {

// One file may be read in two ways, as when it holds both the ground and the design.
std::string pieceName(const std::filesystem::path& file, const SurveyOptions& options) {
    std::string name = Sources::nameOf(file) + "\n";
    for (const SurveyOption& option : surveyOptions()) {
        if (const std::string value = option.get(options); !value.empty())
            name += fmt::format("{}={};", option.key, value);
    }
    return name;
}

SurveyFile readFromDisk(const std::filesystem::path& file, const SurveyOptions& options) {
    const SourcesUnwatched unwatched;
    SurveyFile survey;
    try {
        survey = readSurvey(file, options);
    } catch (const DoubtfulEnd&) {
        survey = readAsciiGridAsItIs(file, options);  // scenarios of earlier releases may stand on such a grid
    }
    if (survey.raster && survey.raster->lattice().count() <= kMostHeldSamples) {
        for (std::string& warning : survey.raster->tally({}).warnings) survey.warnings.push_back(std::move(warning));
    }
    return survey;
}

}  // namespace

OpenedSurvey openSurvey(const JsonValue& owner) {
    const std::filesystem::path file = (owner.isText() ? owner : owner["file"]).existingFile();
    const SurveyOptions options = owner.isText() ? SurveyOptions() : readSurveyOptions(owner);
    const std::shared_ptr<Pieces> pieces = sourcePieces();
    OpenedSurvey opened{.name = pieceName(file, options)};
    SurveyFile& survey = opened.survey;
    Lattice lattice;
    if (givenSources() != nullptr) {
        survey = surveyFromPieces(opened.name, *pieces, lattice);
        survey.file = file;
    } else {
        survey = readFromDisk(file, options);
        noteSource(file, "");
        describeInPieces(survey, opened.name, *pieces);
        opened.direct = survey.raster;
        if (survey.raster) lattice = survey.raster->lattice();
    }
    if (!survey.tin) survey.raster = keptRaster(opened.direct, lattice, opened.name, pieces);
    return opened;
}

void noteSurvey(const SurveyFile& survey, std::vector<std::string>& notes) {
    for (const auto* sentences : {&survey.assumed, &survey.warnings}) {
        for (const std::string& sentence : *sentences) notes.push_back(survey.file.string() + ": " + sentence);
    }
}

}  // namespace berm
