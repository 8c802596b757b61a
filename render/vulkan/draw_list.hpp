// Sorts a plan's draws, and picks out for each view those that it can see, in batches that take one call each.
#pragma once

#include "render/common/frame_stats.hpp"
#include "render/vulkan/mesh_store.hpp"

namespace berm::render {

// Laid out as VkDrawIndexedIndirectCommand.
struct MeshCommand {
    std::uint32_t indexCount = 0, instanceCount = 0, firstIndex = 0, firstVertex = 0, firstInstance = 0;
};

struct Batch {
    const Draw* like = nullptr;  // its technique and texture are those of the whole batch
    std::uint32_t firstCommand = 0, commandCount = 0;
};

class DrawList {
public:
    // The plan must outlive this, and the store must hold its meshes.
    DrawList(const FramePlan& plan, const MeshStore& meshes);

    // `frustum` is in positions relative to the plan's origin. With `depthOnly`, only opaque draws are taken.
    std::vector<Batch> pick(const Frustum& frustum, Shown where, bool depthOnly, PassStats& stats);

    const std::vector<Instance>& instances() const { return instances_; }
    const std::vector<MeshCommand>& commands() const { return commands_; }  // of every pick so far

private:
    struct Entry {
        const Draw* draw;
        std::size_t group;  // counts the distinct pairs of technique and texture, in the order in which they came
        MeshCommand command;
        std::optional<Ball> bounds;
    };

    std::vector<Entry> entries_;
    std::vector<Instance> instances_;
    std::vector<MeshCommand> commands_;
};

}  // namespace berm::render
