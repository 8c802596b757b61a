// Carries keys from the thread that receives the window's events to the one that steps the physics.
#pragma once

#include <mutex>
#include <vector>

#include "input/keys.hpp"

namespace berm {

struct KeyboardState {
    std::vector<Key> held;
    std::vector<Key> pressed;  // since the last reading, in order, whether or not they are still held

    // A tap that began and ended between two readings counts once.
    bool down(Key key) const;
};

class Keyboard {
public:
    void press(Key key);
    void release(Key key);

    // For when the window loses the focus, and will not hear of the releases.
    void releaseAll();

    // Fills `state`, whose memory it reuses.
    void read(KeyboardState& state);

private:
    std::mutex mutex_;
    KeyboardState state_;
};

}  // namespace berm
