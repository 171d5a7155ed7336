/* One source for both kinds of device. A GROUP_KERNEL gives each task a work-group: many work-items
 * on a GPU, a single one on a CPU, where barriers then cost nothing and loops run on explicit
 * vectors. The host defines GROUP_SIZE, and FORM_CPU or FORM_GPU. */

#define GROUP_KERNEL kernel __attribute__ ((reqd_work_group_size (GROUP_SIZE, 1, 1)))
#define LANE ((int) get_local_id (0))
#define TASK(dimension) ((int) get_group_id (dimension))

/* For helpers of hot loops: PoCL would otherwise call them, and pass their vectors in memory. */
#define INLINE static inline __attribute__ ((always_inline))

/* Shares the turns of a loop among the group. */
#define GROUP_FOR(i, count) for (int i = LANE; i < (count); i += GROUP_SIZE)

/* Makes what each lane wrote visible to the group. Every lane must reach it. */
#if GROUP_SIZE == 1
#define GROUP_SYNC()
#else
#define GROUP_SYNC() barrier (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

/* Adds to a 32-bit integer in local memory that other lanes may be adding to. */
#if GROUP_SIZE == 1
#define GROUP_ADD(counter, amount) (*(counter) += (amount))
#else
#define GROUP_ADD(counter, amount) atomic_add (counter, amount)
#endif

/* The sum over all lanes, in a fixed order, for every lane. @scratch holds GROUP_SIZE values. */
float4
group_sum4 (float4 value, local float4 *scratch)
{
#if GROUP_SIZE > 1
  scratch[LANE] = value;
  GROUP_SYNC ();
  for (int reach = GROUP_SIZE / 2; reach > 0; reach /= 2) {
    if (LANE < reach)
      scratch[LANE] += scratch[LANE + reach];
    GROUP_SYNC ();
  }
  value = scratch[0];
  GROUP_SYNC ();
#endif
  return value;
}

float
group_sum (float value, local float4 *scratch)
{
  return group_sum4 ((float4) (value), scratch).x;
}

/* The largest value over all lanes, and in @index the lowest index offered with it. */
float
group_max (float value, int *index, local float4 *scratch)
{
#if GROUP_SIZE > 1
  local float *values = (local float *) scratch;
  local int *indices = (local int *) (values + GROUP_SIZE);

  values[LANE] = value;
  indices[LANE] = *index;
  GROUP_SYNC ();
  for (int reach = GROUP_SIZE / 2; reach > 0; reach /= 2) {
    int other = LANE + reach;
    if (LANE < reach && (values[other] > values[LANE] ||
                         (values[other] == values[LANE] && indices[other] < indices[LANE]))) {
      values[LANE] = values[other];
      indices[LANE] = indices[other];
    }
    GROUP_SYNC ();
  }
  value = values[0];
  *index = indices[0];
  GROUP_SYNC ();
#endif
  return value;
}

INLINE float
sum8 (float8 v)
{
  float4 half_sum = v.lo + v.hi;
  return (half_sum.x + half_sum.z) + (half_sum.y + half_sum.w);
}
