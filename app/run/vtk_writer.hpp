// Grains as ParaView reads them.
#pragma once

#include <filesystem>
#include <vector>

namespace berm {

class World;

// grains-0000.vtp (the start), grains-0001.vtp and so on, and grains.pvd, which gives their times.
class VtkSeries {
public:
    // Simulated seconds apart.
    VtkSeries(std::filesystem::path folder, double every);

    // Call at the start and after each step. With `written`, an earlier run has made the file, if one is due.
    void saveIfDue(const World& world, bool written);

    // Saves the last step too, and removes the tail of a longer, earlier series.
    void finish(const World& world);

private:
    void save(const World& world);

    std::filesystem::path folder_;
    double every_;
    std::vector<double> times_;  // s
};

}  // namespace berm
