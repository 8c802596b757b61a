#include "app/ui/errand.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "app/ui/widgets.hpp"

namespace berm {

void Errand::Run::carryOut() {
    try {
        finish = work([this](double share) {
            if (cancelled) throw std::runtime_error("cancelled");
            progress = std::clamp(share, 0.0, 1.0);
        });
    } catch (const std::exception& error) {
        finish = [this, message = std::string(error.what())] { failed(message); };
    }
    work = nullptr;  // what it held may be slow to free
    ended = true;
}

void Errand::start(std::string title, Work work, Failure failed) {
    cancel();
    title_ = std::move(title);
    wanted_ = std::make_shared<Run>();
    wanted_->work = std::move(work);
    wanted_->failed = std::move(failed);
    poll();
}

void Errand::cancel() {
    if (wanted_) wanted_->cancelled = true;
    wanted_.reset();
}

bool Errand::poll() {
    if (running_ && !running_->ended) return false;
    const std::shared_ptr<Run> ended = std::exchange(running_, nullptr);
    if (!wanted_) return false;
    if (ended != wanted_) {
        running_ = wanted_;
        thread_ = std::jthread([run = running_] { run->carryOut(); });
        return false;
    }
    wanted_.reset();
    if (ended->finish) ended->finish();
    return true;
}

void drawProgress(Ui& ui, const Box& box, const Errand& errand, double time) {
    constexpr float kSweep = 0.2F;
    const Canvas small = ui.canvas().in(*ui.fonts().panel);
    const auto share = static_cast<float>(errand.progress());
    small.text(box.from, small.shortened(ui.atlas().legible(errand.title()), box.width() - 3.2F));
    if (share > 0) small.text({box.to.x, box.from.y}, fmt::format("{:.0f} %", 100 * share), ink::kDim, kRight);

    const float from = share > 0 ? 0 : (1 - kSweep) * static_cast<float>(1 - std::cos(2 * time)) / 2;
    const float to = share > 0 ? share : from + kSweep, top = box.from.y + 1.15F;
    small.box({box.from.x, top}, box.to, ink::kFaint);
    small.box({box.from.x + from * box.width(), top}, {box.from.x + to * box.width(), box.to.y}, ink::kAccent);
}

bool layOutWaiting(Ui& ui, const std::string& heading, const Errand& errand, double time) {
    const Box room = ui.page("waiting", ui.atlas().legible(heading));
    const ImVec2 middle = room.centre();
    drawProgress(ui, {{middle.x - 15, middle.y - 3}, {middle.x + 15, middle.y - 1.4F}}, errand, time);
    ui.column({{middle.x - 15, middle.y}, {middle.x - 7, room.to.y}});
    const bool cancelled = ui.button("Cancel") || ui.back();
    ui.hints({{"Esc", "B", "Cancel"}});
    return cancelled;
}

}  // namespace berm
