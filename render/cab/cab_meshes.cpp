#include "render/cab/cab_meshes.hpp"

#include "render/cab/cab_fittings.hpp"
#include "render/cab/cab_optics.hpp"
#include "render/cab/cab_shell.hpp"

namespace berm::render {
namespace {

CabMeshes::Shared shared(Mesh mesh) {
    return mesh.indices.empty() ? nullptr : std::make_shared<const Mesh>(std::move(mesh));
}

// The lower a point is, the less it sees of the windows. What faces up sees the roof. `height` is the mesh's origin's.
void shutIn(Mesh& mesh, double height, double floor) {
    for (Vertex& vertex : mesh.vertices) {
        const double low = glm::smoothstep(0.45, -floor, -(height + vertex.position.z));
        vertex.cover.x = static_cast<float>(0.15 + 0.35 * low + 0.15 * std::max(vertex.normal.z, 0.0F));
    }
}

CabMeshes::Shared paneMesh(const Vec2& size, double round, bool fine) {
    Mesh mesh;
    Former(mesh, fine).stack({{{0, 0, -0.001}, size, round}, {Vec3(0), size, round}}, {});
    return shared(std::move(mesh));
}

}  // namespace

CabMeshes::CabMeshes(const MachineModel& machine, CabModel described, bool fine)
    : cab(std::move(described)), controls(layOutControls(machine, cab)) {
    Mesh body, lining, panes, figure, blade;
    if (cab.shell) {
        addShell(*cab.shell, cab.floor, {body, fine}, {lining, fine}, panes);
        addDriver(cab, controls, {figure, fine});
        addWiper(*cab.shell, {blade, fine});
    }
    addFittings(cab, controls, {lining, fine});
    for (const CabMirror& mirror : cab.mirrors) {
        addMirrorCase(mirror, {body, fine});
        mirrors.push_back(paneMesh(mirror.size, mirrorCorner(mirror), fine));
    }
    shutIn(lining, 0, cab.floor);
    shutIn(figure, 0.3, cab.floor);
    outside = shared(std::move(body));
    inside = shared(std::move(lining));
    glass = shared(std::move(panes));
    driver = shared(std::move(figure));
    wiper = shared(std::move(blade));
    for (const CabControl& control : controls) {
        Mesh handle;
        addControl(control, {handle, fine});
        shutIn(handle, control.mount.position.z, cab.floor);
        handles.push_back(shared(std::move(handle)));
    }
    const Pane monitor = monitorPane(cab);
    screen = paneMesh(monitor.size, 0.001, false);
    rearPicture = paneMesh(rearPicturePane(monitor).size, 0.001, false);
}

}  // namespace berm::render
