#include "app/operator/loader/operator.hpp"

#include "app/operator/loader/cycle.hpp"
#include "app/operator/machine_sense.hpp"

namespace berm {
namespace {

class Loader : public Operator {
public:
    Loader(const Model& model, std::size_t machine, LoaderCab cab)
        : hands_(model, machine, std::move(cab), std::nullopt), job_(model.machines[machine].job) {}

    void work(const World& world, Controls& controls) override {
        if (hands_.look(world)) takeOver();
        if (!hasOverturned(hands_.machine())) cycle_ ? cycle_->work() : hands_.cab().travel(0);
        hands_.act(controls);
    }

private:
    void takeOver() {
        if (!job_) job_ = findLoaderJob(hands_.world(), hands_.course(), hands_.floor());
        if (job_ && !cycle_) cycle_.emplace(hands_, *job_, Dumping());
        if (cycle_) cycle_->takeOver();
    }

    LoaderHands hands_;
    std::optional<Job> job_;
    std::optional<LoaderCycle> cycle_;
};

}  // namespace

std::unique_ptr<Operator> makeLoaderOperator(const Model& model, std::size_t machine) {
    std::optional<LoaderCab> cab = LoaderCab::of(*model.machines[machine].model);
    if (!cab) return nullptr;
    return std::make_unique<Loader>(model, machine, std::move(*cab));
}

}  // namespace berm
