// Lets a command tidy up after Ctrl-C.
#pragma once

namespace berm {

// While one lives, the first request to end the program is only noted; a second takes effect at once. Its destructor
// passes a noted request on, so that the program ends by that signal, as a shell's loop expects.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    static bool requested();
};

}  // namespace berm
