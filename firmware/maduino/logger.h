/* The Maduino Zero A9G's logger: each valid fix goes to the card as its GGA and RMC lines.
 * Portable C99 that needs no library and no heap. */
#ifndef LOGGER_H
#define LOGGER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Times are milliseconds since power-on, and may wrap. */
void logger_start(uint32_t board_id, uint32_t now_ms);
void logger_hear(char byte, uint32_t now_ms);
void logger_tick(uint32_t now_ms);

/* The board provides these. */
void board_send(const char *command);
void board_press_power_key(bool down);
/* Makes the file and its folder if need be. True once the data is on the card. */
bool board_append(const char *folder, const char *path, const char *data, size_t size);

#ifdef __cplusplus
}
#endif

#endif
