#include "app/window/directing/lines.h"
#include "tests/support/harness.h"

TEST(a_line_changes_and_every_other_byte_stays) {
    g_autoptr(GString) text =
        g_string_new("\ufeffkey 0\r\n\r\n# notes\r\n\tKEY 1 define c=#f00\u00a0# red\r\nkey 2  ");
    lines_replace(text, 1, "first");
    lines_extend(text, 4, " more");
    lines_extend(text, 5, " most");
    CU_ASSERT_STRING_EQUAL(
        text->str,
        "\ufefffirst\r\n\r\n# notes\r\n\tKEY 1 define c=#f00 more\u00a0# red\r\nkey 2 most  ");
    lines_replace(text, 4, "new");
    lines_append(text, "a\nb\n");
    CU_ASSERT_STRING_EQUAL(
        text->str, "\ufefffirst\r\n\r\n# notes\r\n\tnew\u00a0# red\r\nkey 2 most  \r\na\r\nb\r\n");
}

TEST(a_hash_between_quotes_starts_no_comment) {
    g_autoptr(GString) text =
        g_string_new("key 0 define C=\"color #f80\" # warm\nkey 1 define \"C=\"\" #\"  \n");
    lines_extend(text, 1, " fog 1");
    lines_delete(text, 2);
    CU_ASSERT_STRING_EQUAL(text->str, "key 0 define C=\"color #f80\" fog 1 # warm\n");
}

TEST(a_deleted_line_leaves_its_comment) {
    g_autoptr(GString) text = g_string_new("\ufeffkey 0\r  key 1  # the mill\rkey 2");
    lines_delete(text, 3);
    lines_delete(text, 2);
    lines_delete(text, 1);
    lines_append(text, "a\n");
    CU_ASSERT_STRING_EQUAL(text->str, "\ufeff  # the mill\ra\r");
}
