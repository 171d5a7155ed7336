#include "core/detect/formats/storage.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>
#include <math.h>

#include "core/base/input.h"
#include "core/detect/formats/refuse.h"

#define SPACES " \t\r\n"
/* libxml2 takes 150 bytes for each element, and time by the square of an element's attributes. */
#define MAX_TAGS 2000000
#define MAX_ATTRIBUTES 1000
#define MAX_DEPTH 32

typedef struct {
  GError *problem;
  gboolean is_whole; /* else the text was too much, and the parser has only its start */
} Parse;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlChar, xmlFree)

/* Published cascades carry licences with rows of hyphens and stray encodings in their comments.
 * OpenCV reads those and XML forbids them, so comments are blanked, keeping their line breaks. */
static void
blank_comments (char *text, gsize size)
{
  char *end = text + size, *close;

  while ((text = memmem (text, end - text, "<!--", 4)) != NULL &&
         (close = memmem (text + 4, end - text - 4, "-->", 3)) != NULL) {
    for (text += 4; text < close; text++)
      *text = *text == '\n' ? '\n' : ' ';
  }
}

/* How much of @text the parser can afford. It still sees the start of a web page or a video, and so
 * can say what it is. */
static gsize
measure_affordable (const char *text, gsize size)
{
  gsize tags = 0, attributes = 0, length = 0;

  for (; length < size && tags <= MAX_TAGS && attributes <= MAX_ATTRIBUTES; length++) {
    tags += text[length] == '<';
    attributes += text[length] == '=';
  }
  return length;
}

/* The parser's first fatal error is the cause; later ones follow from it. */
static void
keep_first_error (void *context, xmlError *problem)
{
  xmlParserCtxt *parser = context;
  Parse *parse = parser->_private;
  GError **error = &parse->problem;
  gboolean at_end = parser->input->end - parser->input->cur <= 1;

  if (*error != NULL || problem->level != XML_ERR_FATAL || (at_end && !parse->is_whole))
    return;

  g_autofree char *cause = lmp_input_make_line (problem->message);
  if (parser->myDoc == NULL || xmlDocGetRootElement (parser->myDoc) == NULL)
    lmp_refuse (error,
                _ ("line %d: this is not a cascade in XML or .nvbin, or it is cut short (%s)"),
                problem->line, cause);
  else if (at_end)
    lmp_refuse (error, _ ("line %d: the file is cut short"), problem->line);
  else
    lmp_refuse (error, _ ("line %d: the XML is damaged: %s"), problem->line, cause);
}

/* Stops before any entity is declared. */
static void
refuse_doctype (void *context, const xmlChar *name, const xmlChar *public_id,
                const xmlChar *system_id)
{
  xmlParserCtxt *parser = context;
  GError **error = &((Parse *) parser->_private)->problem;

  if (*error == NULL && xmlStrcasecmp (name, BAD_CAST "html") == 0)
    lmp_refuse (error, _ ("this is a web page, not a cascade: download the raw file"));
  else if (*error == NULL)
    lmp_refuse (error, _ ("line %d: a cascade may not have a DOCTYPE or entities"),
                parser->input->line);
  xmlStopParser (parser);
}

static void
start_element (void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
               int n_namespaces, const xmlChar **namespaces, int n_attributes, int n_defaulted,
               const xmlChar **attributes)
{
  xmlParserCtxt *parser = context;
  GError **error = &((Parse *) parser->_private)->problem;

  if (*error != NULL) {
    xmlStopParser (parser);
  } else if (parser->nodeNr >= MAX_DEPTH) {
    lmp_refuse (error, _ ("line %d: the XML is nested more than %d deep"), parser->input->line,
                MAX_DEPTH);
    xmlStopParser (parser);
  } else if (parser->node != NULL || xmlStrEqual (name, BAD_CAST "opencv_storage") ||
             parser->input->cur >= parser->input->end) {
    /* A name at the very end may be cut short, which the parser goes on to say. */
    xmlSAX2StartElementNs (context, name, prefix, uri, n_namespaces, namespaces, n_attributes,
                           n_defaulted, attributes);
  } else if (xmlStrcasecmp (name, BAD_CAST "html") == 0) {
    refuse_doctype (context, name, NULL, NULL);
  } else {
    lmp_refuse (error,
                _ ("line %d: this is not a cascade: it starts with <%s>, not <opencv_storage>"),
                parser->input->line, name);
    xmlStopParser (parser);
  }
}

static void
ignore_error (void *context, xmlError *problem)
{
}

xmlDoc *
lmp_storage_parse (GBytes *bytes, GError **error)
{
  gsize size = g_bytes_get_size (bytes), start = 0;
  g_autofree char *text = g_memdup2 (g_bytes_get_data (bytes, NULL), size);
  Parse parse = { NULL };

  xmlInitParser ();
  g_autoptr (xmlParserCtxt) parser = xmlNewParserCtxt ();
  parser->_private = &parse;
  parser->sax->serror = (xmlStructuredErrorFunc) keep_first_error;
  parser->sax->internalSubset = refuse_doctype;
  parser->sax->startElementNs = start_element;

  blank_comments (text, size);
  /* Pasting leaves blank lines before the declaration. */
  while (start < size - 1 && g_ascii_isspace (text[start]))
    start++;

  gsize length = measure_affordable (text + start, size - start);
  parse.is_whole = start + length == size;
  /* Bad bytes for the declared encoding are also reported to the thread's handler, which prints. A
   * program that uses the library gets its own handler back. */
  xmlStructuredErrorFunc handler = xmlStructuredError;
  void *handler_data = xmlStructuredErrorContext;
  xmlSetStructuredErrorFunc (NULL, (xmlStructuredErrorFunc) ignore_error);
  g_autoptr (xmlDoc) doc =
      xmlCtxtReadMemory (parser, text + start, length, NULL, NULL,
                         XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_COMPACT);
  xmlSetStructuredErrorFunc (handler_data, handler);
  if (parse.problem != NULL)
    g_propagate_error (error, parse.problem);
  else if (!parse.is_whole)
    lmp_refuse (error, _ ("the XML has more than %d tags or %d attributes"), MAX_TAGS,
                MAX_ATTRIBUTES);
  else if (doc == NULL)
    lmp_refuse (error, _ ("this is not a cascade in XML or .nvbin"));
  else
    return g_steal_pointer (&doc);
  return NULL;
}

gboolean
lmp_storage_blame (xmlNode *element, GError **error)
{
  g_prefix_error (error, _ ("line %ld: "), xmlGetLineNo (element));
  return FALSE;
}

xmlNode *
lmp_storage_find (xmlNode *parent, const char *name)
{
  LMP_STORAGE_FOR_EACH (child, parent) {
    if (xmlStrEqual (child->name, BAD_CAST name))
      return child;
  }
  return NULL;
}

xmlNode *
lmp_storage_get (xmlNode *parent, const char *name, GError **error)
{
  xmlNode *child = lmp_storage_find (parent, name);

  if (child == NULL) {
    lmp_refuse (error, _ ("<%s> is missing"), name);
    lmp_storage_blame (parent, error);
  }
  return child;
}

char *
lmp_storage_get_word (xmlNode *parent, const char *name, GError **error)
{
  xmlNode *child = lmp_storage_get (parent, name, error);
  if (child == NULL)
    return NULL;

  g_autoptr (xmlChar) text = xmlNodeGetContent (child);
  return g_strdup (g_strstrip (g_strdelimit ((char *) text, "\"", ' ')));
}

GArray *
lmp_storage_read_list (xmlNode *element, GError **error)
{
  g_autoptr (xmlChar) content = xmlNodeGetContent (element);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  char *rest;

  for (char *word = strtok_r ((char *) content, SPACES, &rest); word != NULL;
       word = strtok_r (NULL, SPACES, &rest)) {
    char *end;
    double number = g_ascii_strtod (word, &end);

    if (*end != '\0' || !isfinite ((float) number)) {
      lmp_refuse (error, _ ("“%s” in <%s> is not a finite number"), word, element->name);
      lmp_storage_blame (element, error);
      return NULL;
    }
    g_array_append_val (numbers, number);
  }
  return g_steal_pointer (&numbers);
}

gboolean
lmp_storage_read_numbers (xmlNode *element, double *numbers, guint count, GError **error)
{
  g_autoptr (GArray) list = lmp_storage_read_list (element, error);

  if (list == NULL)
    return FALSE;
  if (list->len != count) {
    lmp_refuse (error, _ ("the count of numbers in <%s> is %u, but must be %u"), element->name,
                list->len, count);
    return lmp_storage_blame (element, error);
  }
  memcpy (numbers, list->data, count * sizeof *numbers);
  return TRUE;
}

gboolean
lmp_storage_get_number (xmlNode *parent, const char *name, double *number, GError **error)
{
  xmlNode *child = lmp_storage_get (parent, name, error);

  return child != NULL && lmp_storage_read_numbers (child, number, 1, error);
}

gboolean
lmp_storage_check_whole (xmlNode *element, const char *what, double number, double low, double high,
                         GError **error)
{
  if (number == floor (number) && number >= low && number <= high)
    return TRUE;
  /* Translators: %s names a number, as in “the feature index 7” or “the link -2”. */
  lmp_refuse (error, _ ("%s %.10g is out of range: it must be a whole number from %.0f to %.0f"),
              what, number, low, high);
  return lmp_storage_blame (element, error);
}
