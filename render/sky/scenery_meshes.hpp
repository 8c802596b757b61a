// The things that stand round a site, in a few hundred triangles each. Each has its foot at the origin and its front
// toward -y. A vertex's surface is its linear colour and roughness; its cover is how ribbed it is, how strongly it
// glows after dark, and whether it is farmland.
#pragma once

#include "render/plan/mesh.hpp"

namespace berm::render {

inline constexpr float kPanelLength = 3.5F, kPanelHeight = 2, kBarrierHeight = 0.85F, kTowerHeight = 8.5F;  // m

// A length of fence runs from x = 0 to kPanelLength.
Mesh fencePanel(bool withBanner);
Mesh fenceWire();
Mesh fenceFoot();
Mesh barriers();

Mesh lightTower();
Mesh siteOffices();
Mesh container(const glm::vec3& colour);

Mesh brickPallets();
Mesh skip();
Mesh van();

// These are plainer unless `fine`.
Mesh pipeStack(bool fine);
Mesh concreteFrame(bool fine);
Mesh towerCrane(bool fine);
Mesh houses(bool fine);

// It stands for a tree of height 1 in the shadow maps.
Mesh crown();

// A ring of hills that starts `inner` m from the origin.
Mesh hills(float inner, bool fine);

}  // namespace berm::render
