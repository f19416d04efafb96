// Numbers as the shortest decimal text that reads back the same, whatever the C locale.
#ifndef JOY_CORE_NUMBER_TEXT_H
#define JOY_CORE_NUMBER_TEXT_H

typedef struct JoyNumberText {
    char text[32];
} JoyNumberText;

// Whole values up to 2^53 - 1 are written in full and -0 as 0. Others are plain from 1e-5 to below
// 1e16, and otherwise like 1e-6 and 1.5e+16. Also NaN, Infinity and -Infinity.
JoyNumberText joy_float_text(float value);
JoyNumberText joy_double_text(double value);

// As JavaScript prints it: the same, but plain from 1e-6 to below 1e21.
JoyNumberText joy_script_text(double value);

#endif
