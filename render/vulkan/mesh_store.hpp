// Keeps meshes in one block of memory that the device reads. Each is copied there once, and its room is freed when its
// last owner lets go of it.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <unordered_map>

#include "render/plan/frame_plan.hpp"

namespace berm::render {

class MeshStore {
public:
    struct Stored {
        std::weak_ptr<const Mesh> mesh;
        std::size_t first = 0, length = 0;  // in the block, in vertices. The indices follow the vertices
        Ball bounds;

        std::uint32_t firstIndex = 0, indexCount = 0;
    };

    // `reserve` replaces the block with one of so many bytes.
    explicit MeshStore(std::function<std::byte*(std::size_t)> reserve) : reserve_(std::move(reserve)) {}

    // Makes sure that the block holds the mesh of each draw, and returns the bytes that were copied. The device must
    // not be reading the block.
    std::size_t store(std::span<const Draw> draws);

    const Stored& operator[](const Mesh* mesh) const { return stored_.at(mesh); }

private:
    bool add(const std::shared_ptr<const Mesh>& mesh, std::size_t& copied);
    void release(std::size_t first, std::size_t length);

    std::function<std::byte*(std::size_t)> reserve_;
    std::byte* block_ = nullptr;
    std::size_t capacity_ = 0;                 // in vertices
    std::map<std::size_t, std::size_t> gaps_;  // the length of the gap that starts at each place
    std::unordered_map<const Mesh*, Stored> stored_;
};

}  // namespace berm::render
