#include "logger.h"

enum {
    MAX_SENTENCE = 120,
    BACKLOG_BYTES = 12288, /* over a minute of fixes, for when the card fails */
    SAVE_EVERY_MS = 5000,
    QUIET_MS = 100,
    OVERDUE_MS = 8000,
    SILENT_MS = 3000,
    ASK_EVERY_MS = 1000,
    KEY_DOWN_MS = 3000,
    DEAD_MS = 30000,
};

/* Where the fields are. The sentence's name is field 0. */
enum { TIME = 1, GGA_PLACE = 2, GGA_QUALITY = 6, RMC_STATUS = 2, RMC_PLACE = 3, RMC_DATE = 9, RMC_MODE = 12 };

typedef struct {
    char text[MAX_SENTENCE + 1];
    size_t size; /* 0 if there is none */
} Sentence;

static struct {
    uint32_t board_id;
    Sentence arriving, gga, rmc;
    /* The day, the time of the first fix, and the board. The app knows a vest by the file's name. */
    char folder[sizeof "261017/093000"];
    char path[sizeof "261017/093000/M-3FA2C1.NME"];
    char backlog[BACKLOG_BYTES];
    size_t backlog_size;
    uint32_t byte_ms, sentence_ms, saved_ms, asked_ms, key_ms;
    bool key_down, ask_for_gps;
} self;

static const char HEX[] = "0123456789ABCDEF";

static char *copy(char *to, const char *from, size_t size) {
    while (size--) *to++ = *from++;
    return to;
}

/* In a pattern, # is any digit. */
static bool starts(const char *text, const char *pattern) {
    for (; *pattern; text++, pattern++)
        if (*pattern == '#' ? *text < '0' || *text > '9' : *text != *pattern) return false;
    return true;
}

static const char *field(const Sentence *sentence, int number) {
    const char *at = sentence->text;
    while (number && *at) number -= *at++ == ',';
    return at;
}

static bool is_one_of(const Sentence *sentence, int number, const char *letters) {
    const char *text = field(sentence, number);
    for (; *letters; letters++)
        if (text[0] == *letters) return text[1] == ',' || text[1] == '*';
    return false;
}

static bool has_place(const Sentence *sentence, int first) {
    return starts(field(sentence, TIME), "######") && starts(field(sentence, first), "####.#") &&
           is_one_of(sentence, first + 1, "NS") && starts(field(sentence, first + 2), "#####.#") &&
           is_one_of(sentence, first + 3, "EW");
}

/* With no fix the A9G still gives a position, so only these flags tell. */
static bool is_valid_gga(const Sentence *gga) {
    return is_one_of(gga, GGA_QUALITY, "12345") && has_place(gga, GGA_PLACE);
}

static bool is_valid_rmc(const Sentence *rmc) {
    return is_one_of(rmc, RMC_STATUS, "A") && !is_one_of(rmc, RMC_MODE, "NEMS") && has_place(rmc, RMC_PLACE) &&
           starts(field(rmc, RMC_DATE), "######");
}

static bool same_time(const Sentence *one, const Sentence *other) {
    const char *a = field(one, TIME), *b = field(other, TIME);
    for (; *a == *b; a++, b++)
        if (*a == ',') return true;
    return false;
}

static bool has_checksum(const Sentence *sentence) {
    const char *end = sentence->text + sentence->size - 2;
    unsigned sum = 0;
    for (const char *at = sentence->text + 1; at < end - 1; at++) sum ^= (unsigned char)*at;
    /* Setting this bit leaves digits as they are, and makes letters small. */
    return (end[0] | 0x20) == (HEX[sum >> 4] | 0x20) && (end[1] | 0x20) == (HEX[sum & 15] | 0x20);
}

static void name_file(const Sentence *rmc) {
    const char *day_month_year = field(rmc, RMC_DATE);
    char *at = self.folder;
    for (int part = 4; part >= 0; part -= 2) at = copy(at, day_month_year + part, 2);
    *at++ = '/';
    copy(at, field(rmc, TIME), 6);
    at = copy(copy(self.path, self.folder, sizeof self.folder - 1), "/M-", 3);
    for (int shift = 20; shift >= 0; shift -= 4) *at++ = HEX[self.board_id >> shift & 15];
    copy(at, ".NME", 4);
}

static void keep_fix(void) {
    if (!self.path[0]) name_file(&self.rmc);
    if (self.backlog_size + self.gga.size + self.rmc.size + 4 <= BACKLOG_BYTES) {
        char *at = self.backlog + self.backlog_size;
        at = copy(copy(at, self.gga.text, self.gga.size), "\r\n", 2);
        at = copy(copy(at, self.rmc.text, self.rmc.size), "\r\n", 2);
        self.backlog_size = (size_t)(at - self.backlog);
    }
    self.gga.size = self.rmc.size = 0;
}

/* A fix needs both of its sentences to vouch for it. */
static void take(const Sentence *sentence) {
    const char *kind = sentence->text + sizeof "$GN" - 1;
    if (starts(kind, "GGA,")) {
        self.gga = *sentence;
        if (!is_valid_gga(sentence)) self.gga.size = 0;
    } else if (starts(kind, "RMC,")) {
        self.rmc = *sentence;
        if (!is_valid_rmc(sentence)) self.rmc.size = 0;
    }
    if (self.gga.size && self.rmc.size && same_time(&self.gga, &self.rmc)) keep_fix();
}

void logger_hear(char byte, uint32_t now_ms) {
    Sentence *sentence = &self.arriving;
    self.byte_ms = now_ms;
    if (byte == '$') { /* anywhere, since the first line of a burst has a prefix */
        sentence->size = 0;
    } else if (!sentence->size || sentence->size == MAX_SENTENCE || byte < ' ' || byte > '~') {
        sentence->size = 0;
        return;
    }
    sentence->text[sentence->size++] = byte;
    if (sentence->size > 3 && sentence->text[sentence->size - 3] == '*') {
        sentence->text[sentence->size] = '\0';
        if (sentence->size > sizeof "$GN*00" && has_checksum(sentence)) {
            self.sentence_ms = now_ms;
            take(sentence);
        }
        sentence->size = 0;
    }
}

static void press_key(bool down, uint32_t now_ms) {
    board_press_power_key(down);
    self.key_down = down;
    self.key_ms = now_ms;
}

/* The key switches the modem off as well as on, so it is pressed again until sentences come. */
static void tend_modem(uint32_t now_ms) {
    const uint32_t silent_ms = now_ms - self.sentence_ms;
    if (self.key_down) {
        if (now_ms - self.key_ms >= KEY_DOWN_MS) press_key(false, now_ms);
    } else if (silent_ms >= DEAD_MS && now_ms - self.key_ms >= DEAD_MS) {
        press_key(true, now_ms);
    } else if (silent_ms >= SILENT_MS && now_ms - self.asked_ms >= ASK_EVERY_MS) {
        self.asked_ms = now_ms;
        self.ask_for_gps = !self.ask_for_gps;
        board_send(self.ask_for_gps ? "AT+GPS=1\r\n" : "AT+GPSRD=1\r\n");
    }
}

/* Just after one of the modem's bursts, a slow card has time to finish before the UART overflows. */
static void save(uint32_t now_ms) {
    const uint32_t quiet_ms = now_ms - self.byte_ms;
    const uint32_t due_ms = quiet_ms >= QUIET_MS && quiet_ms < 2 * QUIET_MS ? SAVE_EVERY_MS : OVERDUE_MS;
    if (self.backlog_size && now_ms - self.saved_ms >= due_ms) {
        self.saved_ms = now_ms;
        if (board_append(self.folder, self.path, self.backlog, self.backlog_size)) self.backlog_size = 0;
    }
}

void logger_start(uint32_t board_id, uint32_t now_ms) {
    self.board_id = board_id;
    self.byte_ms = self.sentence_ms = self.saved_ms = self.asked_ms = now_ms;
    press_key(true, now_ms);
}

void logger_tick(uint32_t now_ms) {
    tend_modem(now_ms);
    save(now_ms);
}
