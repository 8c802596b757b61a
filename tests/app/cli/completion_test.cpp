#include "tests/app/cli/program.hpp"

namespace berm {
namespace {

class Completion : public Program, public testing::WithParamInterface<const char*> {};

TEST_P(Completion, TheTabKeyFinishesEachKindOfWord) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"reco\t", "records"},
        {"--fulls\t", "--fullscreen"},
        {"--quality ult\t", "--quality|ultra"},
        {"lab triax\t--press\t", "lab|triaxial|--pressures"},
        {"lab triaxial --soil wet-sand-1\t--size pap\t", "lab|triaxial|--soil|wet-sand-1|--size|paper"},
        {"lab vehicle --markers hol\t", "lab|vehicle|--markers|holmes"},
        {"help site volu\t", "help|site|volumes"},
        {"play 05-tr\t--view orb\t", "play|05-trench-to-grade|--view|orbit"},
        {"play site --weath\tdus\t", "play|site|--weather|dusk"},
        {"run --out site --exam dozer-sl\t", "run|--out|site|--exam|dozer-slot"},
        {"run demo dozer-sl\t", "run|demo|dozer-sl"},
        {"run demo --duration my\t", "run|demo|--duration|my"},
        {"run demo --overlay wedges,compa\t", "run|demo|--overlay|wedges,compaction"},
        {"run my\t--backend cuda-o\t", "run|my pit.json|--backend|cuda-on-host"},
        {"run demo --out kept\tx", "run|demo|--out|kept-results/x"},
        {"batch blade,laye\t", "batch|blade,layers"},
        {"check mini-\t", "check|mini-excavator"},
        {"bench trai\t", "bench|training"},
        {"site info --crs EPSG:25832 my\t--unit us\t", "site|info|--crs|EPSG:25832|my pit.json|--unit|us-ft"}};
    std::string typed, expected;
    for (const auto& [keys, words] : cases) {
        typed += "berm " + keys + "\n";
        expected += words + "\n";
    }
    folder.write("typed", typed);
    folder.write("my pit.json", "");
    folder.write("kept-notes", "");
    folder.write("kept-results/summary.json", "");
    ASSERT_EQ(berm(std::string("completion ") + GetParam() + " >script").status, 0);
    const Outcome outcome = shell(std::string("timeout 300 zsh -f '" BERM_TYPIST "' ") + GetParam() + " <typed");
    EXPECT_EQ(outcome.out, expected) << outcome.err;
}

INSTANTIATE_TEST_SUITE_P(Shells, Completion, testing::Values("bash", "zsh", "fish"),
                         [](const auto& shell) { return std::string(shell.param); });

}  // namespace
}  // namespace berm
