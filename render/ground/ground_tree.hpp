// Picks the patches of ground to draw: fine near the eye and where soil is worked, coarser out to the horizon.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "render/common/frustum.hpp"
#include "render/common/settings.hpp"
#include "render/ground/ground_patch.hpp"

namespace berm::render {

// A quadtree whose patches are made when first seen and remade when their ground changes. A site twice as wide costs
// at most one more level.
class GroundTree {
public:
    // It reads `ground` for as long as it lasts.
    GroundTree(const GroundImage& ground, const Settings& settings);

    void noteChange(const SampleRange& range);  // the ground has changed there
    void noteMarks(const SampleRange& range);   // it has been given prints or grooves there
    void setTint(Tint tint);

    // The patches that cover the ground inside `frustum`, each spot once, nearest to the eye first.
    std::vector<GroundPatch> select(const Vec3& eye, const Frustum& frustum);

    int quads() const { return quads_; }  // along a patch's side

private:
    struct Kept {
        GroundPatch patch;
        std::uint64_t lastUse = 0;
        bool stale = false;  // its ground has changed, which matters only if it is drawn itself
    };

    template <class Visit>
    void visitKeys(int level, const SampleRange& range, int reach, const Visit& visit) const;
    GroundPatch make(const PatchKey& key) const;
    bool splits(const PatchKey& key, const GroundPatch& patch, const Vec3& eye) const;
    void visit(const PatchKey& key, const Vec3& eye, const Frustum& frustum, std::vector<PatchKey>& chosen);

    const GroundImage& ground_;
    Settings settings_;
    int quads_, topLevel_ = 1;
    Tint tint_ = nullptr;
    std::map<PatchKey, Kept> kept_;
    std::set<PatchKey> nearWork_;  // the ground has changed within their reach
    std::set<PatchKey> worked_;    // it has changed within them
    std::set<PatchKey> marked_;
    std::uint64_t selections_ = 0;
};

}  // namespace berm::render
