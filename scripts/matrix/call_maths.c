// Answers calls of the maths functions, which no recording holds, for the native rows of the
// matrix. It reads Call records on standard input, and writes two doubles for each.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "joysim/math.h"

typedef struct Call {
    char name[16]; // as in sim.math
    double arguments[3];
} Call;

// One of the three pointers is set.
typedef struct Function {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
    double (*of_three)(double, double, double);
} Function;

static double whole_power(double base, double exponent) {
    return joy_powi(base, (int32_t)exponent);
}

static const Function FUNCTIONS[] = {
    {"sin", joy_sin},
    {"cos", joy_cos},
    {"tan", joy_tan},
    {"asin", joy_asin},
    {"acos", joy_acos},
    {"atan", joy_atan},
    {"sinh", joy_sinh},
    {"cosh", joy_cosh},
    {"tanh", joy_tanh},
    {"asinh", joy_asinh},
    {"acosh", joy_acosh},
    {"atanh", joy_atanh},
    {"exp", joy_exp},
    {"exp2", joy_exp2},
    {"expM1", joy_exp_m1},
    {"ln", joy_ln},
    {"ln1p", joy_ln1p},
    {"log2", joy_log2},
    {"log10", joy_log10},
    {"cbrt", joy_cbrt},
    {"wrapAngle", joy_wrap_angle},
    {"atan2", .of_two = joy_atan2},
    {"powf", .of_two = joy_powf},
    {"powi", .of_two = whole_power},
    {"hypot", .of_two = joy_hypot},
    {"log", .of_two = joy_log},
    {"angleDifference", .of_two = joy_angle_difference},
    {"dampFactor", .of_two = joy_damp_factor},
    {"clamp", .of_three = joy_clamp},
    {"smoothstep", .of_three = joy_smoothstep},
    {"lerp", .of_three = joy_lerp},
    {"approachAngle", .of_three = joy_approach_angle},
};

static bool answer(const Call *call, double results[2]) {
    const double *x = call->arguments;
    if (strncmp(call->name, "sinCos", sizeof call->name) == 0) {
        joy_sin_cos(x[0], &results[0], &results[1]);
        return true;
    }
    for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
        const Function *function = &FUNCTIONS[i];
        if (strncmp(call->name, function->name, sizeof call->name) == 0) {
            results[0] = function->of_one   ? function->of_one(x[0])
                         : function->of_two ? function->of_two(x[0], x[1])
                                            : function->of_three(x[0], x[1], x[2]);
            return true;
        }
    }
    return false;
}

int main(void) {
    for (Call call; fread(&call, sizeof call, 1, stdin) == 1;) {
        double results[2] = {0};
        if (!answer(&call, results)) {
            fprintf(stderr, "call_maths.c has no function named %.16s\n", call.name);
            return 1;
        }
        fwrite(results, sizeof results, 1, stdout);
    }
    return 0;
}
