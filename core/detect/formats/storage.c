#include "core/detect/formats/storage.h"

#include <float.h>
#include <glib/gi18n.h>
#include <libxml/parser.h>
#include <math.h>

#include "core/detect/formats/refuse.h"

#define SPACES " \t\r\n"
#define LONGEST_QUOTE 24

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

/* The parser's first fatal error is the cause; later ones follow from it. */
static void
keep_first_error (void *context, xmlError *problem)
{
  xmlParserCtxt *parser = context;
  GError **error = parser->_private;

  if (*error != NULL || problem->level != XML_ERR_FATAL)
    return;

  g_autofree char *cause = g_utf8_make_valid (problem->message, -1);
  gboolean at_end = parser->input->end - parser->input->cur <= 1;
  if (parser->myDoc == NULL || xmlDocGetRootElement (parser->myDoc) == NULL)
    lmp_refuse (error,
                _ ("line %d: this is not a cascade in XML or .nvbin, or it is cut short (%s)"),
                problem->line, g_strstrip (cause));
  else if (at_end)
    lmp_refuse (error, _ ("line %d: the file is cut short"), problem->line);
  else
    lmp_refuse (error, _ ("line %d: the XML is damaged: %s"), problem->line, g_strstrip (cause));
}

/* Stops before any entity is declared. */
static void
refuse_doctype (void *context, const xmlChar *name, const xmlChar *public_id,
                const xmlChar *system_id)
{
  xmlParserCtxt *parser = context;
  GError **error = parser->_private;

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
  GError **error = parser->_private;

  /* A name at the very end may be cut short, which the parser goes on to say. */
  if (parser->node != NULL || xmlStrEqual (name, BAD_CAST "opencv_storage") ||
      parser->input->cur >= parser->input->end)
    xmlSAX2StartElementNs (context, name, prefix, uri, n_namespaces, namespaces, n_attributes,
                           n_defaulted, attributes);
  else if (xmlStrcasecmp (name, BAD_CAST "html") == 0 || *error != NULL)
    refuse_doctype (context, name, NULL, NULL);
  else {
    lmp_refuse (error,
                _ ("line %d: this is not a cascade: it starts with <%s>, not <opencv_storage>"),
                parser->input->line, name);
    xmlStopParser (parser);
  }
}

xmlDoc *
lmp_storage_parse (GBytes *bytes, GError **error)
{
  gsize size = g_bytes_get_size (bytes), start = 0;
  g_autofree char *text = g_memdup2 (g_bytes_get_data (bytes, NULL), size);
  GError *problem = NULL;

  xmlInitParser ();
  g_autoptr (xmlParserCtxt) parser = xmlNewParserCtxt ();
  parser->_private = &problem;
  parser->sax->serror = (xmlStructuredErrorFunc) keep_first_error;
  parser->sax->internalSubset = refuse_doctype;
  parser->sax->startElementNs = start_element;

  blank_comments (text, size);
  /* Pasting leaves blank lines before the declaration. */
  while (start < size - 1 && g_ascii_isspace (text[start]))
    start++;
  g_autoptr (xmlDoc) doc =
      xmlCtxtReadMemory (parser, text + start, size - start, NULL, NULL,
                         XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_COMPACT);
  if (problem != NULL)
    g_propagate_error (error, problem);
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

/* Short enough to quote in a message. */
static char *
abridge (const char *text)
{
  return g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), LONGEST_QUOTE));
}

char *
lmp_storage_get_word (xmlNode *parent, const char *name, GError **error)
{
  xmlNode *child = lmp_storage_get (parent, name, error);
  if (child == NULL)
    return NULL;

  g_autoptr (xmlChar) text = xmlNodeGetContent (child);
  return abridge (g_strstrip (g_strdelimit ((char *) text, "\"", ' ')));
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
      g_autofree char *quote = abridge (word);
      lmp_refuse (error, _ ("“%s” in <%s> is not a finite number"), quote, element->name);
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
  lmp_refuse (error, _ ("%s %.10g is out of range: it must be a whole number from %.0f to %.0f"),
              what, number, low, high);
  return lmp_storage_blame (element, error);
}
