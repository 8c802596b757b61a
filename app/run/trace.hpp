// The rows of trace.csv.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "physics/world/model.hpp"
#include "physics/world/readings.hpp"

namespace berm {

class Trace {
public:
    explicit Trace(const Model& model);

    std::string header() const;

    // The text lasts until the next call.
    std::string_view row(const Readings& readings);

private:
    // What holds a machine's soil.
    struct Carrier {
        std::optional<std::size_t> tool, bed;
        bool sling = false;

        ToolReading read(const Readings& readings, const MachineReading& machine) const;
    };

    void addPoint(const Vec3& local);
    void addSoil(const Vec3& force, double load);
    void addBed(const BedReading& bed);
    void addBlock(const Pose& centre);

    Vec3 origin_;
    std::size_t rigs_, beds_, blocks_, props_;
    std::vector<Carrier> carriers_;  // one for each machine
    std::string row_;
};

}  // namespace berm
