#include "input/keyboard.hpp"

#include <algorithm>

namespace berm {
namespace {

bool has(const std::vector<Key>& keys, Key key) {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
}

}  // namespace

bool KeyboardState::down(Key key) const {
    return has(held, key) || has(pressed, key);
}

void Keyboard::press(Key key) {
    const std::lock_guard lock(mutex_);
    if (has(state_.held, key)) return;
    state_.held.push_back(key);
    state_.pressed.push_back(key);
}

void Keyboard::release(Key key) {
    const std::lock_guard lock(mutex_);
    std::erase(state_.held, key);
}

void Keyboard::type(std::string text, Edit edit) {
    std::erase_if(text, [](unsigned char c) { return c < ' ' || c == 0x7F; });
    const std::lock_guard lock(mutex_);
    if (!text.empty() || edit != Edit::none) state_.typed.push_back({std::move(text), edit, state_.pressed.size()});
}

void Keyboard::releaseAll() {
    const std::lock_guard lock(mutex_);
    state_.held.clear();
}

void Keyboard::read(KeyboardState& state) {
    const std::lock_guard lock(mutex_);
    state = state_;
    state_.pressed.clear();
    state_.typed.clear();
}

}  // namespace berm
