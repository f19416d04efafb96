// The native `joysim` command.
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/native/assets.h"
#include "host/native/files.h"
#include "host/runner.h"

enum { EXIT_BAD_FILE = 1, EXIT_BAD_USAGE = 2, DEFAULT_STEPS = 600 };

static const char USAGE[] =
    "Usage:\n"
    "  joysim run LEVEL [options]        Run a level and print where its entities end up\n"
    "  joysim replay RECORDING [--json]  Run a recording and check its hashes\n"
    "\n"
    "Options of run:\n"
    "  --steps N      Fixed steps to run (default 600)\n"
    "  --root FOLDER  Holds assets/ (default: the nearest such folder above LEVEL)\n"
    "  --inputs FILE  A JSON list of {tick, entity, intent} that drives vehicles\n"
    "  --record FILE  Write a recording of the run\n"
    "  --detailed     With --record: keep enough for diverge to name a body\n"
    "  --json         Print one line of JSON\n"
    "\n"
    "Exit status: 0 on success, 1 for a bad file or a mismatch, 2 for bad usage.\n";

typedef struct Arguments {
    const char *command;
    const char *file;
    const char *steps;
    const char *root;
    const char *inputs;
    const char *record;
    bool detailed;
    bool json;
    bool help;
    const char *surplus; // a third word that is no option
} Arguments;

static int refuse_usage(const char *problem, const char *word) {
    fprintf(stderr, "joysim: %s%s\nTry joysim --help.\n", problem, word);
    return EXIT_BAD_USAGE;
}

static void add_word(Arguments *arguments, const char *word) {
    if (!arguments->command) {
        arguments->command = word;
    } else if (!arguments->file) {
        arguments->file = word;
    } else if (!arguments->surplus) {
        arguments->surplus = word;
    }
}

// False if getopt_long has complained.
static bool parse_arguments(int count, char **words, Arguments *arguments) {
    static const struct option OPTIONS[] = {
        {"steps", required_argument, NULL, 's'},  {"root", required_argument, NULL, 'a'},
        {"inputs", required_argument, NULL, 'i'}, {"record", required_argument, NULL, 'r'},
        {"detailed", no_argument, NULL, 'd'},     {"json", no_argument, NULL, 'j'},
        {"help", no_argument, NULL, 'h'},         {0},
    };
    for (int option; (option = getopt_long(count, words, "h", OPTIONS, NULL)) != -1;) {
        switch (option) {
        case 's':
            arguments->steps = optarg;
            break;
        case 'a':
            arguments->root = optarg;
            break;
        case 'i':
            arguments->inputs = optarg;
            break;
        case 'r':
            arguments->record = optarg;
            break;
        case 'd':
            arguments->detailed = true;
            break;
        case 'j':
            arguments->json = true;
            break;
        case 'h':
            arguments->help = true;
            break;
        default:
            return false;
        }
    }
    for (int i = optind; i < count; i++) {
        add_word(arguments, words[i]);
    }
    return true;
}

static bool parse_steps(const char *text, uint32_t *steps) {
    unsigned long long value = strtoull(text, NULL, 10);
    *steps = (uint32_t)value;
    return *text && text[strspn(text, "0123456789")] == '\0' && value <= UINT32_MAX;
}

static bool succeeded(JoyStatus status, const JoyError *error) {
    if (status != JOY_OK) {
        fprintf(stderr, "%s\n", error->message);
    }
    return status == JOY_OK;
}

static int run(const Arguments *arguments) {
    JoyAssetFolder folder = {arguments->root, arguments->file};
    JoyRunRequest request = {.assets = {joy_read_asset_file, &folder},
                             .steps = DEFAULT_STEPS,
                             .json = arguments->json,
                             .record = arguments->record != NULL,
                             .detailed = arguments->detailed};
    if (arguments->steps && !parse_steps(arguments->steps, &request.steps)) {
        return refuse_usage("--steps must be a whole number from 0 to 4294967295, got ",
                            arguments->steps);
    }
    if (arguments->detailed && !arguments->record) {
        return refuse_usage("--detailed needs --record", "");
    }
    JoyBytes level = {0};
    JoyBytes inputs = {0};
    JoyBytes report = {0};
    JoyBytes recording = {0};
    JoyError error;
    bool done = joy_read_document_file(arguments->file, &level) &&
                (!arguments->inputs || joy_read_document_file(arguments->inputs, &inputs));
    request.level = (JoyFile){arguments->file, level.data, level.size};
    request.inputs = (JoyFile){arguments->inputs, inputs.data, inputs.size};
    done = done && succeeded(joy_run_level(&request, &report, &recording, &error), &error) &&
           (!arguments->record || joy_write_file(arguments->record, &recording)) &&
           joy_write_standard_output(&report);
    joy_bytes_free(&folder.lent);
    joy_bytes_free(&level);
    joy_bytes_free(&inputs);
    joy_bytes_free(&report);
    joy_bytes_free(&recording);
    return done ? EXIT_SUCCESS : EXIT_BAD_FILE;
}

static int replay(const Arguments *arguments) {
    if (arguments->steps || arguments->root || arguments->inputs || arguments->record ||
        arguments->detailed) {
        return refuse_usage("replay takes no option but --json", "");
    }
    JoyBytes bytes = {0};
    JoyBytes report = {0};
    JoyError error;
    bool done = joy_read_recording_file(arguments->file, &bytes);
    JoyFile recording = {arguments->file, bytes.data, bytes.size};
    done = done &&
           succeeded(joy_run_replay(&recording, arguments->json, &report, &error), &error) &&
           joy_write_standard_output(&report);
    joy_bytes_free(&bytes);
    joy_bytes_free(&report);
    return done ? EXIT_SUCCESS : EXIT_BAD_FILE;
}

int main(int count, char **words) {
    Arguments arguments = {0};
    if (!parse_arguments(count, words, &arguments)) {
        fputs("Try joysim --help.\n", stderr);
        return EXIT_BAD_USAGE;
    }
    if (arguments.help) {
        fputs(USAGE, stdout);
        return EXIT_SUCCESS;
    }
    if (!arguments.command) {
        fputs(USAGE, stderr);
        return EXIT_BAD_USAGE;
    }
    bool is_run = strcmp(arguments.command, "run") == 0;
    if (!is_run && strcmp(arguments.command, "replay") != 0) {
        return refuse_usage("the command must be run or replay, got ", arguments.command);
    }
    if (!arguments.file) {
        return refuse_usage(is_run ? "run needs a level" : "replay needs a recording", "");
    }
    if (arguments.surplus) {
        return refuse_usage("unexpected argument ", arguments.surplus);
    }
    return is_run ? run(&arguments) : replay(&arguments);
}
