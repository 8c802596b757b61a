// Finds a number that is no longer finite, before it can become an index or a loop's bound.
#pragma once

#include <stdexcept>

namespace berm {

struct Controls;
struct Model;
struct Readings;
struct State;

// Its message says when, and in what. The world that threw it is of no further use.
class NotFinite : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Each throws NotFinite.
void checkControls(const Controls& controls, const State& state);
void checkZones(const Model& model, const State& state);
void checkBodies(const Model& model, const State& state);  // and the forces on the tools and on the ground
void checkLooseSoil(const State& state);                   // particles, fluidized mass or grains
void checkReadings(const Readings& readings);

}  // namespace berm
