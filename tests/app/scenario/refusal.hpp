#pragma once

#include <string>

#include "app/files/input_error.hpp"

namespace berm {

// The message of the InputError that `read` throws.
template <class Read>
std::string refusal(const Read& read) {
    try {
        read();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(accepted)";
}

// One change to a sound file, and a part of the message that it must bring.
struct Mistake {
    const char* piece;
    const char* with;
    const char* message;
};

}  // namespace berm
