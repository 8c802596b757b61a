// The work behind a draft. Each piece takes copies to its thread, and touches the draft only in what it returns.
#include <algorithm>

#include "app/files/input_error.hpp"
#include "app/importer/site_draft.hpp"
#include "app/job/job_maker.hpp"
#include "app/site/photo_reader.hpp"
#include "app/site/site_map.hpp"
#include "app/site/survey_facts.hpp"

namespace berm {
namespace {

using Finish = Errand::Finish;
using Report = Errand::Report;

constexpr int kTrialPhotoSide = 64;  // pixels

void layPhotoOver(SiteMap& map, const PhotoLayer& photo) {
    const Vec2 pixel = map.box.size() / Vec2(map.width, map.height);
    const Vec2 density = Vec2(photo.width, photo.height) / (photo.high - photo.low);
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            const Vec2 at = (map.box.low + pixel * Vec2(x + 0.5, map.height - y - 0.5) - photo.low) * density;
            if (at.x < 0 || at.y < 0 || at.x >= photo.width || at.y >= photo.height) continue;
            const std::size_t from =
                4 * (static_cast<std::size_t>(at.y) * photo.width + static_cast<std::size_t>(at.x));
            if (photo.rgba[from + 3] == 0) continue;
            std::copy_n(&photo.rgba[from], 3, &map.rgb[3 * (static_cast<std::size_t>(y) * map.width + x)]);
        }
    }
}

// The index of the surface whose name leans most that way, bar one.
std::size_t mostLeaning(const std::vector<std::string>& names, int way, std::size_t bar) {
    std::size_t best = bar == 0 ? 1 : 0;
    for (std::size_t k = 0; k < names.size(); ++k) {
        if (k != bar && way * designLeaning(names[k]) > way * designLeaning(names[best])) best = k;
    }
    return best;
}

SurveyOptions onSurface(SurveyOptions options, std::size_t index) {
    options.surface = std::to_string(index + 1);
    return options;
}

}  // namespace

std::pair<std::string, Errand::Work> SiteDraft::workFor(Chore chore) {
    const auto nameOf = [&](SiteRole role) { return file(role).path.filename().string(); };
    switch (chore) {
        case sortFiles:
            return {"Looking at the files", sorting()};
        case readGround:
            return {"Reading " + nameOf(SiteRole::ground), reading(SiteRole::ground)};
        case readDesign:
            return {"Reading " + nameOf(SiteRole::design), reading(SiteRole::design)};
        case lineUp:
            return {"Lining up the design", liningUp()};
        case findCrop:
            return {"Choosing a work area", cropping()};
        case paintMap:
            return {"Drawing the map", painting()};
        case measureCrop:
            return {"Measuring the work area", crop_ ? measuring(crop_, cropVolumes_) : nullptr};
        case checkPhoto:
            return {"Reading " + nameOf(SiteRole::photo), checkingPhoto()};
        case tallyGround:
            return {"Checking " + nameOf(SiteRole::ground), tallying(SiteRole::ground)};
        case tallyDesign:
            return {"Checking " + nameOf(SiteRole::design), tallying(SiteRole::design)};
        default:
            return {"Measuring the whole job", measuring(std::nullopt, wholeVolumes_)};
    }
}

Errand::Work SiteDraft::sorting() {
    if (dropped_.empty()) return nullptr;
    const SitePaths held{files_[0].path, files_[1].path, files_[2].path};
    return [this, held, dropped = dropped_](const Report&) -> Finish {
        return [this, held, sorted = sortDropped(dropped, held)] {
            const std::vector<std::filesystem::path> taken = std::exchange(dropped_, {});
            for (const SiteRole role : kSiteRoles) {
                const auto k = static_cast<std::size_t>(role);
                if (sorted.paths[k] != held[k]) {
                    choose(role, sorted.paths[k]);
                } else if (std::find(taken.begin(), taken.end(), held[k]) != taken.end()) {
                    forget(role);  // it may have been saved again
                }
            }
            for (const std::filesystem::path& file : sorted.leftOver)
                messages_.push_back(file.filename().string() +
                                    " is not used: a job has one ground, one design and one photo.");
        };
    };
}

Errand::Work SiteDraft::reading(SiteRole role) {
    if (file(role).path.empty()) return nullptr;
    return [this, role, path = file(role).path, options = file(role).options](const Report& report) -> Finish {
        const SurveyFile survey = readSurvey(path, options, report);
        std::optional<Landform> land;
        if (role == SiteRole::ground) land.emplace(survey);
        return [this, role, survey, land] {
            DraftFile& read = edit(role);
            read.survey = survey;
            read.land = land;
            read.format = survey.format;
            read.surfaces = survey.surfaces;
            read.assumed = survey.assumed;
            read.warnings = survey.warnings;
            if (std::exchange(justChosen_.at(static_cast<std::size_t>(role)), false)) pickSurfaces(role);
        };
    };
}

// One file often holds both the ground and the design. Its surfaces' names decide, where they say anything.
void SiteDraft::pickSurfaces(SiteRole role) {
    const DraftFile read = file(role);
    if (read.surfaces.size() < 2) return;
    const std::size_t ground = mostLeaning(read.surfaces, -1, read.surfaces.size());
    const std::size_t design = mostLeaning(read.surfaces, 1, ground);
    if (designLeaning(read.surfaces[ground]) == designLeaning(read.surfaces[design])) return;
    for (const auto& [use, index] : {std::pair(SiteRole::ground, ground), std::pair(SiteRole::design, design)}) {
        const bool free =
            file(use).path.empty() && (use == SiteRole::design || designLeaning(read.surfaces[ground]) < 0);
        if (use == role || free) choose(use, read.path, onSurface(read.options, index));
    }
}

void SiteDraft::designFromGroundsFile() {
    const DraftFile& ground = file(SiteRole::ground);
    if (!ground.survey || ground.surfaces.size() < 2) return;
    choose(SiteRole::design, ground.path,
           onSurface(ground.options, mostLeaning(ground.surfaces, 1, ground.survey->surface)));
}

Errand::Work SiteDraft::liningUp() {
    const DraftFile& design = file(SiteRole::design);
    const Landform* ground = land(SiteRole::ground);
    if (!design.survey || ground == nullptr) return nullptr;
    return [this, survey = *design.survey, options = design.options, under = *ground](const Report&) -> Finish {
        return [this, lined = Landform(survey, under, options)] {
            DraftFile& read = edit(SiteRole::design);
            read.land = lined;
            read.assumed = lined.survey().assumed;
            read.warnings = lined.survey().warnings;
        };
    };
}

Errand::Work SiteDraft::cropping() {
    const Landform *ground = land(SiteRole::ground), *design = land(SiteRole::design);
    if (cropChosen_ || ground == nullptr || design == nullptr) return nullptr;
    return [this, under = *ground, over = *design](const Report&) -> Finish {
        return [this, box = suggestCrop(under, over)] { crop_ = box; };
    };
}

Errand::Work SiteDraft::painting() {
    const Landform* ground = land(SiteRole::ground);
    if (ground == nullptr || lookBox_.empty()) return nullptr;
    const std::filesystem::path photo = lookAtPhoto_ ? file(SiteRole::photo).path : "";
    return [this, under = *ground, design = photo.empty() ? file(SiteRole::design).land : std::nullopt, photo,
            box = lookBox_, side = lookSide_](const Report& report) -> Finish {
        SiteMap map = drawSiteMap(under, design ? &*design : nullptr, box, side, report);
        try {
            std::vector<std::string> notes;
            if (!photo.empty())
                layPhotoOver(map, readPhoto(photo, under.georeference(), box, side, under.box(), notes));
        } catch (const InputError&) {
            // It does not reach this part. checkingPhoto() tells of anything worse.
        }
        const auto picture = std::make_shared<const Picture>(Picture{{map.width, map.height}, std::move(map.rgb)});
        return [this, drawn = DraftMap{picture, map.box, design ? map.range : 0,
                                       photo.empty() ? Vec2(map.lowest, map.highest) : Vec2(0)}] { map_ = drawn; };
    };
}

Errand::Work SiteDraft::checkingPhoto() {
    const Landform* ground = land(SiteRole::ground);
    if (ground == nullptr || file(SiteRole::photo).path.empty()) return nullptr;
    return [this, under = *ground, path = file(SiteRole::photo).path](const Report&) -> Finish {
        std::vector<std::string> notes;
        readPhoto(path, under.georeference(), under.box(), kTrialPhotoSide, under.box(), notes);
        return [this, notes] {
            edit(SiteRole::photo).format = "Photo";
            edit(SiteRole::photo).assumed = notes;
        };
    };
}

Errand::Work SiteDraft::tallying(SiteRole role) {
    const DraftFile& read = file(role);
    if (!read.survey) return nullptr;
    return [this, role, survey = read.land ? read.land->survey() : *read.survey](const Report& report) -> Finish {
        const SurveyFacts facts = factsOf(survey, report);
        return [this, role, lines = describeSurvey(survey, facts), warnings = facts.warnings] {
            edit(role).facts = lines;
            edit(role).warnings = warnings;
        };
    };
}

Errand::Work SiteDraft::measuring(const std::optional<SiteBox>& box, std::optional<Volumes>& volumes) {
    const Landform *ground = land(SiteRole::ground), *design = land(SiteRole::design);
    if (ground == nullptr || design == nullptr) return nullptr;
    return [&volumes, under = *ground, over = *design, box](const Report& report) -> Finish {
        return [&volumes, measured = measureVolumes(under, over, box, report)] { volumes = measured; };
    };
}

}  // namespace berm
