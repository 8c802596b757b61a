// The map on the importer's page, on which the work area is set.
#pragma once

#include "app/importer/site_draft.hpp"
#include "app/ui/widgets.hpp"

namespace berm {

class MapPane {
public:
    // With its buttons along the bottom of the box. The draft must have a ground.
    void layOut(Ui& ui, const Box& room, SiteDraft& draft);

    // While the arrows or the D-pad move or size the work area, they work nothing else: call this before any widget.
    void takeKeys(Ui& ui, SiteDraft& draft);
    std::vector<Hint> hints() const;  // empty unless it has the focus

    // The next layout shows the job afresh.
    void reset() { *this = {}; }

    // The part of the ground that was last in view.
    SiteBox shown() const { return seen().within(site_); }

    // Where a place of the site was last shown, in ems.
    ImVec2 pointOf(const Vec2& place) const;

private:
    enum class Keys { none, move, size };
    struct Drag {
        Vec2 from{0};
        SiteBox start;
        glm::bvec2 low{false}, high{false};  // the edges that follow the mouse; none for a new area
        bool moved = false;
    };

    Vec2 placeAt(ImVec2 point) const;
    Box boxOf(const SiteBox& box) const;
    SiteBox seen() const;
    void fit(const SiteBox& box);
    void zoom(double factor, const Vec2& about);
    void keepInView(const Vec2& place);
    void followSite(const SiteDraft& draft);
    void followMouse(Ui& ui, SiteDraft& draft);
    void layOutButtons(Ui& ui, const Box& strip, SiteDraft& draft);

    // map_drawing.cpp
    void drawMap(Ui& ui, const DraftMap& map) const;
    void drawCrop(const Ui& ui, const SiteBox& crop) const;
    void drawBearings(const Ui& ui) const;
    static void drawLegend(const Ui& ui, const Box& strip, const DraftMap& map);

    Box frame_;
    SiteBox site_;  // the ground's
    Vec2 middle_{0};
    double scale_ = 1;  // metres in an em
    bool framedJob_ = false, photoShown_ = false, focused_ = false;
    Keys keys_ = Keys::none;
    std::optional<Drag> drag_;
};

// The greatest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is no more than `most`.
double roundBelow(double most);

}  // namespace berm
