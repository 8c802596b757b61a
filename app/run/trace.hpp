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

    // Call once after each step, since it also adds up the fuel. The text lasts until the next call.
    std::string_view row(const Readings& readings);

private:
    void addPoint(const Vec3& local);
    void addSoil(const Vec3& force, double load);
    void addBed(const BedReading& bed);
    void addBlock(const Pose& centre);

    Vec3 origin_;
    std::size_t rigs_, beds_, blocks_;
    std::vector<double> fuel_;  // used by each machine, L
    std::string row_;
};

}  // namespace berm
