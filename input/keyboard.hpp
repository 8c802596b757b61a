// Carries keys from the thread that receives the window's events to the one that steps the physics.
#pragma once

#include <mutex>
#include <vector>

#include "input/keys.hpp"

namespace berm {

// The keys that work on a line of text, bar the arrows.
enum class Edit { none, backspace, erase, home, end };

// What a key writes in the user's own layout. It repeats while the key is held.
struct Typing {
    std::string text;  // UTF-8, with no control characters
    Edit edit = Edit::none;
    std::size_t after = 0;  // this many of KeyboardState::pressed came before it
};

struct KeyboardState {
    std::vector<Key> held;
    std::vector<Key> pressed;   // since the last reading, in order, whether or not they are still held
    std::vector<Typing> typed;  // likewise

    // A tap that began and ended between two readings counts once.
    bool down(Key key) const;
};

class Keyboard {
public:
    void press(Key key);
    void release(Key key);
    void type(std::string text, Edit edit = Edit::none);

    // For when the window loses the focus, and will not hear of the releases.
    void releaseAll();

    // Fills `state`, whose memory it reuses.
    void read(KeyboardState& state);

private:
    std::mutex mutex_;
    KeyboardState state_;
};

}  // namespace berm
