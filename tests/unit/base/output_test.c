#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/files/file.h"
#include "core/base/files/output.h"
#include "core/base/files/png_file.h"
#include "tests/support/harness.h"

// A fresh working folder for one test.
typedef struct {
    char path[32];
    int home;
} Scratch;

static Scratch enter_scratch(void) {
    Scratch scratch = {"/tmp/thicket-XXXXXX", open(".", O_RDONLY)};
    CU_ASSERT_FATAL(mkdtemp(scratch.path) && chdir(scratch.path) == 0);
    return scratch;
}

// Fails if a hidden file was left behind.
static void leave_scratch(Scratch scratch) {
    glob_t found = {0};
    (void)glob("*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        (void)remove(found.gl_pathv[i]);
    globfree(&found);
    CU_ASSERT(fchdir(scratch.home) == 0 && rmdir(scratch.path) == 0);
    (void)close(scratch.home);
}

static bool holds(const char *path, const char *text) {
    Error err;
    size_t length = 0;
    char *bytes = file_read(path, 100, &length, &err);
    bool same = bytes && strcmp(bytes, text) == 0;
    free(bytes);
    return same;
}

TEST(an_abandoned_output_leaves_the_old_file) {
    Scratch scratch = enter_scratch();
    Error err;
    Output out;
    CU_ASSERT(output_save("a", "old", 3, &err));
    CU_ASSERT(output_open(&out, "a", &err) && output_write(&out, "new", 3, &err));
    CU_ASSERT(output_flush(&out, &err) && holds("a", "old"));
    output_abandon(&out);
    CU_ASSERT(holds("a", "old"));
    leave_scratch(scratch);
}

TEST(a_replaced_file_keeps_its_mode_and_its_links) {
    Scratch scratch = enter_scratch();
    Error err;
    struct stat status;
    CU_ASSERT(symlink("a", "link") == 0);
    CU_ASSERT(output_save("link", "old", 3, &err) && holds("a", "old"));
    CU_ASSERT(chmod("a", 0640) == 0);
    CU_ASSERT(output_save("link", "new", 3, &err) && holds("a", "new"));
    CU_ASSERT(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    CU_ASSERT(stat("a", &status) == 0 && (status.st_mode & 0777) == 0640);
    leave_scratch(scratch);
}

TEST(pipes_and_descriptors_are_written_in_place) {
    Scratch scratch = enter_scratch();
    Error err;
    char text[32] = {0};
    CU_ASSERT(mkfifo("pipe", 0600) == 0 && output_probe("pipe", &err));
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    CU_ASSERT(output_save("pipe", "abc", 3, &err) && read(reader, text, 8) == 3);
    (void)close(reader);

    int writer = open("log", O_WRONLY | O_CREAT, 0600);
    (void)snprintf(text, sizeof text, "/dev/fd/%d", writer);
    CU_ASSERT(output_save(text, "one", 3, &err) && output_save(text, "two", 3, &err));
    CU_ASSERT(holds("log", "onetwo"));
    (void)close(writer);
    leave_scratch(scratch);
}

TEST(a_failed_write_names_the_file_and_the_cause) {
    Scratch scratch = enter_scratch();
    Error err;
    CU_ASSERT(!output_save("/dev/full", "x", 1, &err) && err.kind == ERROR_MACHINE);
    CU_ASSERT_STRING_EQUAL(err.message, "cannot write '/dev/full': No space left on device");
    CU_ASSERT(!output_probe("absent/a", &err) && strstr(err.message, "No such file"));
    CU_ASSERT(!output_probe(".", &err) && strstr(err.message, "Is a directory"));
    CU_ASSERT(symlink("loop", "loop") == 0);
    CU_ASSERT(!output_probe("loop", &err) && strstr(err.message, "Too many levels"));
    leave_scratch(scratch);
}

static void append_text(void *all, const char *key, const char *value) {
    sprintf((char *)all + strlen(all), "%s=%s;", key, value);
}

TEST(a_png_gives_back_its_pixels_and_texts) {
    Scratch scratch = enter_scratch();
    Error err;
    uint8_t rgba[] = {1, 2, 3, 4, 5, 6, 7, 8};
    Picture picture = {.width = 1, .height = 2, .rgba = rgba};
    Picture back = {0};
    PngText texts[] = {{"Title", "f\xc3\xb8rst"}, {"Title two", "second"}};
    CU_ASSERT(png_file_write("a.png", &picture, &(PngDesc){true, texts, 2}, &err));
    CU_ASSERT(png_file_read("a.png", &back, &err) && memcmp(back.rgba, rgba, 8) == 0);
    char all[64] = "";
    CU_ASSERT(png_file_read_texts("a.png", append_text, all, &err));
    CU_ASSERT_STRING_EQUAL(all, "Title=f\xc3\xb8rst;Title two=second;");
    picture_finish(&back);

    CU_ASSERT(png_file_write("a.png", &picture, NULL, &err));
    CU_ASSERT(png_file_read("a.png", &back, &err) &&
              memcmp(back.rgba, (uint8_t[]){1, 2, 3, 255, 5, 6, 7, 255}, 8) == 0);
    picture_finish(&back);
    leave_scratch(scratch);
}
