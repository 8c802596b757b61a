#include "app/cli/guidance_cards.hpp"

#include "app/files/input_error.hpp"
#include "app/guidance/guidance_pictures.hpp"
#include "app/guidance/offer.hpp"

namespace berm {

PictureCards guidanceCards(const Scenario& scenario, const RunOptions& options) {
    const Design& design = scenario.model->worksite.design;
    if (!options.guidance.value_or(options.view == View::cab && comesFromFile(design))) return {};
    if (design.empty()) throw InputError(options.scenario + ": --guidance on needs a scenario with a \"design\"");
    const auto guidance = std::make_shared<GuidancePictures>(scenario, options.exam);
    return {[guidance](const Snapshot& snapshot) { guidance->accept(snapshot); },
            [guidance, ui = std::make_shared<Ui>()](Shot& shot, PixelSize size) {
                return guidance->layOut(*ui, shot, size);
            }};
}

}  // namespace berm
