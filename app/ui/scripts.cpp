#include "app/ui/scripts.hpp"

#include <fontconfig/fontconfig.h>
#include <unicode/ubidi.h>
#include <unicode/unistr.h>
#include <unicode/ushape.h>

#include <filesystem>
#include <memory>
#include <string_view>

namespace berm {
namespace {

std::u16string joined(const std::u16string& text) {
    std::u16string shaped(text.size(), u' ');
    UErrorCode status = U_ZERO_ERROR;
    const auto size = static_cast<int>(text.size());
    const int length = u_shapeArabic(text.data(), size, shaped.data(), size, U_SHAPE_LETTERS_SHAPE, &status);
    return U_FAILURE(status) != 0 ? text : shaped.substr(0, static_cast<std::size_t>(length));
}

std::u16string reordered(const std::u16string& text) {
    const std::unique_ptr<UBiDi, void (*)(UBiDi*)> line(ubidi_open(), ubidi_close);
    std::u16string visual(text.size(), u' ');
    UErrorCode status = U_ZERO_ERROR;
    const auto size = static_cast<int>(text.size());
    ubidi_setPara(line.get(), text.data(), size, UBIDI_DEFAULT_LTR, nullptr, &status);
    const int length =
        ubidi_writeReordered(line.get(), visual.data(), size, UBIDI_DO_MIRRORING | UBIDI_REMOVE_BIDI_CONTROLS, &status);
    return U_FAILURE(status) != 0 ? text : visual.substr(0, static_cast<std::size_t>(length));
}

std::string textOf(const FcPattern* font, const char* property) {
    FcChar8* value = nullptr;
    return FcPatternGetString(font, property, 0, &value) == FcResultMatch ? reinterpret_cast<const char*>(value) : "";
}

bool has(const FcPattern* font, const char* property) {
    FcBool value = FcFalse;
    return FcPatternGetBool(font, property, 0, &value) == FcResultMatch && value != FcFalse;
}

// ImGui reads plain TrueType and OpenType outlines, and stops the program at anything else.
bool isReadable(const FcPattern* font) {
    const std::filesystem::path file = textOf(font, FC_FILE);
    const std::string kind = file.extension().string();
    std::error_code error;
    return (kind == ".ttf" || kind == ".otf" || kind == ".ttc") && has(font, FC_OUTLINE) && !has(font, FC_COLOR) &&
           (textOf(font, FC_FONTFORMAT) == "TrueType" ||
            (!has(font, FC_VARIABLE) && file.filename().string().find("VF") == std::string::npos)) &&
           std::filesystem::is_regular_file(file, error);
}

}  // namespace

VisualText inVisualOrder(const std::string& line) {
    const icu::UnicodeString whole = icu::UnicodeString::fromUTF8(line);
    std::u16string letters;
    for (int k = 0; k < whole.length(); k = whole.moveIndex32(k, 1)) {
        const UChar32 letter = whole.char32At(k);
        letters += letter > 0xFFFF ? u'\uFFFD' : static_cast<char16_t>(letter);
    }
    VisualText visual{"", letters.empty() ? letters : reordered(joined(letters))};
    icu::UnicodeString(visual.letters.data(), static_cast<int>(visual.letters.size())).toUTF8String(visual.text);
    return visual;
}

std::vector<FontSource> fontsFor(std::u16string letters) {
    if (letters.empty()) return {};
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wish(
        FcNameParse(reinterpret_cast<const FcChar8*>("DejaVu Sans,sans-serif")), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wish.get(), FcMatchPattern);
    FcDefaultSubstitute(wish.get());
    FcResult result{};
    const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> fonts(
        FcFontSort(nullptr, wish.get(), FcFalse, nullptr, &result), FcFontSetDestroy);

    std::vector<FontSource> sources;
    for (int k = 0; fonts && k < fonts->nfont && !letters.empty(); ++k) {
        const FcPattern* font = fonts->fonts[k];
        FcCharSet* covered = nullptr;
        FontSource source{textOf(font, FC_FILE)};
        FcPatternGetInteger(font, FC_INDEX, 0, &source.index);
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &covered) != FcResultMatch || source.index > 0xFFFF) continue;
        std::u16string rest;
        for (const char16_t letter : letters)
            (FcCharSetHasChar(covered, letter) != 0 ? source.letters : rest) += letter;
        if (source.letters.empty() || !isReadable(font)) continue;
        if (textOf(font, FC_FAMILY).starts_with("Noto")) source.scale = 1.22F;  // its lines are 1.4 ems, not 1.16
        sources.push_back(std::move(source));
        letters = rest;
    }
    return sources;
}

}  // namespace berm
