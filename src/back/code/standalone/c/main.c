#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif
int main(void) {
#ifdef _WIN32
    // In text mode the input ends at 0x1A, and line ends are changed both ways.
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
#endif
    cell *all = calloc(MARGIN + 1 + MARGIN, sizeof(cell));
    if (!all) fail("the system has no memory for the tape", "");
    start = origin = all + MARGIN;
    end = start + 1;
    program(origin);
    flush();
    free(start - MARGIN);
    return 0;
}
