/* Text in UTF-8. */
#ifndef BACKRANK_TEXT_H
#define BACKRANK_TEXT_H

/* Makes a string safe to show: each control character, and each byte that is not valid UTF-8,
 * becomes a question mark. */
void text_scrub(char *text);

#endif
