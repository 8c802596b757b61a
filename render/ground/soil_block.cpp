#include "render/ground/soil_block.hpp"

#include <algorithm>

#include "render/plan/field.hpp"
#include "render/plan/textures.hpp"

namespace berm::render {

// Dry fines scatter light at the surface, and lay a pale film over the soil's own colour.
glm::vec3 crustColour(const glm::vec3& fresh, const SoilLook& look) {
    const glm::vec3 film = glm::vec3(0.07F, 0.063F, 0.038F) * (look.granular() ? 0.3F : 1);
    const glm::vec3 bleached = glm::mix(fresh, glm::vec3((fresh.r + fresh.g + fresh.b) / 3), 0.12F);
    return glm::mix(bleached + film, 0.85F * fresh, 0.65F * look.damp * look.damp);
}

SoilBlock::SoilBlock(const GroundImage& ground, bool rich) : ground_(ground) {
    const Palette& palette = ground.palette();
    std::vector<SoilGrain> grains;
    for (int kind = 0; kind < palette.kinds(); ++kind) {
        const SoilLook& look = palette.look(kind);
        const auto place = std::find(grains.begin(), grains.end(), look.grain) - grains.begin();
        if (place == static_cast<std::ptrdiff_t>(grains.size())) grains.push_back(look.grain);
        uniforms_.colours[kind] = {palette.ofKind(kind), look.damp};
        uniforms_.traits[kind] = {2 * place + 1, look.stoniness(), look.shine(), look.lumpiness()};
    }
    const std::size_t layers = std::min(palette.layers().size(), kMostLayersDrawn);
    for (std::size_t k = 0; k < layers; ++k) {
        const Strata::Layer& layer = palette.layers()[k];
        uniforms_.layers[k] = {palette.ofKind(layer.kind), layer.top};
        uniforms_.layerTraits[k] = uniforms_.traits[layer.kind];
    }
    const SoilLook& top = palette.lookAtDepth(0);
    yard_ = makeYardTexture(top.grain, rich ? 0 : top.stony() ? 0.9F : 0.25F);
    grains_ = makeGrainTexture(grains);
    uniforms_.counts = {palette.kinds(), layers,
                        static_cast<float>(Field::kSize) / static_cast<float>(grains_->size().height), 0};
    uniforms_.crust = {crustColour(palette.atDepth(0), top), top.turf ? 1 : 0};
}

SoilUniforms SoilBlock::plan(FramePlan& plan) const {
    plan.bind(Slot::ground, makeGroundTexture());
    plan.bind(Slot::clod, grains_);
    plan.bind(Slot::yard, yard_);
    SoilUniforms uniforms = uniforms_;
    uniforms.site = {-Vec2(plan.origin), ground_.site().extent() - Vec2(plan.origin)};
    uniforms.counts.w = static_cast<float>(ground_.site().rock - plan.origin.z);
    return uniforms;
}

}  // namespace berm::render
