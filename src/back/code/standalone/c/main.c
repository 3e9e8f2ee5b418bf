int main(void) {
    cell *all = calloc(MARGIN + 1 + MARGIN, sizeof(cell));
    if (!all) fail("the system has no memory for the tape", "");
    start = origin = all + MARGIN;
    end = start + 1;
    program(origin);
    flush();
    free(start - MARGIN);
    return 0;
}
