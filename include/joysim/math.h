// Elementary functions that give the same bits on every platform, which the C library's do not.
// Out of its domain a function gives NaN.
#ifndef JOYSIM_MATH_H
#define JOYSIM_MATH_H

double joy_sin(double angle);
double joy_cos(double angle);
double joy_atan2(double y, double x);
double joy_acos(double value);
double joy_ln(double value);
double joy_hypot(double x, double y);

#endif
