// The replay screen. It needs no window, and shows the recording as it was stored, with no simulation.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/recording/take_over.hpp"
#include "app/ui/widgets.hpp"
#include "render/common/shot.hpp"

namespace berm {

struct ReviewOptions {
    struct Comment {
        double time = 0;  // s
        std::string text;
    };

    int threads = 1;                      // of the simulation that checks it in the background
    std::shared_ptr<SavedStates> states;  // those that its recorder kept, if any
    double startAt = 0;                   // s
    bool paused = false;
    bool takeOverAtOnce = false;    // at `startAt`: it shows the progress, and gives the order once it can
    std::vector<Comment> comments;  // beside its own; one that it has already is shown once
    bool commentsAreAll = false;    // they replace its own since its last take-over, which may have been taken back
    View view = View::chase;
};

struct ReviewOrders {
    bool close = false;
    std::optional<TakeOver> takeOver;
};

struct ReviewScene {
    std::shared_ptr<const Model> restart;  // if the picture is to start again, from the bare site of this
    std::vector<Snapshot> snapshots;
    Shot shot;  // the host adds the screens, and what the user has done to the camera
};

class Review {
public:
    explicit Review(std::shared_ptr<const Recording> recording, ReviewOptions options = {});
    ~Review();
    Review(const Review&) = delete;
    Review& operator=(const Review&) = delete;

    // Between Ui::begin and Ui::end. Time passes by the input's `elapsed`.
    ReviewOrders layOut(Ui& ui);

    // Once a frame, after the layouts.
    ReviewScene takeScene();

    // While the free camera is being flown, the host gives the sticks and keys to it, all but accept and back.
    bool flying() const;

    const Recording& recording() const;
    double time() const;  // s
    bool playing() const;
    View view() const;
    void seek(double time);

    // What it has to say of a mismatch, a cut or a refusal; mostly empty.
    std::string notice() const;

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
