// The files that the user has chosen for a job, and all that is worked out from them on other threads. It draws
// nothing.
#pragma once

#include <bitset>
#include <utility>

#include "app/importer/roles.hpp"
#include "app/site/volumes.hpp"
#include "app/ui/errand.hpp"
#include "render/common/picture.hpp"

namespace berm {

struct DraftFile {
    std::filesystem::path path;  // empty if none is chosen
    SurveyOptions options;
    std::string refusal;  // why it cannot be used; empty if it can, or is yet to be read

    // Of the last reading that went well, so that a refusal leaves them to choose from.
    std::string format;
    std::vector<std::string> surfaces;

    std::optional<SurveyFile> survey;
    std::optional<Landform> land;  // a design's is lined up with the ground
    std::vector<std::pair<std::string, std::string>> facts;
    std::vector<std::string> assumed, warnings;
};

struct DraftMap {
    std::shared_ptr<const Picture> picture;  // null until one has been drawn
    SiteBox box;
    double range = 0;  // as in a SiteMap; 0 if it shows no cut or fill
    Vec2 heights{0};   // otherwise, those at the ends of its colours, m; equal for a photo
};

// Each change returns at once, and what depends on it follows in later calls of update().
class SiteDraft {
public:
    SiteDraft();

    const DraftFile& file(SiteRole role) const { return files_.at(static_cast<std::size_t>(role)); }
    const Landform* land(SiteRole role) const { return file(role).land ? &*file(role).land : nullptr; }

    void choose(SiteRole role, const std::filesystem::path& path, const SurveyOptions& options = {});
    void drop(const std::vector<std::filesystem::path>& files);
    void setOptions(SiteRole role, const SurveyOptions& options);  // and reads it again
    void readAgain(SiteRole role);                                 // and any other that was refused
    void swap();                                                   // the ground and the design
    void designFromGroundsFile();                                  // another of its surfaces

    // The part to work. With none, it is the whole ground.
    const std::optional<SiteBox>& crop() const { return crop_; }
    bool cropChosen() const { return cropChosen_; }  // by the user
    void setCrop(const SiteBox& crop);
    void resetCrop();

    // Nothing until they have been measured.
    const std::optional<Volumes>& cropVolumes() const { return cropVolumes_; }
    const std::optional<Volumes>& wholeVolumes() const { return wholeVolumes_; }

    // Asks for a map of that part of the ground.
    void look(const SiteBox& box, int longestSide, bool withPhoto);
    const DraftMap& map() const { return map_; }

    // Returns whether anything has changed.
    bool update();
    const Errand* working() const;  // what the user is waiting for; null if nothing
    bool settled() const { return working() == nullptr && stale_.none(); }
    void cancel();

    // Frees the surfaces, and reads them again at the next update(). The choices are kept.
    void rest();

    std::vector<std::string> takeMessages() { return std::exchange(messages_, {}); }

private:
    // In the order in which they are done. From tallyGround on, they go on beside the others.
    enum Chore {
        sortFiles,
        readGround,
        readDesign,
        lineUp,
        findCrop,
        paintMap,
        measureCrop,
        checkPhoto,
        tallyGround,
        tallyDesign,
        measureWhole,
        choreCount
    };
    struct Lane {
        Errand errand;
        Chore chore = sortFiles;
    };

    DraftFile& edit(SiteRole role) { return files_.at(static_cast<std::size_t>(role)); }
    void redo(std::initializer_list<Chore> chores);
    void forget(SiteRole role);
    void forgetPairing();
    void fail(Chore chore, const std::string& message);

    // draft_chores.cpp. Each gives no work if there is nothing to do.
    std::pair<std::string, Errand::Work> workFor(Chore chore);
    Errand::Work sorting();
    Errand::Work reading(SiteRole role);
    Errand::Work liningUp();
    Errand::Work cropping();
    Errand::Work painting();
    Errand::Work checkingPhoto();
    Errand::Work tallying(SiteRole role);
    Errand::Work measuring(const std::optional<SiteBox>& box, std::optional<Volumes>& volumes);
    void pickSurfaces(SiteRole role);

    std::array<DraftFile, 3> files_;
    std::vector<std::filesystem::path> dropped_;
    std::array<bool, 3> justChosen_{};
    std::optional<SiteBox> crop_;
    bool cropChosen_ = false;
    std::optional<Volumes> cropVolumes_, wholeVolumes_;
    SiteBox lookBox_;
    int lookSide_ = 0;
    bool lookAtPhoto_ = false;
    DraftMap map_;
    std::vector<std::string> messages_;

    std::bitset<choreCount> stale_;
    std::array<Lane, 2> lanes_;
};

}  // namespace berm
