/* Shortest augmenting paths with column prices, as in Jonker and Volgenant's method, on a sparse
 * graph. Each row also has a column of its own with no gain, which stands for staying unpaired. */
#include "core/base/assignment.h"

#include <math.h>

#define NONE G_MAXUINT

typedef struct {
  double price, distance;
  guint row;  /* that holds it, or NONE */
  guint from; /* the row from which the search reached it */
  gboolean settled;
} Column;

typedef struct {
  guint first, end; /* its pairings */
  guint column;     /* that it holds, or NONE */
} Row;

typedef struct {
  const LmpPairing *pairings;
  Row *rows;
  Column *columns;
  guint real_columns;
  GArray *reached; /* the columns that this search has touched */
} Solver;

static void
reach (Solver *self, guint index, guint from, double distance)
{
  Column *column = &self->columns[index];

  distance += column->price;
  if (column->settled || distance >= column->distance)
    return;
  if (isinf (column->distance))
    g_array_append_val (self->reached, index);
  column->distance = distance;
  column->from = from;
}

/* Reaches every column of row @index, which the search has come to at @distance. */
static void
expand (Solver *self, guint index, double distance)
{
  const Row *row = &self->rows[index];

  if (row->column != NONE)
    distance -= self->columns[row->column].price;
  for (guint i = row->first; i < row->end; i++)
    distance += self->pairings[i].column == row->column ? self->pairings[i].gain : 0;
  for (guint i = row->first; i < row->end; i++)
    reach (self, self->pairings[i].column, index, distance - self->pairings[i].gain);
  reach (self, self->real_columns + index, index, distance);
}

static guint
settle_nearest (Solver *self)
{
  Column *nearest = NULL;

  for (guint i = 0; i < self->reached->len; i++) {
    Column *column = &self->columns[g_array_index (self->reached, guint, i)];

    if (!column->settled && (nearest == NULL || column->distance < nearest->distance))
      nearest = column;
  }
  g_assert (nearest != NULL); /* The starting row's own column is always free. */
  nearest->settled = TRUE;
  return nearest - self->columns;
}

static void
add_row (Solver *self, guint start)
{
  guint end;

  expand (self, start, 0);
  while (end = settle_nearest (self), self->columns[end].row != NONE)
    expand (self, self->columns[end].row, self->columns[end].distance);

  double length = self->columns[end].distance;
  for (guint i = 0; i < self->reached->len; i++) {
    Column *column = &self->columns[g_array_index (self->reached, guint, i)];

    column->price += column->settled ? length - column->distance : 0;
    column->distance = INFINITY;
    column->settled = FALSE;
  }
  g_array_set_size (self->reached, 0);

  while (end != NONE) {
    guint row = self->columns[end].from, freed = self->rows[row].column;

    self->columns[end].row = row;
    self->rows[row].column = end;
    end = freed;
  }
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  guint first = ((const LmpPairing *) a)->row, second = ((const LmpPairing *) b)->row;

  return (first > second) - (first < second);
}

void
lmp_assign (GArray *pairings)
{
  LmpPairing *all = (LmpPairing *) pairings->data;
  guint n_columns = 0, kept = 0;

  if (pairings->len < 2)
    return;
  g_array_sort (pairings, compare_rows);
  guint n_rows = all[pairings->len - 1].row + 1;
  g_autofree Row *rows = g_new0 (Row, n_rows);
  for (guint i = 0; i < pairings->len; i++) {
    if (rows[all[i].row].end == 0)
      rows[all[i].row] = (Row){ i, .column = NONE };
    rows[all[i].row].end = i + 1;
    n_columns = MAX (n_columns, all[i].column + 1);
  }

  g_autofree Column *columns = g_new (Column, n_columns + n_rows);
  g_autoptr (GArray) reached = g_array_new (FALSE, FALSE, sizeof (guint));
  Solver solver = { all, rows, columns, n_columns, reached };
  for (guint i = 0; i < n_columns + n_rows; i++)
    columns[i] = (Column){ .distance = INFINITY, .row = NONE };
  for (guint i = 0; i < n_rows; i++) {
    if (rows[i].end > 0)
      add_row (&solver, i);
  }

  for (guint i = 0; i < pairings->len; i++) {
    if (rows[all[i].row].column == all[i].column)
      all[kept++] = all[i];
  }
  g_array_set_size (pairings, kept);
}
