#define FIT_NS 1000
