/* The forms that PDN prescribes for some tags: YYYY.MM.DD for a date, with question marks for what
 * is not known, and whole seconds for a time control. */
#ifndef BACKRANK_RECORD_PDN_DATE_H
#define BACKRANK_RECORD_PDN_DATE_H

#include "record/record.h"

/* Before a tag's name, it names a second tag with the text that the form could not hold. */
#define PDN_STATED "Stated"

struct pdn_form {
    char text[sizeof "YYYY.MM.DD"]; /* empty where the value stands as it is */
    bool whole;                     /* it says all that the original did */
};

/* As much of a date, however it is written, as is certain. */
struct pdn_form pdn_date_of(const char *text);

#define pdn_date pdn_form
bool pdn_date_is_wanted(const char *tag);

/* Any tag's value as the standard wants it. */
struct pdn_form pdn_form_of(const struct tag *tag);

static inline const char *pdn_form_text(const struct pdn_form *form, const struct tag *tag)
{
    return *form->text != '\0' ? form->text : tag->value;
}

#endif
