// This must not compile. check.cmake looks in the compiler's errors for the text after each "says:".
#include <vigil/ai.hpp>

namespace ai = vigil::ai;

struct game {};
using context = ai::context<game>;

class private_abort {
    void abort(context&) const {}

public:
    void tick(context&) const {}
};

struct pointer_declare {
    void declare(ai::parameters*) {}
    void tick(context&) const {}
};

struct changing_enter {
    void enter(context&) {}
    void tick(context&) const {}
};

struct exit_with_no_reason {
    static void tick(context&) {}
    static void exit(context&) {}
};

struct plain_leaf {
    static void tick(context&) {}
};

struct plain_decorator {
    static ai::status after(context&, ai::status child) { return child; }
};

struct forgotten_state {
    struct state {
        int ticks = 0;
    };
    static ai::step next(context&, const ai::turn&) { return {}; }
};

struct owning_memory {
    struct memory {
        std::vector<int> path;
    };
    static void tick(context&, memory&) {}
};

struct bare_number {
    double speed = 0;
    void declare(ai::parameters& list) { list.add("speed", speed, ""); }
    static void tick(context&) {}
};

void misuse(ai::catalogue<game>& known) {
    known.action<private_abort>("", "");                      // says: void abort(ai::context<Host>&
    known.action<pointer_declare>("", "");                    // says: void declare(ai::parameters& list)
    known.action<changing_enter>("", "");                     // says: void enter(ai::context<Host>&
    known.action<exit_with_no_reason>("", "");                // says: memory&, ai::exit_reason)
    known.decorator<plain_leaf>("", "");                      // says: only a leaf has `tick`
    known.action<plain_decorator>("", "");                    // says: this is no leaf
    known.composite<forgotten_state>("", "");                 // says: ai::step next(
    known.action<owning_memory>("", "");                      // says: memory is saved
    known.action<bare_number>("", "");                        // says: make the field an ai::input<double>
    known.action("", "", [](context&) { return 1; });         // says: a leaf returns an ai::status
    known.action("", "", [](game&) {});                       // says: a leaf is a lambda
    known.fact("", "", [](game&) { return 1; });              // says: write a fact as
    known.fact_about("", "", [](const game&, ai::entity) {}); // says: ai::entity asker, ai::entity other
}
