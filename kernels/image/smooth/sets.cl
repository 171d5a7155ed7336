/* Disjoint sets that many work-items may join at once. Each member starts as its own parent. A set
 * is known by its lowest member, so the outcome does not depend on the order of the joins. */

int
get_parent (global int *parents, int member)
{
  return atomic_or (&parents[member], 0);
}

int
find_set (global int *parents, int member)
{
  int parent = get_parent (parents, member);

  while (parent != member) {
    int above = get_parent (parents, parent);

    /* Shorten the path for those who follow. */
    if (above != parent)
      atomic_min (&parents[member], above);
    member = parent;
    parent = above;
  }
  return member;
}

/* Returns what the joined set is known by for now. */
int
join_sets (global int *parents, int a, int b)
{
  do {
    a = find_set (parents, a);
    b = find_set (parents, b);
  } while (a != b && atomic_cmpxchg (&parents[max (a, b)], max (a, b), min (a, b)) != max (a, b));
  return min (a, b);
}
