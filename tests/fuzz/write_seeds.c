// Writes the fuzzers' first inputs into FOLDER/save and FOLDER/recording.
#include "fuzzer.h"
#include "physics/random_calls.h"

enum { RANDOM_WORLDS = 6 };

// Also as of the next simulation version, where caches are dropped and hashes are not compared.
static void write_seed(const char *folder, const char *kind, unsigned number, JoyBytes bytes) {
    for (unsigned later = 0; later < 2; later++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s/%u-%u", folder, kind, number, later);
        store_word(bytes.data + AT_SIMULATION, JOY_SIMULATION_VERSION + later);
        FILE *file = fopen(path, "wb");
        require(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0,
                path);
    }
    joy_bytes_free(&bytes);
}

int main(int argument_count, char **arguments) {
    require(argument_count == 2, "usage: write-seeds FOLDER");
    for (unsigned number = 0; number < 2 + RANDOM_WORLDS; number++) {
        bool is_sampler = number < 2;
        Caller caller = {.seed = number, .is_extreme = number % 3 == 0};
        JoyWorld *world = is_sampler ? make_sampler_world() : caller_make_world(&caller);
        caller_play(&caller, world, is_sampler ? 0 : 10 * number);
        JoyBytes bytes;
        require(joy_world_start_recording(world, number % 2) == JOY_OK, "it does not record");
        require(!is_sampler || play_every_command(world), "a command is refused");
        caller_play(&caller, world, is_sampler ? 0 : 20);
        require(joy_world_stop_recording(world, &bytes) == JOY_OK, "it does not record");
        write_seed(arguments[1], "recording", number, bytes);
        require(joy_world_save(world, NULL, &bytes) == JOY_OK, "it does not save");
        write_seed(arguments[1], "save", number, bytes);
        joy_world_destroy(world);
    }
    return 0;
}
