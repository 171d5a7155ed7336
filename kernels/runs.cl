/* Loads and stores of vectors that need not be aligned. PoCL breaks vload8() into four loads and
 * then keeps the arithmetic narrow too; through a packed struct it emits one. */
#ifdef FORM_CPU
#define UNALIGNED(space, type, pointer)                                                            \
  (((space struct __attribute__ ((packed)) { type run; } *) (pointer))->run)
#define LOAD_RUN(space, type, count, pointer) UNALIGNED (space const, type##count, pointer)
#else
#define LOAD_RUN(space, type, count, pointer) vload##count (0, (space const type *) (pointer))
#endif
