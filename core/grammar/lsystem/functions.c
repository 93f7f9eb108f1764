#include "core/grammar/lsystem/functions.h"

enum { MOST_TRIALS = 1000000 };
static const double LARGEST_SHAPE = 1e6;

typedef enum {
    REMAINDER,
    ATAN, // it may take a second argument
    STEP_COUNT,
    FABS,
    TRUNC,
    SIGN,
    POW,
    HASH,
    FUNC,
    CURVE_X,
    CURVE_Y,
    CURVE_Z,
    CURVE_LENGTH,
    STOP,
    SRAND, // this one and the rest are random
    RAN,
    NRAN,
    BRAN,
    BIRAN,
    FIRST_ARRAY,
} Builtin;

// In the order of Builtin.
static const char *const NAMES[FIRST_ARRAY + 1] = {"%",        "atan",   "GetDerivationLength",
                                                   "fabs",     "trunc",  "sign",
                                                   "pow",      "rand",   "func",
                                                   "curveX",   "curveY", "curveZ",
                                                   "curveGAL", "stop",   "srand",
                                                   "ran",      "nran",   "bran",
                                                   "biran"};
static const int ARITIES[FIRST_ARRAY] = {2, 1, 1, 1, 1, 1, 2, 1, 2, 2, 2, 2, 1, 1, 1, 1, 2, 2, 2};

const char *const *functions_names(void) {
    return NAMES + FABS;
}

// They reach outside the model: to files, to the terminal, or to cpfg's window.
static const char *const IDLE[] = {
    "printf", "fopen",  "fclose", "fscan",  "fscanf", "fprintf", "fflush",  "vvXmin",
    "vvXmax", "vvYmin", "vvYmax", "vvZmin", "vvZmax", "vvScale", "display", "SetDerivationLength",
    NULL};

ExprName functions_look_up(LSystem *lsystem, Span word) {
    for (uint32_t i = 0; i < FIRST_ARRAY; i++) {
        if (span_is(word, NAMES[i])) {
            lsystem->random |= i > SRAND;
            lsystem->has_memory |= i == STOP;
            return (ExprName){NAME_FUNCTION, i, 0, ARITIES[i], ARITIES[i] + (i == ATAN)};
        }
    }
    return (ExprName){.kind = span_find(word, IDLE) < 0 ? NAME_UNKNOWN : NAME_IDLE};
}

ExprName functions_of_array(const LSystem *lsystem, uint32_t array) {
    int dimensions = lsystem->arrays[array].dimensions;
    return (ExprName){NAME_ARRAY, FIRST_ARRAY + 2 * array, 0, dimensions, dimensions};
}

static double refuse(const char **fault, const char *cause) {
    *fault = cause;
    return 0;
}

static double element(const Environment *environment, uint32_t function, const double *indices,
                      const char **fault) {
    const Array *array = &environment->lsystem->arrays[function / 2];
    bool wants_variable = function % 2;
    uint32_t offset = 0;
    for (int i = 0; i < array->dimensions; i++) {
        if (!(indices[i] > -1 && indices[i] < array->sizes[i]))
            return refuse(fault, "the index lies outside the array") - wants_variable;
        offset = offset * array->sizes[i] + (uint32_t)fmax(indices[i], 0);
    }
    return wants_variable ? array->first + offset : environment->variables[array->first + offset];
}

static double of_curve(const LSystem *lsystem, Builtin function, const double *arguments,
                       const char **fault) {
    double id = arguments[0];
    if (function == FUNC)
        return id >= 1 && id < 1 + (double)arrlen(lsystem->functions)
                   ? function_value(&lsystem->functions[(size_t)id - 1], arguments[1])
                   : refuse(fault, "the view file names no function of this number");
    const Contour *contour = lsystem_contour(lsystem, id);
    if (!contour)
        return refuse(fault, "the view file names no contour of this number");
    return function == CURVE_LENGTH
               ? contour_length(contour)
               : vec_get(contour_point(contour, arguments[1]), (int)function - CURVE_X);
}

static uint32_t low_bits(double x) {
    return isfinite(x) ? (uint32_t)(int64_t)fmod(x, 0x1p32) : 0;
}

static double binomial(Environment *environment, double trials, double odds, const char **fault) {
    if (!(trials >= 0 && trials <= MOST_TRIALS))
        return refuse(fault, "biran takes from 0 to 1000000 trials");
    int hits = 0;
    for (int i = 0; i < (int)trials; i++, environment->work++)
        hits += chance_uniform(&environment->chance) < odds;
    return hits;
}

double functions_call(void *context, uint32_t function, const double *arguments, int count,
                      const char **fault) {
    Environment *environment = context;
    Chance *chance = &environment->chance;
    double x = arguments[0];
    double y = count > 1 ? arguments[1] : 0;
    if (function >= FIRST_ARRAY)
        return element(environment, function - FIRST_ARRAY, arguments, fault);
    switch ((Builtin)function) {
    case REMAINDER:
        return y == 0 ? refuse(fault, "division by zero") : fmod(x, y);
    case STEP_COUNT:
        return environment->lsystem->step_count;
    case FABS:
        return fabs(x);
    case TRUNC:
        return trunc(x);
    case SIGN:
        return (x > 0) - (x < 0);
    case POW:
        return pow(x, y);
    case ATAN:
        return atan(count > 1 ? y / x : x) * (180 / M_PI);
    case HASH:
        return chance_hash(low_bits(x), low_bits(x * 0x1p32)) / 0x1p32;
    case STOP:
        environment->stopped |= x != 1;
        return 0;
    case SRAND:
        chance_seed(chance, low_bits(x));
        return 0;
    case RAN:
        return x * chance_uniform(chance);
    case NRAN:
        return x + y * chance_normal(chance);
    case BRAN:
        return fmin(x, y) >= 1 / LARGEST_SHAPE && x + y <= LARGEST_SHAPE
                   ? chance_beta(chance, x, y)
                   : refuse(fault, "bran needs two values from 1e-6 to 1e6");
    case BIRAN:
        return binomial(environment, x, y, fault);
    default:
        return of_curve(environment->lsystem, (Builtin)function, arguments, fault);
    }
}
