#include "render/ground/cracks.hpp"

#include <algorithm>
#include <cmath>

#include "render/plan/textures.hpp"

namespace berm::render {
namespace {

constexpr int kCoarsestLevel = 3;                      // on a patch that is further off, a crack is too thin to see
constexpr float kNarrowest = 0.008F, kWidest = 0.08F;  // m
constexpr float kLift = 0.006F;                        // above the ground, m
constexpr float kBurying = 0.03F;                      // a depth of loose soil, m
constexpr int kPieces = 3;                             // straight ones, between two samples

// A point of a crack.
struct Bend {
    glm::vec2 at{0};  // in cells from the patch's corner
    float width = 0;  // m
};

class CrackLayer {
public:
    CrackLayer(Mesh& mesh, const GroundImage& ground, const PatchKey& key)
        : mesh_(mesh),
          ground_(ground),
          quads_(key.quads),
          cells_(key.cells()),
          corner_(glm::ivec2(key.x, key.y) * cells_) {}

    // Each pair of neighbours is joined once, and a diagonal only where there is no way round it.
    void addFrom(const glm::ivec2& sample) {
        if (crack(sample) == 0) return;
        for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(0, 1), glm::ivec2(1, 1), glm::ivec2(-1, 1)}) {
            const bool wayRound = step.x * step.y != 0 &&
                                  crack(sample + glm::ivec2(step.x, 0)) + crack(sample + glm::ivec2(0, step.y)) > 0;
            if (!wayRound && crack(sample + step) > 0) join(sample, sample + step);
        }
    }

private:
    // Soil that has slid over a crack hides it. Spoil heaped on the crest cracks with the ground beneath.
    float crack(const glm::ivec2& sample) const {
        const glm::ivec2 at = corner_ + sample;
        const float value = ground_.crack(at.x, at.y);
        if (value == 0) return 0;
        const GroundSample ground = ground_.sample(at.x, at.y);
        return ground.loose > kBurying && ground.rise < 0 ? 0 : value;
    }

    Vertex groundAt(const glm::vec2& at) const {
        return surfaceAt(mesh_, quads_, at * static_cast<float>(quads_) / static_cast<float>(cells_));
    }

    Bend bendAt(const glm::ivec2& sample) const {
        Dice dice = diceAt(corner_ + sample, 0);
        return {glm::vec2(sample) + glm::vec2{dice(-0.35F, 0.35F), dice(-0.35F, 0.35F)},
                std::lerp(kNarrowest, kWidest, crack(sample) * crack(sample)) * dice(0.7F, 1.2F)};
    }

    void join(const glm::ivec2& from, const glm::ivec2& to) {
        const Bend first = bendAt(from), last = bendAt(to);
        // A ribbon would not lie flat on a face that has broken away.
        if (std::min(groundAt(first.at).normal.z, groundAt(last.at).normal.z) < 0.6F) return;
        const glm::vec2 along = glm::normalize(glm::vec2(to - from)), left(-along.y, along.x);
        const auto cell = static_cast<float>(ground_.site().cell);
        Dice dice = diceAt(corner_ + from, 1);
        for (int k = 0; k <= kPieces; ++k) {
            const float share = static_cast<float>(k) / kPieces;
            const float half = std::lerp(first.width, last.width, share) / (2 * cell);
            // The ends overlap the next ribbon's, which closes the gap where the crack turns.
            const glm::vec2 shift = k % kPieces == 0 ? (share - 0.5F) * half * along : dice(-0.16F, 0.16F) * left;
            const glm::vec2 middle = glm::mix(first.at, last.at, share) + shift;
            const std::uint32_t right = addVertex(middle - half * left);
            addVertex(middle + half * left);
            if (k > 0) mesh_.addQuad(right - 2, right, right + 1, right - 1);
        }
    }

    // The ground's shader draws it as black spoil that sees no sky.
    std::uint32_t addVertex(const glm::vec2& at) {
        const Vertex ground = groundAt(at);
        return mesh_.add({.position = ground.position + glm::vec3(0, 0, kLift),
                          .surface = {1, 0, 0, 0},
                          .cover = {0.08F * glm::vec3(ground.cover), 1}});
    }

    Mesh& mesh_;
    const GroundImage& ground_;
    int quads_, cells_;
    glm::ivec2 corner_;
};

}  // namespace

void addCracks(Mesh& mesh, const GroundImage& ground, const PatchKey& key) {
    if (key.level > kCoarsestLevel || !ground.hasCracked()) return;
    CrackLayer layer(mesh, ground, key);
    for (int j = 0; j < key.cells(); ++j) {
        for (int i = 0; i < key.cells(); ++i) layer.addFrom({i, j});
    }
}

}  // namespace berm::render
