// What each change puts out of date. draft_chores.cpp has the work that follows.
#include "app/importer/site_draft.hpp"

#include <algorithm>

#include "app/importer/option_rows.hpp"

namespace berm {
namespace {

constexpr double kLeastCrop = 2;  // m

SurveyOptions forThePage(SurveyOptions options) {
    options.spell = [](std::string_view key) { return "\"" + optionLabel(key) + "\""; };
    return options;
}

bool same(const SiteBox& a, const SiteBox& b) {
    return a.low == b.low && a.high == b.high;
}

}  // namespace

SiteDraft::SiteDraft() {
    for (DraftFile& file : files_) file.options = forThePage({});
}

void SiteDraft::redo(std::initializer_list<Chore> chores) {
    for (const Chore chore : chores) {
        stale_.set(chore);
        for (Lane& lane : lanes_) {
            if (lane.chore == chore) lane.errand.cancel();
        }
    }
}

void SiteDraft::forgetPairing() {
    DraftFile& design = edit(SiteRole::design);
    design.land.reset();
    if (design.survey) design.refusal.clear();
    if (!cropChosen_) crop_.reset();
    cropVolumes_.reset();
    wholeVolumes_.reset();
    redo({lineUp, findCrop, paintMap, measureCrop, tallyDesign, measureWhole});
}

void SiteDraft::forget(SiteRole role) {
    DraftFile& file = edit(role);
    file = {.path = file.path, .options = file.options, .format = file.format, .surfaces = file.surfaces};
    if (role == SiteRole::photo) return redo({checkPhoto, paintMap});
    if (role == SiteRole::ground) {
        map_ = {};
        lookBox_ = {};
        redo({readGround, tallyGround});
        forget(SiteRole::photo);
    } else {
        redo({readDesign});
    }
    forgetPairing();
}

void SiteDraft::choose(SiteRole role, const std::filesystem::path& path, const SurveyOptions& options) {
    edit(role) = {.path = path};
    justChosen_.at(static_cast<std::size_t>(role)) = options.surface.empty();
    setOptions(role, options);
}

// The crop is in the ground's metres, which its options can change.
void SiteDraft::setOptions(SiteRole role, const SurveyOptions& options) {
    edit(role).options = forThePage(options);
    if (role == SiteRole::ground) cropChosen_ = false;
    forget(role);
}

void SiteDraft::readAgain(SiteRole role) {
    for (const SiteRole other : kSiteRoles) {
        if (other == role || !file(other).refusal.empty()) forget(other);
    }
}

void SiteDraft::drop(const std::vector<std::filesystem::path>& files) {
    dropped_.insert(dropped_.end(), files.begin(), files.end());
    redo({sortFiles});
}

void SiteDraft::swap() {
    std::swap(edit(SiteRole::ground), edit(SiteRole::design));
    justChosen_ = {};
    cropChosen_ = false;
    forget(SiteRole::design);
    forget(SiteRole::ground);
}

void SiteDraft::setCrop(const SiteBox& crop) {
    const Landform* ground = land(SiteRole::ground);
    if (ground == nullptr) return;
    const SiteBox all = ground->box();
    const Vec2 size = glm::min(glm::max(crop.size(), Vec2(kLeastCrop)), all.size());
    const Vec2 low = glm::max(glm::min(crop.middle() - size / 2.0, all.high - size), all.low);
    if (crop_ && same(*crop_, {low, low + size})) return;
    crop_ = {low, low + size};
    cropChosen_ = true;
    cropVolumes_.reset();
    redo({findCrop, measureCrop});
}

void SiteDraft::resetCrop() {
    cropChosen_ = false;
    crop_.reset();
    cropVolumes_.reset();
    redo({findCrop, measureCrop});
}

void SiteDraft::look(const SiteBox& box, int longestSide, bool withPhoto) {
    if (same(box, lookBox_) && longestSide == lookSide_ && withPhoto == lookAtPhoto_) return;
    lookBox_ = box;
    lookSide_ = longestSide;
    lookAtPhoto_ = withPhoto;
    redo({paintMap});
}

void SiteDraft::rest() {
    for (const SiteRole role : {SiteRole::design, SiteRole::ground}) forget(role);
}

void SiteDraft::fail(Chore chore, const std::string& message) {
    if (chore == sortFiles) dropped_.clear();
    if (chore == readGround || chore == tallyGround) {
        edit(SiteRole::ground).refusal = message;
    } else if (chore == readDesign || chore == lineUp || chore == tallyDesign) {
        edit(SiteRole::design).refusal = message;
    } else if (chore == checkPhoto) {
        edit(SiteRole::photo).refusal = message;
    } else {
        messages_.push_back(message);
    }
}

// A file that is not read yet says so. Figures are only left out.
void SiteDraft::cancel() {
    for (Lane& lane : lanes_) {
        if (lane.errand.busy()) stale_.set(lane.chore);
        lane.errand.cancel();
    }
    for (const auto& [chore, role] : {std::pair(readGround, SiteRole::ground), std::pair(lineUp, SiteRole::design)}) {
        DraftFile& file = edit(role);
        if (stale_[chore] && !file.path.empty() && file.refusal.empty())
            file.refusal = "You cancelled the reading of " + file.path.filename().string() + ".";
    }
    dropped_.clear();
    stale_.reset();
}

const Errand* SiteDraft::working() const {
    const auto* lane = std::find_if(lanes_.begin(), lanes_.end(), [](const Lane& own) { return own.errand.busy(); });
    return lane != lanes_.end() ? &lane->errand : nullptr;
}

bool SiteDraft::update() {
    bool changed = false;
    for (Lane& lane : lanes_) changed = lane.errand.poll() || changed;
    for (int k = 0; k < choreCount; ++k) {
        const auto chore = static_cast<Chore>(k);
        Lane& lane = lanes_.at(chore < tallyGround ? 0 : 1);
        const bool pairing = (lanes_[0].errand.busy() && lanes_[0].chore <= lineUp) || stale_[lineUp];
        if (!stale_[chore] || lane.errand.busy() || (chore >= tallyGround && pairing)) continue;
        stale_.reset(chore);
        auto [title, work] = workFor(chore);
        if (!work) continue;
        lane.chore = chore;
        lane.errand.start(std::move(title), std::move(work),
                          [this, chore](const std::string& message) { fail(chore, message); });
        changed = true;
    }
    return changed;
}

}  // namespace berm
