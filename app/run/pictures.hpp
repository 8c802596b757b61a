// The pictures of a run. Vulkan is not touched if none is wanted.
#pragma once

#include <exception>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "app/files/output_file.hpp"
#include "physics/world/world.hpp"
#include "render/common/devices.hpp"
#include "render/common/picture.hpp"
#include "render/common/shot.hpp"

struct ImDrawData;

namespace berm {

class Photographer;

// Cards that lie over the pictures: all of these, or neither. They see each snapshot, and may add to a shot.
struct PictureCards {
    std::function<void(const Snapshot&)> accept;
    std::function<ImDrawData*(Shot&, PixelSize)> layOut;
    std::function<void()> restart;  // forgets the snapshots so far
};

struct PicturePlan {
    std::filesystem::path screenshot;  // of the last frame; empty for none
    std::optional<double> every;       // s between the numbered pictures, the first of which shows the start
    Shot shot;
    PixelSize size{1280, 720};
    Quality quality = Quality::automatic;
    PictureCards cards;
};

// A picture that fails must not cost the run its results. So no more are tried, and finish() throws the failure.
class Pictures {
public:
    struct Subject {
        std::shared_ptr<const Model> model;
        std::function<Snapshot()> snapshot;  // of the present step
        std::function<void(Shot&)> adjust;   // has the last word on each shot
    };

    // The numbered pictures go into `folder`, in place of an earlier run's.
    Pictures(PicturePlan plan, std::filesystem::path folder, Subject subject);
    ~Pictures();
    Pictures(const Pictures&) = delete;
    Pictures& operator=(const Pictures&) = delete;

    // Call at the start and after each step.
    void takeIfDue(const World& world);

    // In its place, for a step whose picture an earlier run has taken.
    void pass(const World& world);

    // For a world that takes the place of one at the time `before`, s. The numbered pictures go on at their pace.
    void cutTo(const World& world, double before);

    // Takes the screenshot.
    void finish(const World& world);

private:
    bool due(const World& world) const;
    void look();
    void take(const World& world, OutputFile& file);

    PicturePlan plan_;
    std::filesystem::path folder_;
    Subject subject_;
    std::optional<OutputFile> screenshot_;
    std::unique_ptr<Photographer> photographer_;
    int taken_ = 0;
    double lead_ = 0;  // of the sequence's time over the world's, s
    std::exception_ptr failure_;
};

}  // namespace berm
