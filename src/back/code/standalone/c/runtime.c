// The tape is start[0] to end[-1], with MARGIN zeros on either side. origin is cell 0.
static cell *start, *end, *origin;

void fail(const char *cause, const char *place) {
    fflush(stdout);
    fprintf(stderr, "error: %s%s\n", cause, place);
    exit(1);
}

void flush(void) {
    if (fflush(stdout) == EOF) fail("cannot write the output", "");
}

// Lengthens the tape until p[offset] is on it, and returns where p is then.
#ifdef __GNUC__
__attribute__((cold))
#endif
cell *grow(cell *p, ptrdiff_t offset) {
    ptrdiff_t length = end - start, head = p - start, zero = origin - start;
    ptrdiff_t needed = head + offset < 0 ? -(head + offset) : head + offset + 1 - length;
    ptrdiff_t room = MOST_CELLS - length - needed, spare = length / 8 + 4096;
    if (room < 0) fail(PAST_LIMIT, "");
    ptrdiff_t added = needed + (spare < room ? spare : room);
    ptrdiff_t left = head + offset < 0 ? added : 0, old = MARGIN + length + MARGIN;
    cell *all = realloc(start - MARGIN, (size_t)(old + added) * sizeof(cell));
    if (!all) fail("the system has no memory for a longer tape", "");
    memmove(all + left, all, (size_t)old * sizeof(cell));
    memset(left ? all : all + old, 0, (size_t)added * sizeof(cell));
    start = all + MARGIN;
    end = start + length + added;
    origin = start + left + zero;
    return start + left + head;
}

void underflow(const char *place) {
    fail("the program moved left of cell 0 at ", place);
}

#if defined __unix__ || defined __APPLE__
#include <unistd.h>
#define READ(buffer) (long)read(0, buffer, sizeof buffer)
#else
#define READ(buffer) (fread(buffer, 1, 1, stdin) ? 1 : ferror(stdin) ? -1 : 0)
#endif
void input(cell *to) {
    static unsigned char buffer[16384];
    static long used, count;
    if (used == count) {
        // The read may block, and the user needs to see the prompt first.
        flush();
        used = 0;
        count = READ(buffer);
        if (count < 0) fail("cannot read the input", "");
    }
    *to = count ? buffer[used++] : AT_EOF;
}

void output(cell value) {
    if (putchar((unsigned char)value) == EOF) fail("cannot write the output", "");
}

#define PRINT(text) print(text, sizeof text - 1)
void print(const char *bytes, size_t count) {
    if (fwrite(bytes, 1, count, stdout) < count) fail("cannot write the output", "");
}

// A compiler may assume that a plain while ends, and these might not.
#define WHILE(test) for (;;) if (!(test)) break; else

cell smaller(cell a, cell b) {
    return a < b ? a : b;
}

cell quotient(cell a, cell b) {
    return b ? a / b : a;
}
