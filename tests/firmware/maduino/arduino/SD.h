// Declares what the sketch uses of the Arduino core and its SD library. Nothing here is the real one.
#include <stddef.h>
#include <stdint.h>

extern "C" {
enum { LOW, HIGH, OUTPUT, FILE_WRITE };
void pinMode(uint32_t pin, uint32_t mode);
void digitalWrite(uint32_t pin, uint32_t level);
unsigned long millis();
}

struct Uart {
    void begin(unsigned long baud);
    int available();
    int read();
    size_t print(const char *text);
};

struct File {
    size_t write(const uint8_t *data, size_t size);
    void close();
    operator bool();
};

struct SDClass {
    bool begin(uint8_t chip_select);
    void end();
    bool mkdir(const char *path);
    File open(const char *path, uint8_t mode);
};

extern Uart Serial1;
extern SDClass SD;
