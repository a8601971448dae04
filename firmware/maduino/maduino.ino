// Touchline's logger for the Makerfabs Maduino Zero A9G. Board: Arduino Zero (Native USB Port).
// Only pins and the card are here; logger.c has the logic.

#include <SD.h>

#include "logger.h"

const int CARD_CS = 4, MODEM_LOW_POWER = 5, MODEM_RESET = 6, MODEM_POWER_KEY = 9;
const uintptr_t SERIAL_NUMBER_WORDS[] = {0x0080A00C, 0x0080A040, 0x0080A044, 0x0080A048};

bool card_ready = false;

void board_send(const char *command) { Serial1.print(command); }

void board_press_power_key(bool down) { digitalWrite(MODEM_POWER_KEY, down ? LOW : HIGH); }

bool board_append(const char *folder, const char *path, const char *data, size_t size) {
    if (!card_ready) {  // it may have been changed
        SD.end();
        if (!SD.begin(CARD_CS)) return false;
        SD.mkdir(folder);
    }
    File file = SD.open(path, FILE_WRITE);
    card_ready = file && file.write((const uint8_t *)data, size) == size;
    file.close();
    return card_ready;
}

// The SAMD21's serial number, mixed so that chips from one wafer differ in the low bits.
uint32_t board_id() {
    uint32_t id = 0;
    for (uintptr_t address : SERIAL_NUMBER_WORDS) {
        id = (id ^ *(const volatile uint32_t *)address) * 0x9E3779B1;
        id ^= id >> 15;
    }
    return id;
}

void setup() {
    pinMode(MODEM_LOW_POWER, OUTPUT);
    pinMode(MODEM_RESET, OUTPUT);
    pinMode(MODEM_POWER_KEY, OUTPUT);
    digitalWrite(MODEM_LOW_POWER, HIGH);
    digitalWrite(MODEM_RESET, LOW);
    Serial1.begin(115200);
    logger_start(board_id(), millis());
}

void loop() {
    if (Serial1.available()) logger_hear((char)Serial1.read(), millis());
    logger_tick(millis());
}
