#include "app/records/html.hpp"

#include "app/records/words.hpp"

namespace berm::html {

std::string page(std::string_view kind, std::string_view title, const std::string& subtitleHtml,
                 const std::string& html) {
    return document(kind, title, subtitleHtml, html,
                    "Made by Berm on " + localTime(momentNow()) +
                        ". These are results in a simulator, not a licence to operate a machine.");
}

std::string resultBadge(const AttemptEntry& attempt) {
    if (!attempt.passed) return badge(resultText(attempt), Tone::bad);
    return badge(resultText(attempt), attempt.counts() ? Tone::good : Tone::wary);
}

}  // namespace berm::html
