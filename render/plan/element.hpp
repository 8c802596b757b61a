// One kind of thing in a scene: it follows the snapshots, and adds its draws to each frame's plan.
#pragma once

#include <memory>

#include "physics/world/model.hpp"
#include "physics/world/snapshot.hpp"
#include "render/common/settings.hpp"
#include "render/common/shot.hpp"
#include "render/plan/frame_plan.hpp"
#include "render/plan/ground_image.hpp"

namespace berm::render {

// What elements are made from. It outlives them.
struct Setting {
    std::shared_ptr<const Model> model;
    Settings settings;
    const GroundImage& ground;
};

// The instant that a frame shows.
struct Moment {
    const Shot& shot;
    const Snapshot& snapshot;  // the last, less its tiles
    const Readings& shown;     // its readings, with the bodies and hinges moved back to the instant
    double rewind = 0;         // how long before the snapshot the instant is, s
    const Camera& camera;      // of the middle screen
    PixelSize size;            // at which each screen is drawn
};

class Element {
public:
    Element() = default;
    virtual ~Element() = default;
    Element(const Element&) = delete;
    Element& operator=(const Element&) = delete;

    // Snapshots come in order, but may be many steps apart. The ground has taken in its tiles, which changed it in
    // `changed`. Many snapshots may come between two frames, so leave what is costly to plan().
    virtual void accept(const Snapshot& /*snapshot*/, std::span<const SampleRange> /*changed*/) {}

    // It may be called before any snapshot, when the readings are empty. The result must not depend on the clock.
    virtual void plan(const Moment& moment, FramePlan& plan) = 0;
};

// In the order in which they plan. Insets come first, so that the rest know what is seen, and the sky last, so that it
// knows the lamps.
std::unique_ptr<Element> makeCabs(const Setting& setting);
std::unique_ptr<Element> makeInspection(const Setting& setting);
std::unique_ptr<Element> makeMachines(const Setting& setting);
std::unique_ptr<Element> makeDefects(const Setting& setting);
std::unique_ptr<Element> makeWorksite(const Setting& setting);
std::unique_ptr<Element> makeAids(const Setting& setting);
std::unique_ptr<Element> makeGround(const Setting& setting);
std::unique_ptr<Element> makeLooseSoil(const Setting& setting);
std::unique_ptr<Element> makeSky(const Setting& setting);

}  // namespace berm::render
