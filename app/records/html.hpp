// The pieces that only the school's reports need.
#pragma once

#include "app/files/html.hpp"
#include "app/records/entries.hpp"

namespace berm::html {

std::string page(std::string_view kind, std::string_view title, const std::string& subtitleHtml,
                 const std::string& html);

std::string resultBadge(const AttemptEntry& attempt);

}  // namespace berm::html
