/* The logger on a PC: standard input is the modem, the working folder is the card, and the power goes at
 * the end of the input. A byte takes 0.1 ms, and a form feed waits for the next second.
 * Arguments: the board's id, the clock at power-on, and the seconds from and until which the card fails. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "logger.h"

static unsigned long elapsed_ms, fails_from_s, fails_until_s;

void board_send(const char *command) { printf("%lu %s", elapsed_ms, command); }

void board_press_power_key(bool down) { printf("%lu %s\n", elapsed_ms, down ? "press" : "release"); }

bool board_append(const char *folder, const char *path, const char *data, size_t size) {
    char day[7];
    if (elapsed_ms / 1000 >= fails_from_s && elapsed_ms / 1000 < fails_until_s) return false;
    snprintf(day, sizeof day, "%.6s", folder);
    mkdir(day, 0777);
    mkdir(folder, 0777);
    FILE *file = fopen(path, "ab");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file)) abort();
    printf("%lu save\n", elapsed_ms);
    return true;
}

int main(int count, char **arguments) {
    if (count != 5) return 2;
    const unsigned long start_ms = strtoul(arguments[2], NULL, 10);
    fails_from_s = strtoul(arguments[3], NULL, 10);
    fails_until_s = strtoul(arguments[4], NULL, 10);
    logger_start((uint32_t)strtoul(arguments[1], NULL, 10), (uint32_t)start_ms);
    for (int byte, bytes = 1; (byte = getchar()) != EOF; bytes++) {
        if (byte != '\f') logger_hear((char)byte, (uint32_t)(start_ms + elapsed_ms));
        do {
            elapsed_ms += byte == '\f' || bytes % 10 == 0;
            logger_tick((uint32_t)(start_ms + elapsed_ms));
        } while (byte == '\f' && elapsed_ms % 1000);
    }
    return 0;
}
