// The contents of the HEAD and NOTE chunks.
#pragma once

#include <optional>

#include "app/files/sources.hpp"
#include "app/recording/event.hpp"

namespace berm::rec {

struct Head {
    RecordingHeader header;
    Sources sources;         // with no files yet
    std::size_t files = 0;   // the FILE chunks that follow
    std::size_t pieces = 0;  // the PIEC chunks that the scenario cannot be read without
};

std::string writeHead(const RecordingHeader& header, const Sources& sources, std::size_t pieces);
Head readHead(std::string_view bytes);

std::string writeNote(const Event& event);

// Nothing for a kind that this version does not know.
std::optional<Event> readNote(std::string_view bytes);

}  // namespace berm::rec
