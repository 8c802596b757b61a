// Decides a file's units and coordinate system, and says how.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <sstream>

#include "app/files/input_error.hpp"
#include "app/files/text_file.hpp"
#include "app/files/wording.hpp"
#include "app/site/known_system.hpp"
#include "app/site/readers.hpp"
#include "app/site/sidecars.hpp"

namespace berm {
namespace {

constexpr double kShiftWorthTelling = 0.05;  // m
constexpr double kMostStretch = 0.02;        // of lengths or areas; a survey's own projection has a tenth of it
constexpr double kMostDegreesOutside = 3;

bool isFoot(std::optional<LengthUnit> unit) {
    return unit == LengthUnit::foot || unit == LengthUnit::usFoot;
}

// The older kind of .prj file has a line such as "Zunits FEET".
std::optional<LengthUnit> zUnitsIn(const std::string& prj, std::optional<LengthUnit> across) {
    std::istringstream words(lowerCase(prj));
    std::string word;
    while (words >> word && word != "zunits") {
    }
    if (!(words >> word)) return std::nullopt;
    if (word == "feet") return isFoot(across) ? across : LengthUnit::foot;
    return word == "meters" ? std::optional(LengthUnit::metre) : std::nullopt;
}

class Settling {
public:
    Settling(SurveyFile& survey, const StatedReference& stated, const SurveyOptions& options, const Vec2& low,
             const Vec2& high)
        : survey_(survey),
          reference_(survey.georeference),
          stated_(stated),
          options_(options),
          low_(low),
          high_(high) {}

    void settle() {
        reference_ = {};
        findSystem();
        chooseUnit();
        dropSystemOfAnotherKind();
        chooseHeightUnit();
        nameSystem();
        reference_.layFlat(low_, high_);
        tellOfTheOtherFoot();
        checkProjection();
    }

private:
    [[noreturn]] void fail(const std::string& problem) const {
        throw InputError(survey_.file.string() + ": " + problem);
    }

    bool couldBeDegrees() const { return low_.x >= -361 && high_.x <= 361 && low_.y >= -91 && high_.y <= 91; }
    double farthest() const { return glm::length(glm::max(glm::abs(low_), glm::abs(high_))); }
    std::string covers() const {
        return fmt::format("east {:.10g} to {:.10g} and north {:.10g} to {:.10g}", low_.x, high_.x, low_.y, high_.y);
    }

    void trySystem(const std::string& text, const std::string& where) {
        try {
            system_ = lookUpSystem(text);
        } catch (const InputError& error) {
            survey_.warnings.push_back(fmt::format("The coordinate system in {}, {}, was left out ({}); {} gives one.",
                                                   where, inQuotes(text), error.what(), options_.named("crs")));
        }
    }

    void findSystem() {
        if (!options_.system.empty()) {
            try {
                describeSystem(options_.system);
            } catch (const InputError& error) {
                fail(options_.named("crs") + " " + error.what());
            }
            system_ = lookUpSystem(options_.system);
            return;
        }
        if (!stated_.system.empty()) trySystem(stated_.system, "the file");
        if (system_ && !system_->local()) return;
        if (system_ && system_->facts.unitName == "unknown") system_.reset();  // GDAL's stand-in for none
        const auto prj = findSidecar(survey_.file, {".prj"});
        if (!prj) return;
        const std::string name = prj->filename().string();
        std::string text;
        try {
            text = readTextFile(*prj, 1);
        } catch (const InputError& error) {
            survey_.warnings.push_back(fmt::format("The coordinate system beside it was left out ({}); {} gives one.",
                                                   error.what(), options_.named("crs")));
            return;
        }
        const std::size_t warnings = survey_.warnings.size();
        trySystem(text, name);
        if (!system_ || survey_.warnings.size() > warnings) return;
        if (!system_->heightUnit) system_->heightUnit = zUnitsIn(text, system_->unit);
        survey_.assumed.push_back(
            fmt::format("The coordinate system is taken from {}; {} says otherwise.", name, options_.named("crs")));
    }

    void chooseUnit() {
        std::optional<LengthUnit> unit = options_.unit ? options_.unit : stated_.unit;
        if (system_ && !options_.unit) {
            // A format with no word for degrees states the unit of its heights.
            const bool degrees = system_->unit == LengthUnit::degree && couldBeDegrees() &&
                                 (!options_.system.empty() || glm::length(high_ - low_) < 1);
            if (!unit || degrees) unit = system_->unit;
        }
        if (!unit && system_) {
            fail(
                fmt::format("its unit is {}, and Berm reads metres, feet and degrees; convert it, or give the nearest "
                            "as {}",
                            inQuotes(system_->facts.unitName), options_.named("unit")));
        }
        if (unit == LengthUnit::degree && !couldBeDegrees()) {
            if (options_.unit || !options_.system.empty()) fail("cannot be in degrees, since it covers " + covers());
            unit.reset();
        }
        reference_.unit = unit.value_or(LengthUnit::metre);
        reference_.unitStated = unit.has_value();
        if (!unit) {
            survey_.assumed.push_back(
                fmt::format("It names no unit, so metres are assumed; {} says otherwise.", options_.named("unit")));
        }
    }

    void dropSystemOfAnotherKind() {
        if (!system_ || (system_->unit == LengthUnit::degree) == (reference_.unit == LengthUnit::degree)) {
            if (system_ && system_->geographic() && !system_->unit) system_.reset();
            return;
        }
        const std::string problem = fmt::format("{} does not fit a file in {} that covers {}",
                                                inQuotes(system_->facts.name), unitInWords(reference_.unit), covers());
        if (!options_.system.empty()) fail(options_.named("crs") + " " + problem);
        survey_.warnings.push_back(fmt::format("The coordinate system {}, and was left out; {} gives another.", problem,
                                               options_.named("crs")));
        system_.reset();
    }

    // What the file and its system say of heights.
    std::optional<LengthUnit> statedHeightUnit() {
        const bool degrees = reference_.unit == LengthUnit::degree;
        if (!system_ || !system_->heightUnit) {
            if (stated_.anyFoot && isFoot(reference_.unit)) return reference_.unit;
            return stated_.heightUnit || !degrees || stated_.unit == LengthUnit::degree ? stated_.heightUnit
                                                                                        : stated_.unit;
        }
        const LengthUnit ofSystem = system_->heightUnit.value_or(LengthUnit::metre),
                         own = stated_.heightUnit.value_or(ofSystem);
        if ((!options_.system.empty() && !stated_.unit) || (stated_.anyFoot && isFoot(ofSystem))) return ofSystem;
        if (isFoot(own) != isFoot(ofSystem)) {
            survey_.warnings.push_back(
                fmt::format("It states heights in {0}, and its coordinate system has them in "
                            "{1}. They are read in {0}; {2} says otherwise.",
                            unitInWords(own), unitInWords(ofSystem), options_.named("height_unit")));
        }
        return stated_.anyFoot && isFoot(reference_.unit) ? reference_.unit : own;
    }

    void chooseHeightUnit() {
        if (options_.heightUnit) {
            reference_.heightUnit = *options_.heightUnit;
            if (reference_.heightUnit == LengthUnit::degree)
                fail(options_.named("height_unit") + " must be m, ft or us-ft");
            return;
        }
        const bool degrees = reference_.unit == LengthUnit::degree;
        const std::optional<LengthUnit> stated = statedHeightUnit();
        const LengthUnit usual = degrees ? LengthUnit::metre : reference_.unit, own = stated.value_or(usual);
        // A file that has one unit for everything, and is overruled, is overruled for everything.
        const LengthUnit across = stated_.unit.value_or(system_ ? system_->unit.value_or(usual) : usual);
        const bool overruled = options_.unit && !degrees && own == across && own != usual;
        reference_.heightUnit = overruled ? usual : own;
        const bool known = (stated || options_.unit == LengthUnit::metre) && !overruled;
        if (known || (!degrees && (!reference_.unitStated || (stated_.unit && !options_.unit)))) return;
        survey_.assumed.push_back(fmt::format("Heights are taken to be in {}{}; {} says otherwise.", unitInWords(usual),
                                              degrees ? "" : " too", options_.named("height_unit")));
    }

    void nameSystem() {
        if (!system_ && reference_.unit == LengthUnit::degree) {
            reference_.system = "EPSG:4326";
            reference_.systemName = "WGS 84";
            survey_.assumed.push_back(
                fmt::format("Its degrees are taken to be on WGS 84; {} says otherwise.", options_.named("crs")));
        } else if (system_ && !system_->local()) {
            reference_.system = system_->facts.text;
            reference_.systemName = system_->facts.name;
        } else {
            reference_.systemName = stated_.systemName;
        }
    }

    void tellOfTheOtherFoot() {
        const LengthUnit unit = reference_.unit;
        if (options_.unit || unit == LengthUnit::degree) return;
        const double shift = farthest() * (metresIn(LengthUnit::usFoot) - metresIn(LengthUnit::foot));
        const std::optional<LengthUnit> ofSystem = system_ && !system_->local() ? system_->unit : std::nullopt;
        if (ofSystem && ofSystem != unit) {
            const bool feet = isFoot(unit) && isFoot(ofSystem);
            (feet ? survey_.warnings : survey_.assumed)
                .push_back(fmt::format("It states {0}, and its coordinate system is in {1}. It is read in {0}; {2} {3} "
                                       "says otherwise{4}.",
                                       unitInWords(unit), unitInWords(*ofSystem), options_.named("unit"),
                                       kUnitNames.at(static_cast<std::size_t>(*ofSystem)),
                                       feet ? fmt::format(", and moves the site by {:.2f} m", shift) : ""));
        } else if (!ofSystem && unit == LengthUnit::foot && shift > kShiftWorthTelling) {
            survey_.assumed.push_back(
                fmt::format("Its feet are taken as international feet of 0.3048 m. In US survey "
                            "feet the site would lie {:.2f} m away; {} us-ft says so.",
                            shift, options_.named("unit")));
        }
    }

    void checkProjection() {
        if (!system_ || system_->facts.kind != SystemFacts::Kind::projected) return;
        const Vec2 middle = (low_ + high_) / 2.0 * reference_.scale;
        SystemFit fit;
        try {
            fit = gdalModule().fit(reference_.system, middle.x, middle.y);
        } catch (const std::runtime_error&) {
            return;  // a projection that PROJ cannot work still serves as a name
        }
        const double area = fit.eastScale * fit.northScale;
        if (fit.degreesOutside > kMostDegreesOutside) {
            survey_.warnings.push_back(
                fmt::format("It covers {}, far from where {} is used. Check the unit and the "
                            "order of the axes, or give another system as {}.",
                            covers(), inQuotes(reference_.systemName), options_.named("crs")));
        } else if (std::max({std::abs(fit.eastScale - 1), std::abs(fit.northScale - 1), std::abs(area - 1)}) >
                   kMostStretch) {
            survey_.warnings.push_back(fmt::format(
                "In {} a metre on the ground here counts as {:.2f} m east and {:.2f} m north, so areas and "
                "volumes come out {:.2f} times their true size. Export it in the site's own system, or UTM.",
                inQuotes(reference_.systemName), fit.eastScale, fit.northScale, area));
        }
    }

    SurveyFile& survey_;
    Georeference& reference_;
    const StatedReference& stated_;
    const SurveyOptions& options_;
    Vec2 low_, high_;
    std::optional<KnownSystem> system_;
};

}  // namespace

void settleReference(SurveyFile& survey, const StatedReference& stated, const SurveyOptions& options, const Vec2& low,
                     const Vec2& high) {
    Settling(survey, stated, options, low, high).settle();
}

}  // namespace berm
