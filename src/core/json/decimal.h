#ifndef JOY_CORE_JSON_DECIMAL_H
#define JOY_CORE_JSON_DECIMAL_H

// The double nearest to a well-formed JSON number of any length, whatever the C locale. One that is
// too large gives an infinity.
double joy_decimal_value(const char *token, const char *end);

#endif
