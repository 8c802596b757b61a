#include "app/cli/examples.hpp"

#include <algorithm>
#include <iterator>

namespace berm {
namespace {

// Each belongs to the command that it begins with.
struct Entry {
    std::string_view line, what;
    bool chief = false;  // the command above shows it too
};

constexpr bool kChief = true;

// In the order in which the help lists the commands.
constexpr Entry kEntries[] = {
    {"berm menu --fullscreen", "Open the main menu on the whole screen", kChief},
    {"berm menu --fullscreen --attract", "Show the machines at work until somebody sits down"},

    {"berm play demo", "Dig a trench with the excavator", kChief},
    {"berm play 05-trench-to-grade --trainee 'Trainee 1' --ghost", "Practise an exercise, with a ghost to follow"},
    {"berm play site --operator demo --weather dusk", "Watch four machines at work"},

    {"berm run demo --operator demo --duration 60 --out trench --pictures-every 5",
     "Let the demo operator dig with no window, and keep pictures", kChief},
    {"berm run 05-trench-to-grade --operator demo --out a --record trench.bermrec",
     "Score and record an exercise's demonstration"},
    {"berm run blade --out blade", "Push a blade through sand; its forces are in blade/trace.csv"},

    {"berm replay trench.bermrec", "Review a recording in the window"},
    {"berm replay trench.bermrec --out b --screenshot last.png", "Simulate it again, and check that it matches"},

    {"berm check my-site.json", "Find the mistakes in a file"},
    {"berm check excavator --range range.svg", "Print a machine's data sheet, and draw its working range"},
    {"berm check trench.bermrec", "Say who made a recording, and what happened in it"},

    {"berm records import class.csv --class Autumn", "Enter a class list", kChief},
    {"berm records import class.csv --dry-run", "See what it would enter"},
    {"berm records list --class Autumn", "List a class's trainees", kChief},
    {"berm records list --trainee 'Trainee 1' --limit 10", "List a trainee's last ten attempts"},
    {"berm records add 'Trainee 1' --id T-001 --class Autumn", "Add a trainee, and the class if it is new"},
    {"berm records rename 'Trainee 1' --class Spring", "Move a trainee to another class"},
    {"berm records rename --class Autumn --to 'Autumn A'", "Rename a class"},
    {"berm records report --class Autumn --out autumn.html", "Write a class's report", kChief},
    {"berm records report --attempt 12", "Write the report on one attempt"},
    {"berm records csv --class Autumn --out attempts.csv", "Save a class's attempts for a spreadsheet"},
    {"berm records export 'Trainee 1' --out trainee-1", "Give a trainee all that is kept of them"},
    {"berm records erase 'Trainee 1'", "Say what would be erased"},
    {"berm records erase 'Trainee 1' --yes", "Erase it"},
    {"berm records comment 12 'Swing more gently here' --at 41", "Comment on a moment of attempt 12"},

    {"berm site info ground.tif", "Check a survey's size, its units and what was assumed", kChief},
    {"berm site info points.csv --columns pnezd --unit us-ft", "Read a point file in survey feet"},
    {"berm site volumes ground.tif design.xml --map cut-fill.png", "Measure the cut and fill, and draw them", kChief},
    {"berm site map ground.tif --out heights.png", "Draw the ground's heights"},
    {"berm site map ground.tif design.xml --out cut-fill.png", "Draw the cut and fill"},
    {"berm site exercise ground.tif design.xml --out jobs/pad.json", "Make an exercise of a job", kChief},
    {"berm site exercise ground.tif --machine dozer --out jobs/free.json", "Make a site for free play"},
    {"berm site export design.xml --out design.tif --cell 0.25", "Turn a design's triangles into a grid"},

    {"berm batch blade,bucket,layers --out three", "Run three scenarios into three/table.csv"},
    {"berm batch blade --sweep soils.dry-sand.friction_deg=25:40:5 --out sweep", "Run one at four angles of friction"},

    {"berm lab triaxial --soil wet-sand-1 --out triaxial", "Shear a soil's grains, and plot the result", kChief},
    {"berm lab calibrate --soils mine.json --out spheres", "Find the spheres for a soil of your own"},
    {"berm lab repose --soil sand-1", "Measure a sand's angle of repose"},
    {"berm lab collapse --aspects 1,2 --out collapse", "Compare a low column with a tall one"},
    {"berm lab hopper --holes 7,9 --out hopper", "Compare the flow through two holes"},
    {"berm lab deposition --out deposition", "Drop each shape in turn"},
    {"berm lab drum --turns 1 --out drum", "Tumble each shape for one turn"},
    {"berm lab wheel --slopes 0,10 --out wheel", "Drive on grains, on the level and uphill"},
    {"berm lab wheel --engine sph --slopes 0,20 --spacing 25", "Drive the grousered wheel on the continuum"},
    {"berm lab wedge --rake 60 --out wedge", "Measure the wedge ahead of a steep blade"},
    {"berm lab validate --test bulldozing --out engines", "Set the three engines side by side on one test"},
    {"berm lab crater --out crater", "Drop a ball into the continuum", kChief},
    {"berm lab cone --spacings 7.5,5 --out cone", "See how the depth changes with the spacing"},
    {"berm lab bucket-drum --out bucket-drum", "Dig with the drum on both engines"},
    {"berm lab baffles --json", "Give the load and the speed to a script"},
    {"berm lab beam --out beam", "Bend the beam, and plot it beside the theory"},
    {"berm lab tyre --pressure 60 --out tyre", "Drive on soft tyres"},
    {"berm lab vehicle --machine dozer --out vehicle", "Drive the dozer alone"},
    {"berm lab scaling --lengths 20,600", "Compare a short track with a long one"},
    {"berm lab level --model shipped --out level", "Level piles with the trained model", kChief},
    {"berm lab level --out quick", "Train a small model first"},

    {"berm gallery --out gallery", "Make every picture; then open gallery/index.html"},
    {"berm gallery --out gallery --only tiles/ --size 1920x1080", "Make only some"},

    {"berm bench", "Time the stirred bed and the demo"},
    {"berm bench bed --particles 20000 --threads 2 --json", "Time a larger bed, for a script"},
    {"berm bench render --quality full", "See how fast this computer draws"},
    {"berm bench latency", "See how soon a lever's movement reaches the picture"},

    {"berm doctor", "See which graphics card and controllers Berm finds", kChief},

    {"berm completion bash > ~/.berm.bash", "Save the script for bash; then source it in ~/.bashrc"},
    {"berm completion fish > ~/.config/fish/completions/berm.fish", "Put the script for fish where it is found"},

    {"berm help records import", "Explain one command", kChief},
    {"berm help --man | man -l -", "Read about them all"},
};

bool isUnder(const Entry& entry, std::string_view path) {
    const std::string_view line = entry.line;
    return line.starts_with(path) && (line.size() == path.size() || line[path.size()] == ' ');
}

}  // namespace

std::vector<Example> examplesOf(const CommandFacts& command) {
    std::vector<Example> examples;
    for (const Entry& entry : kEntries) {
        const auto shows = [&](const CommandFacts& below) { return below.below.empty() && isUnder(entry, below.path); };
        if (command.below.empty() ? isUnder(entry, command.path)
                                  : entry.chief && std::ranges::any_of(command.below, shows))
            examples.push_back({entry.line, entry.what});
    }
    return examples;
}

std::size_t placeAmongExamples(std::string_view path) {
    return std::ranges::find_if(kEntries, [&](const Entry& entry) { return isUnder(entry, path); }) -
           std::begin(kEntries);
}

}  // namespace berm
