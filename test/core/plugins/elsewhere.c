/* A library that a plugin links and the loader cannot find. */
void defined_elsewhere(void) {}
