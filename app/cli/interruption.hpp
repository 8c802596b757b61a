// What signals do to the program. Ctrl-C, SIGTERM and SIGHUP end it with a message, and leave no drafts of files.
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
