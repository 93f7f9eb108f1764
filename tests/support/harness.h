// Tests register themselves with CUnit; harness.c has main(). An argument runs only the tests
// whose names contain it.
#pragma once

#include <CUnit/CUnit.h>

void harness_add(const char *name, CU_TestFunc test);

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        harness_add(#name, name);                                                                  \
    }                                                                                              \
    static void name(void)
