#include "tests/bench/lammps_bed.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

#include "physics/shaped/contact_law.hpp"

namespace berm {
namespace {

using dem::TrialScene;

// The gap within which pairs are listed, in diameters. LAMMPS is no quicker with half or twice as much.
constexpr double kSkin = 0.12;

std::string dataOf(const TrialScene& scene) {
    const double rim = dem::kTrialGrainSize, top = scene.grains.back().position.z + 3 * rim;
    std::string text = fmt::format(
        "Berm's deposition\n\n{0} atoms\n1 atom types\n{1} {2} xlo xhi\n{1} {2} ylo yhi\n"
        "{1} {3} zlo zhi\n\nAtoms\n\n",
        scene.grains.size(), -rim, scene.width + rim, top);
    for (const dem::Grain& grain : scene.grains) {
        text += fmt::format("{} 1 {} {} {} {} {}\n", grain.id + 1, 2 * grain.radius, scene.material.density,
                            grain.position.x, grain.position.y, grain.position.z);
    }
    return text;
}

// For a contact of a grain with a surface of this compliance, which is another grain's or is flat.
std::string lawOf(const TrialScene& scene, LammpsStyle style, double compliance, double friction, bool flat) {
    const dem::GrainMaterial& material = scene.material;
    const double modulus = 1 / (material.compliance() + compliance), normal = 4 * modulus / 3;
    const double shear = 4 * modulus * (1 - material.poisson) / (2 - material.poisson);
    if (style == LammpsStyle::granular) {
        return fmt::format("hertz {} {} tangential mindlin {} {} {} damping tsuji", normal, material.restitution, shear,
                           dem::shaped::kShearDamping, friction);
    }
    // Its damping goes as the root of the overlap, and is matched at the overlap of an impact at 0.3 m/s.
    const double share = flat ? 1 : 0.5, radius = share * scene.grains[0].radius;
    const double mass = share * material.density * scene.grains[0].volume(), hertz = normal * std::sqrt(radius);
    const double overlap = std::pow(1.25 * mass * square(0.3) / hertz, 0.4);
    const double damping =
        dem::shaped::dampingFor(material.restitution) * std::sqrt(hertz / (mass * radius * std::sqrt(overlap)));
    return fmt::format("{} {} {} {} {} 1", normal, shear, damping, dem::shaped::kShearDamping * damping, friction);
}

std::string scriptOf(const TrialScene& scene, double step, std::int64_t steps, LammpsStyle style) {
    const bool granular = style == LammpsStyle::granular;
    const dem::Barrier& floor = scene.enclosure.barriers.front();
    const std::string pair = lawOf(scene, style, scene.material.compliance(), scene.material.friction, false);
    const std::string wall =
        (granular ? "granular " : "hertz/history ") + lawOf(scene, style, floor.compliance, floor.friction, true);
    return fmt::format(
        "units si\natom_style sphere\nboundary f f f\nnewton off\ncomm_modify vel yes\nread_data bed.data\n"
        "{0}\nneighbor {1} bin\nneigh_modify delay 0 every 5 check yes\n"
        "fix move all nve/sphere\nfix fall all gravity {2} vector 0 0 -1\n"
        "fix wx all wall/gran {3} xplane 0 {4}\nfix wy all wall/gran {3} yplane 0 {4}\n"
        "fix wz all wall/gran {3} zplane 0 NULL\ntimestep {5}\nrun {6}\nprint \"Height $(xcm(all,z))\"\n",
        granular ? "pair_style granular\npair_coeff * * " + pair
                 : "pair_style gran/hertz/history " + pair + "\npair_coeff * *",
        kSkin * dem::kTrialGrainSize, -scene.enclosure.gravity.z, wall, scene.width, step, steps);
}

// The files are left behind if it fails, to be looked at.
std::filesystem::path freshFolder() {
    for (int k = 0;; ++k) {
        std::filesystem::path folder = std::filesystem::temp_directory_path() / fmt::format("berm-lammps-{}", k);
        if (std::filesystem::create_directory(folder)) return folder;
    }
}

}  // namespace

LammpsResult runLammps(const TrialScene& scene, double step, std::int64_t steps, LammpsStyle style) {
    if (std::system("command -v lmp >/dev/null") != 0)
        throw std::runtime_error("LAMMPS is not installed. On Debian or Ubuntu: sudo apt install lammps");
    const std::filesystem::path folder = freshFolder(), back = std::filesystem::current_path();
    std::ofstream(folder / "bed.data") << dataOf(scene);
    std::ofstream(folder / "bed.in") << scriptOf(scene, step, steps, style);
    std::filesystem::current_path(folder);
    const int status = std::system("OMP_NUM_THREADS=1 lmp -in bed.in -log none >out.txt 2>&1");
    std::filesystem::current_path(back);

    double loop = 0, percent = 0;
    LammpsResult result;
    std::ifstream out(folder / "out.txt");
    for (std::string line; std::getline(out, line);) {
        if (line.starts_with("Loop time of ")) loop = std::stod(line.substr(13));
        if (line.find("% CPU use") != std::string::npos) percent = std::stod(line);
        if (line.starts_with("Height ")) result.height = std::stod(line.substr(7));
    }
    result.seconds = loop * percent / 100;
    if (status != 0 || !(result.seconds > 0))
        throw std::runtime_error(fmt::format("LAMMPS failed: see {}", (folder / "out.txt").string()));
    std::filesystem::remove_all(folder);
    return result;
}

}  // namespace berm
