// The panel that looks inside the model: overlays, time, plots, what was clicked, and the soils' values.
#pragma once

#include <memory>

#include "app/ui/form.hpp"
#include "app/ui/orders.hpp"
#include "app/ui/status.hpp"
#include "physics/world/model.hpp"
#include "render/common/camera.hpp"

namespace berm {

// It needs no window. It keeps the overlays, which only drawing needs; all else it asks of the session.
class Inspector {
public:
    static constexpr float kWidth = 23;  // in the ems of panels

    enum class Tab { picked, soil, section };

    explicit Inspector(std::shared_ptr<const Model> model, const Overlays& start = {});

    // Between the Ui's begin() and end(). It does nothing unless the status says that it is shown. `camera` drew the
    // screen that it lies on.
    InspectorOrders layOut(Ui& ui, const PlayStatus& status, const render::Camera& camera, double frameRate = 0);

    // For the Shot.
    Overlays overlays(const PlayStatus& status) const;

    void show(Tab tab) { tab_ = tab; }

    // Of the last layout, in pixels: whether a point is on it, and where the widget with these words is.
    bool covers(const Vec2& pixel) const;
    std::optional<Box> find(const std::string& text) const;

private:
    void layOutTime(Form& form, const PlayStatus& status, InspectorOrders& orders) const;
    void layOutOverlays(Form& form, View view);
    void layOutTabs(Form& form, const PlayStatus& status, InspectorOrders& orders);
    void layOutPicked(Form& form, const PlayStatus& status, InspectorOrders& orders);
    void layOutSoil(Form& form, InspectorOrders& orders);
    void layOutSection(Form& form, const PlayStatus& status);
    void follow(const PlayStatus& status);

    std::shared_ptr<const Model> model_;
    Overlays overlays_;
    Tab tab_ = Tab::picked;
    FormMemory memory_;
    std::vector<Box> covered_;  // in pixels
    Vec2 coveredShares_{0};     // see Overlays
    bool pickMiddle_ = false;

    std::vector<Soil> startingSoils_;
    std::vector<Soil> soils_;  // as the sliders have them, which may be a tick ahead of the session
    std::shared_ptr<const std::vector<Soil>> reported_;
    int kind_ = 0;  // that the sliders are for
    Selection selection_;
};

// Through a pixel of a screen of this size.
Sight sightThrough(const render::Camera& camera, const Vec2& pixel, const Vec2& size);

}  // namespace berm
