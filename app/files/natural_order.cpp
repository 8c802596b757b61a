#include "app/files/natural_order.hpp"

#include <algorithm>

namespace berm {

std::string withNumbersPadded(std::string_view text) {
    constexpr std::size_t kDigits = 12;
    std::string key;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t run = std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
        if (run > 0) key.append(kDigits - std::min(run, kDigits), '0');
        key.append(text, at, std::max<std::size_t>(run, 1));
        at += std::max<std::size_t>(run, 1);
    }
    return key;
}

}  // namespace berm
