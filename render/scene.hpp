// Turns snapshots into plans of frames. It knows nothing of Vulkan.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "render/director/director.hpp"
#include "render/plan/element.hpp"

namespace berm::render {

class Scene {
public:
    Scene(std::shared_ptr<const Model> model, const Settings& settings);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    // The elements start again from the ground as it is now.
    void setSettings(const Settings& settings);

    void accept(Snapshot snapshot);

    // `size` is of all the screens together.
    FramePlan plan(const Shot& shot, PixelSize size);

    const Camera& camera() const { return camera_; }  // of the last plan's middle screen
    const GroundImage& ground() const { return ground_; }
    const Snapshot& snapshot() const { return last_; }
    const Settings& settings() const { return setting_.settings; }

private:
    void makeElements();

    GroundImage ground_;
    Setting setting_;
    Director director_;
    std::vector<std::unique_ptr<Element>> elements_;
    std::map<std::pair<int, int>, SampleRange> everChanged_;  // in each tile
    Snapshot last_;
    Readings before_;
    Camera camera_;
};

}  // namespace berm::render
