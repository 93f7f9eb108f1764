#include "tests/support/harness.h"

#include <CUnit/Basic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TESTS = 512 };

// Constructors take no arguments, so the list has to be global.
static CU_TestInfo tests[MOST_TESTS];
static int test_count;

void harness_add(const char *name, CU_TestFunc test) {
    if (test_count == MOST_TESTS)
        abort();
    tests[test_count++] = (CU_TestInfo){name, test};
}

int main(int argc, char **argv) {
    if (CU_initialize_registry() != CUE_SUCCESS)
        return 1;
    CU_pSuite suite = CU_add_suite(argv[0], NULL, NULL);
    for (int i = 0; i < test_count; i++)
        if (argc < 2 || strstr(tests[i].pName, argv[1]))
            CU_add_test(suite, tests[i].pName, tests[i].pTestFunc);
    CU_basic_set_mode(CU_BRM_VERBOSE);
    CU_basic_run_tests();
    unsigned run = CU_get_number_of_tests_run();
    unsigned failed = CU_get_number_of_tests_failed();
    printf("%u passed, %u failed\n", run - failed, failed);
    CU_cleanup_registry();
    return failed > 0 || run == 0;
}
