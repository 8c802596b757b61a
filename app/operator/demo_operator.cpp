// Gives each machine of a site the operator that can work it.
#include <array>
#include <vector>

#include "app/operator/dozer/operator.hpp"
#include "app/operator/driving/truck_driver.hpp"
#include "app/operator/excavator/excavator_operator.hpp"
#include "app/operator/excavator/lifting_operator.hpp"
#include "app/operator/loader/operator.hpp"

namespace berm {
namespace {

using Trade = std::unique_ptr<Operator> (*)(const Model& model, std::size_t machine);
constexpr std::array<Trade, 5> kTrades{makeLiftingOperator, makeExcavatorOperator, makeLoaderOperator,
                                       makeDozerOperator, makeTruckDriver};

class Crew : public Operator {
public:
    // For the machines from `first` to before `end`.
    Crew(const Model& model, std::size_t first, std::size_t end) : machines_(model.machines) {
        for (std::size_t k = first; k < end; ++k) {
            for (const auto make : kTrades) {
                std::unique_ptr<Operator> hand = make(model, k);
                if (!hand) continue;
                hands_.push_back(std::move(hand));
                break;
            }
        }
    }

    bool empty() const { return hands_.empty(); }

    void work(const World& world, Controls& controls) override {
        controls.machines.resize(machines_.size());
        for (std::size_t k = controls.switches.size(); k < machines_.size(); ++k)
            controls.switches.push_back(machines_[k].switches);
        for (const std::unique_ptr<Operator>& hand : hands_) hand->work(world, controls);
    }

private:
    std::vector<PlacedMachine> machines_;  // keeps their models alive
    std::vector<std::unique_ptr<Operator>> hands_;
};

}  // namespace

std::unique_ptr<Operator> makeDemoOperator(const Model& model) {
    return std::make_unique<Crew>(model, 0, model.machines.size());
}

std::unique_ptr<Operator> makeDemoOperator(const Model& model, std::size_t machine) {
    auto crew = std::make_unique<Crew>(model, machine, machine + 1);
    return crew->empty() ? nullptr : std::move(crew);
}

bool demoOperatorCanWork(const Model& model) {
    return !Crew(model, 0, model.machines.size()).empty();
}

}  // namespace berm
