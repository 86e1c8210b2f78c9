#include <vigil/text.hpp>

#include <doctest/doctest.h>

TEST_CASE("printable text has no control codes, and keeps every script") {
    using vigil::printable;
    CHECK(printable("a\x1b[2J\nb\x7f") == R"(a\u001b[2J\nb\u007f)");
    CHECK(printable("\xc2\x9b\xe2\x80\xa8") == R"(\u009b\u2028)");
    CHECK(printable("é 守衛 🙂 \\") == "é 守衛 🙂 \\");
    CHECK(printable("\x9b\xc0\x8a\xe5") == "����");
    CHECK(printable(std::string(1, '\0')) == R"(\u0000)");
}

TEST_CASE("long lists are abridged") {
    CHECK(vigil::listed({"a", "b", "c"}) == "a, b and c");
    CHECK(vigil::listed(vigil::abridged({"a", "b", "c", "d", "e"}, 4)) == "a, b and 3 more");
}
